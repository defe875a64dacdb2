#pragma once

#include <string>

#include "campaign/campaign.h"
#include "campaign/ledger.h"
#include "campaign/stopwatch.h"
#include "campaign/store.h"
#include "device/pool.h"
#include "finding/rerun.h"

namespace cldelta::campaign {

/// The state of a running campaign that outlives the run, with its clock.
class Journal {
 public:
  /// Locks the folder and reads it. Throws if it holds another shard, or a merge of several.
  Journal(const Settings& settings, Stopwatch clock);

  Ledger& ledger() { return ledger_; }
  Steering& steering() { return ledger_.steering(); }
  Store& store() { return store_; }
  history::Shard& shard() { return ledger_.shards().front(); }
  history::DeviceTally& tally(const device::Device& device) {
    return shard().devices.at(device.id);
  }

  /// Seconds of this run.
  double now() const { return clock_.seconds(); }
  std::optional<double> seconds_left() const;

  /// Notes a device of this run, and whether its driver has changed since the last.
  void enrol(const device::Device& device);
  void tell(const std::string& news) const;
  /// Tells it, and keeps it for the report. What was just said is not repeated.
  void record_event(const std::string& event);

  /// Brings the clock up to date, and saves what is due: findings at once; counts, steering and
  /// report.html now and then.
  void tick(const device::PoolStatistics& workers);
  /// Saves everything. Unless `completed`, the next run with this budget gets only the rest of it.
  void close(const device::PoolStatistics& workers, bool completed);

 private:
  void take_sample();
  Store::Changes take_changes();

  const Settings& settings_;
  const Stopwatch clock_;
  const finding::Rerun rerun_;
  Store store_;
  Ledger ledger_;
  history::Shard at_start_;
  Store::Changes unsaved_;
  std::optional<double> deadline_;
  double next_save_ = 0;
  double next_page_ = 0;
};

}  // namespace cldelta::campaign

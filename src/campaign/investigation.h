#pragma once

#include <atomic>
#include <list>
#include <map>
#include <span>

#include "campaign/hang_ration.h"
#include "campaign/jobs.h"
#include "campaign/journal.h"
#include "campaign/known_forms.h"
#include "campaign/triage.h"

namespace cldelta::campaign {

/// The failures of a running campaign on their way to becoming findings: which wait, and which is
/// taken up next. The number that wait is bounded for each kind.
class Investigation {
 public:
  struct Context {
    const Settings& settings;
    Journal& journal;
    Jobs& jobs;
    oracle::Oracle& oracle;
    std::span<const device::Device> devices;
    const process::Cancellation& stop;
    /// Told of each variant that led to a new finding.
    std::function<void(const device::Device&, const generator::Variant&)> reward;
    std::function<double(const device::Device&)> seconds_per_test;
  };
  explicit Investigation(Context context) : context_(std::move(context)) {}

  void add(Suspect suspect);

  /// Once it is, nothing is rationed.
  bool is_testing_over = false;

  /// Each starts a job, and says whether there was one to start. With `only_new`, a failure is
  /// confirmed only if none of its kind is known.
  bool start_triage(bool only_new);
  bool start_reduction();

  const KnownForms& known_forms() const { return known_forms_; }
  std::size_t suspects() const { return suspects_.size(); }
  std::size_t reductions() const { return reducing_.size(); }
  std::vector<std::string> describe_reductions() const;
  /// Counts the failures that are still unconfirmed as unexamined.
  void abandon();

 private:
  struct Underway {
    std::string device;
    std::shared_ptr<std::atomic<std::size_t>> tokens;
  };
  bool count_if_obvious(const Suspect& suspect);
  void count_known(const std::string& id, const device::Device& device, const Origin& origin);
  bool has_room(const Suspect& suspect) const;
  bool is_long_shot(const report::Entry& entry) const;
  bool can_afford(oracle::Verdict verdict);
  double seconds_testing();
  double novelty_of(const Suspect& suspect) const;
  double novelty_of(const report::Entry& entry) const;
  double seconds_to_reduce(const report::Entry& entry);
  void end_triage(const device::Device& device, Triaged triaged);
  double& seconds_reducing(const finding::Finding& finding);
  const report::Entry* next_to_reduce();
  const device::Device* device_of(const report::Entry& entry);
  void end_reduction(const std::string& id, const device::Device& device, Reduced reduced,
                     bool had_full_time);
  void announce(const report::Entry& entry, const device::Device& device, const Origin& origin);

  Context context_;
  std::list<Suspect> suspects_;
  std::multiset<FailureKind> confirming_;
  std::map<std::string, Underway> reducing_;  ///< By entry, as are the next two.
  std::map<std::string, Origin> origins_;
  std::set<std::string> put_off_;  ///< Until the next run.
  /// By device, and by whether the failure is a wrong result.
  std::map<std::pair<std::string, bool>, double> seconds_reducing_;
  double seconds_on_long_shots_ = 0;
  KnownForms known_forms_{context_.journal.ledger().campaign()};
  HangRation hangs_{std::chrono::duration<double>(context_.settings.oracle.timeout).count()};
};

}  // namespace cldelta::campaign

#pragma once

#include <vector>

#include "reference/state/job.h"
#include "reference/state/work_item.h"

namespace cldelta::reference {

/// Collects the Trace from Op::observe.
class Tracer {
 public:
  explicit Tracer(const Job& job) : job_(job), observations_(job.code.observed.size()) {}

  void observe(const ExecutionPoint& here);
  /// A trace is of the nominal path only, so nothing is observed after this.
  void begin_replay() { is_replay_ = true; }
  Trace take();

 private:
  const Job& job_;
  std::vector<Observation> observations_;
  bool is_replay_ = false;
};

}  // namespace cldelta::reference

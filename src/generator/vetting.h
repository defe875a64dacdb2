#pragma once

#include <string>

#include "generator/generator.h"
#include "generator/knowledge.h"
#include "generator/variant.h"

namespace cldelta::generator {

/// Decides which of a seed's candidates are worth a device's time.
class Vetting {
 public:
  Vetting(const Pool& pool, const Seed& seed);

  /// The case with its run, and with the local size that the reference chose for it.
  Trial run(cases::Case test, bool with_trace) const;

  /// Why the trial should go to no device; empty if it may.
  std::string objection(const Trial& trial) const;

 private:
  reference::Settings settings_;
  std::vector<reference::Fault> inherited_;
  bool may_fork_;
  std::uint64_t most_local_bytes_;
};

}  // namespace cldelta::generator

#pragma once

#include <deque>
#include <vector>

#include "generator/features.h"

namespace cldelta::campaign {

/// Learns which features fail, or take too long, on one device. A reduced case shows one form of a
/// bug, and only after its reduction; this sees all of its forms, and at once.
class Hazards {
 public:
  /// Each of `sets` is some of the features, to be judged together too.
  void observe(generator::Features features, bool failed,
               const std::vector<generator::Features>& sets = {});

  /// Features, or sets of them, that account for several recent failures and fail in most
  /// kernels that have them; or in many, if the device fails often. Old tests are forgotten, so
  /// such a feature is tried again in time.
  std::vector<generator::Features> worst() const;

 private:
  struct Observation {
    generator::Features features;
    bool failed = false;
  };
  std::deque<Observation> recent_;
};

}  // namespace cldelta::campaign

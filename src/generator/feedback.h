#pragma once

#include <cstdint>
#include <memory>
#include <unordered_set>
#include <vector>

#include "generator/generator.h"

namespace cldelta::generator {

/// Improves a pool from what its variants did. For one thread, which hands `pool()` to the others.
class Feedback {
 public:
  explicit Feedback(Pool pool);

  /// The pool as it is now; later calls of the functions below leave this one as it is.
  std::shared_ptr<const Pool> pool() const { return pool_; }

  /// Notes a variant that no device failed on. True if it reached enough new combinations to become
  /// a seed; its first trial can then be stored, and given to `make_pool` when a campaign resumes.
  bool record(const Variant& variant);

  /// Favours the mutations of a variant that led to a new finding.
  void reward(const Variant& variant);

  /// How many distinct combinations of operation, type and context have been reached.
  std::size_t combinations() const { return reached_.size(); }

 private:
  struct Yield {
    std::uint64_t uses = 0;
    std::uint64_t gain = 0;
  };
  void credit(const Variant& variant, std::uint64_t gain, Pool& pool);

  std::shared_ptr<const Pool> pool_;
  std::unordered_set<std::uint64_t> reached_;
  std::vector<Yield> yields_;
  std::size_t kept_ = 0;
};

}  // namespace cldelta::generator

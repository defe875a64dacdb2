#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <unordered_set>

#include "generator/generator.h"

namespace cldelta::generator {

/// Improves a pool from what its variants did. For one thread, which hands `pool()` to the others.
class Feedback {
 public:
  struct Yield {
    std::uint64_t uses = 0;
    std::uint64_t gain = 0;
  };
  /// All that it learns, but for the seeds that it keeps.
  struct Learned {
    std::unordered_set<std::uint64_t> combinations;    ///< Those that were reached.
    std::map<std::string, Yield, std::less<>> yields;  ///< By the mutation's name.
  };
  /// Once there are this many, a new seed takes the place of the oldest.
  static constexpr std::size_t most_kept_seeds = 200;

  /// Goes on from `learned`, which must outlive it, and keeps that up to date. The pool's kept
  /// seeds must be in the order in which they were kept.
  Feedback(Pool pool, Learned& learned);

  /// The pool as it is now; later calls of the functions below leave this one as it is.
  std::shared_ptr<const Pool> pool() const { return pool_; }

  /// Notes a variant that no device failed on. True if it reached enough new combinations to become
  /// a seed; see kept_seed.h for storing it.
  bool record(const Variant& variant);

  /// Favours the mutations of a variant that led to a new finding.
  void reward(const Variant& variant);

  /// How many distinct combinations of operation, type and context have been reached.
  std::size_t combinations() const { return learned_.combinations.size(); }

 private:
  void credit(const Variant& variant, std::uint64_t gain, Pool& pool);
  void set_favour(Pool& pool) const;

  std::shared_ptr<const Pool> pool_;
  Learned& learned_;
  std::size_t kept_;
};

}  // namespace cldelta::generator

#pragma once

#include <span>
#include <string>

#include "generator/generator.h"
#include "generator/knowledge.h"

namespace cldelta::generator {

/// A variant that became a seed, as values that outlive the process.
struct KeptSeed {
  std::string case_text;
  std::string name = "variant";
  /// The bounds and other facts that its text does not show. Ids do not survive printing, so each
  /// id here is a node's place, from 1, among the `nodes` nodes that show in the source.
  Knowledge knowledge;
  std::size_t nodes = 0;
};

KeptSeed kept_seed_of(const Variant& variant);

/// Adds them after the pool's seeds, but for those that can no longer be mutated. One whose
/// knowledge is missing, or does not fit its tree, is studied as a user's seed is.
void add_kept_seeds(Pool& pool, std::span<const KeptSeed> kept);

}  // namespace cldelta::generator

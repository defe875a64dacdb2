#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lang/program.h"
#include "reducer/editing/tokens.h"

namespace cldelta::reducer {

/// Names a piece of the case for a whole reduction, while ids change with every parse. Never 0.
using Label = std::uint32_t;

/// The label of each unit: of each node that has text, by its id, or of each token, by its
/// position.
using Labels = std::vector<Label>;

/// Hands out labels, and passes them on from a case to those made from it.
class Labeller {
 public:
  Label fresh() { return ++last_; }

  /// For the tree that was parsed from the text of `edited`, whose nodes have the labels `known`.
  Labels follow(const lang::Program& edited, const Labels& known, const lang::Program& parsed);

  /// For the `count` tokens that are left after cuts.
  Labels follow(std::span<const Cut> cuts, const Labels& known, std::size_t count);

 private:
  Label last_ = 0;
};

}  // namespace cldelta::reducer

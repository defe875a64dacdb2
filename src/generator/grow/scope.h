#pragma once

#include <vector>

#include "generator/draft.h"

namespace cldelta::generator {

/// A variable or parameter that grown code may use.
struct Source {
  NodePtr declaration;
  Facts facts;
  bool is_output = false;  ///< It points into a buffer, so what is stored there is compared.
};

/// What code may use and do at one place. A nested place gets a copy.
struct Scope {
  /// The place before `site`'s statement. New declarations go before its function.
  Scope(Draft& owner, const Site& site);
  /// The body of a new function.
  explicit Scope(Draft& owner);

  Draft& draft;
  Random& random;
  const Palette& palette;
  lang::Builder& build;

  std::vector<Source> locals;
  std::vector<NodeId> favoured;  ///< Those of them that leaves should mostly read.
  bool in_kernel = false;
  bool converged = false;  ///< A group's work-items all get here together, so it may synchronize.
  bool only_uniform = false;       ///< Values must be the same for all work-items of a group.
  bool may_break = false;          ///< A `break` or `continue` would skip no barrier.
  bool in_loop = false;            ///< Of a new loop, which a converged group may leave together.
  NodeId exit{};                   ///< A label further on, if a `goto` to it would skip no barrier.
  const Source* result = nullptr;  ///< In a new function: a variable that it may return early.
  unsigned trips = 1;              ///< How often the place runs, at most, for one work-item.
  unsigned calls = 0;              ///< How many new functions are around it.

  /// The locals, the constants at file scope, and in the kernel its parameters.
  std::vector<Source> sources() const;
  /// Makes a new variable or parameter known.
  Source add(NodePtr declaration, const Facts& facts);
  /// The same for a loop's variable that goes from 0 to below `end`.
  void add_counter(NodePtr declaration, std::uint64_t end);
  /// Makes it the scope of the body of a loop with at most that many trips.
  void enter_loop(std::uint64_t most_trips);
  /// The scope of code that only some work-items may run.
  Scope diverged() const;
  /// The scope of values that are the same for all work-items of a group.
  Scope uniform() const;
};

}  // namespace cldelta::generator

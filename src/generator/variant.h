#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "case/case.h"
#include "generator/features.h"
#include "reference/reference.h"

namespace cldelta::generator {

/// One mutation or repair. Nodes keep their ids, so what it did is how its result differs from the
/// case before it.
struct Step {
  std::string_view mutation;  ///< Its name in the table, "repair" or "add_launches".
  cases::Case result;
};

/// A case that the reference ran to its end, with no fault and no doubt. Its launch has a local
/// size wherever the kernel can tell.
struct Trial {
  cases::Case test;
  reference::Run run;
};

struct Knowledge;

struct Variant {
  /// At least one. They differ only in their arguments, so one build serves them all. A sequence
  /// has one.
  std::vector<Trial> trials;
  cases::Case parent;
  std::vector<Step> steps;
  Features features;
  /// Sorted hashes of each operation that ran, with its type and its context.
  std::vector<std::uint64_t> combinations;
  unsigned tries = 1;    ///< How many candidates were made, this one included.
  unsigned repairs = 0;  ///< Of this candidate.
  std::shared_ptr<const Knowledge> knowledge;  ///< For mutating it further.
};

/// The case of one trial, made again from the parent with only the steps that `kept` marks. A step
/// may need one that is left out, so the result must pass the reference before it is used. The
/// variant must not be a sequence.
cases::Case replay(const Variant& variant, std::size_t trial, const std::vector<bool>& kept);

}  // namespace cldelta::generator

#pragma once

#include <functional>
#include <vector>

#include "generator/draft.h"
#include "generator/mutation.h"

namespace cldelta::generator {

/// A variant in the making: a seed and the steps taken from it so far.
class Candidate {
 public:
  Candidate(const Pool& pool, const Seed& seed, const Palette& palette, Random& random)
      : pool_(pool), seed_(seed), palette_(palette), random_(random), knowledge_(seed.knowledge) {}

  /// Takes a step with `change`, unless that returns false.
  bool take_step(std::string_view name, const std::function<bool(Draft&)>& change);
  bool mutate(const Mutation& mutation) { return take_step(mutation.name, mutation.apply); }
  /// Draws mutations of a stage until one applies. False if a few in a row decline.
  bool mutate(Stage stage);

  /// Adds the pragmas that doubles and narrow stores need in the first versions of OpenCL C.
  void enable_extensions();

  const cases::Case& test() const { return steps_.empty() ? seed_.test : steps_.back().result; }
  const std::vector<Step>& steps() const { return steps_; }
  const Knowledge& knowledge() const { return knowledge_; }

 private:
  const Pool& pool_;
  const Seed& seed_;
  const Palette& palette_;
  Random& random_;
  Knowledge knowledge_;
  std::vector<Step> steps_;
};

}  // namespace cldelta::generator

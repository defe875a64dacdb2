#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "generator/draft.h"
#include "generator/mutation.h"
#include "generator/vetting.h"

namespace cldelta::generator {

/// A variant in the making: a seed and the steps taken from it so far.
class Candidate {
 public:
  Candidate(const Pool& pool, const Dialect& dialect, const Seed& seed, const Palette& palette,
            Random& random)
      : pool_(pool),
        dialect_(dialect),
        seed_(seed),
        palette_(palette),
        random_(random),
        knowledge_(seed.knowledge) {}

  /// One that starts from another seed, with the same dialect and palette.
  Candidate sibling_from(const Seed& seed) const {
    return {pool_, dialect_, seed, palette_, random_};
  }

  /// Takes a step with `change`, unless that returns false.
  bool take_step(std::string_view name, const std::function<bool(Draft&)>& change);
  /// Tries the mutation of that name.
  bool mutate(std::string_view name);
  /// Draws mutations of a stage until one applies. False if a few in a row decline.
  bool mutate(Stage stage);

  /// Adds what the code needs to mean the same in print: pragmas for its types, and a generic
  /// pointer if private ones would otherwise be read as such.
  void complete_source();

  /// Runs it, and repairs it while that helps. Nothing if it stays unfit.
  std::optional<Trial> run_and_repair(const Vetting& vetting);

  const cases::Case& test() const { return steps_.empty() ? seed_.test : steps_.back().result; }
  const std::vector<Step>& steps() const { return steps_; }
  const Knowledge& knowledge() const { return knowledge_; }
  unsigned repairs() const { return repairs_; }

 private:
  const Pool& pool_;
  const Dialect& dialect_;
  const Seed& seed_;
  const Palette& palette_;
  Random& random_;
  Knowledge knowledge_;
  std::vector<Step> steps_;
  unsigned repairs_ = 0;
};

}  // namespace cldelta::generator

#include <algorithm>

#include "case/source.h"
#include "generator/variant.h"
#include "lang/validate.h"
#include "reducer/reducer.h"
#include "reducer/search/failure_tester.h"
#include "reducer/search/validity.h"

namespace cldelta::reducer {

Failure without_needless_steps(oracle::Oracle& oracle, const Failure& failure,
                               const generator::Variant& variant, std::size_t trial,
                               const Settings& limits) {
  if (failure.examined.test.is_sequence()) return failure;
  const Deadline deadline(limits);
  FailureTester tester(oracle, failure, deadline);
  reference::Settings settings = tester.reference_settings();
  settings.step_limit = steps_allowed_after(failure.examined.run, settings.step_limit);
  const ValidityCheck validity(failure.examined);

  Failure best = failure;
  std::vector<bool> kept(variant.steps.size(), true);
  const auto try_without = [&](std::size_t begin, std::size_t end) {
    std::vector<bool> fewer = kept;
    for (std::size_t at = begin; at < end; ++at) fewer[at] = false;
    if (fewer == kept) return;
    const cases::Case replayed = generator::replay(variant, trial, fewer);
    if (!lang::validate(replayed.program).empty()) return;
    cases::Case test = cases::reparse(replayed, settings.target);
    const lang::Node* kernel = cases::kernel_of(test);
    if (!kernel || lang::parameters_of(*kernel).size() != test.launch().arguments.size()) return;
    oracle::Examined examined = tester.examine(std::move(test), settings);
    if (!validity.admits_run(examined.run)) return;
    std::optional<oracle::Examined> safe = tester.made_safe_as_text(std::move(examined), settings);
    if (!safe) return;
    Answer answer = tester.run_alone(*safe);
    if (!answer.fails) return;
    kept = std::move(fewer);
    best.examined = std::move(*safe);
    best.result = std::move(answer.result);
  };
  // By halves and quarters, late steps first since they build on early ones. Finer work is cheaper
  // on the tree.
  try {
    for (const std::size_t parts : {2, 4})
      for (std::size_t part = parts; part-- > 0;)
        try_without(part * kept.size() / parts, (part + 1) * kept.size() / parts);
  } catch (const OutOfTime&) {
  }
  return best;
}

}  // namespace cldelta::reducer

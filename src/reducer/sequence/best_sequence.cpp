#include "reducer/sequence/best_sequence.h"

#include <algorithm>
#include <tuple>

#include "reducer/editing/crop.h"
#include "reducer/editing/subject.h"
#include "reducer/editing/tokens.h"
#include "reducer/search/validity.h"

namespace cldelta::reducer {
namespace {

/// Each costs a reduction of the whole source, and a long sequence repeats a few kernels.
constexpr std::size_t most_shrunk_steps = 8;

auto extent_of(const cases::Case& test) {
  std::uint64_t work_items = 0;
  for (const cases::Step& step : test.steps) work_items += launch::work_items(step);
  return std::tuple(test.steps.size(), tokenize(*test.source).size(), work_items,
                    bytes_of_data(test));
}

}  // namespace

BestSequence::BestSequence(oracle::Examined failing, Answer answer,
                           InterestingnessTest& interesting, const EngineSettings& settings,
                           Statistics& statistics)
    : examined(std::move(failing)),
      answer(std::move(answer)),
      provenance(settings.provenance),
      interesting(interesting),
      settings(settings),
      statistics(statistics) {
  examined.test = with_own_source(std::move(examined.test));
}

std::optional<oracle::Examined> BestSequence::admitted(cases::Case test) const {
  const ValidityCheck validity(examined);
  if (!validity.admits_text(test)) return std::nullopt;
  reference::Settings near = settings.reference;
  near.step_limit = steps_allowed_after(examined.run, near.step_limit);
  oracle::Examined candidate = interesting.examine(std::move(test), near);
  if (!validity.admits_run(candidate.run)) return std::nullopt;
  return candidate;
}

bool BestSequence::is_safe(const oracle::Examined& candidate) const {
  const std::optional<oracle::Examined> safe = interesting.made_safe(candidate, settings.reference);
  return safe && safe->test.source;
}

void BestSequence::replace(oracle::Examined smaller, Answer its_answer, Provenance its_provenance) {
  examined = std::move(smaller);
  answer = std::move(its_answer);
  provenance = std::move(its_provenance);
  settings.on_step(
      {examined, answer, {.tokens = tokenize(*examined.test.source).size()}, false, provenance});
}

void shrink_sequence(BestSequence& best) {
  const cases::Case& test = best.examined.test;
  for (drop_steps(best); test.is_sequence() && !test.rejection;) {
    const auto before = extent_of(test);
    const std::size_t steps = test.steps.size();
    for (std::size_t done = 0; done < std::min(steps, most_shrunk_steps); ++done)
      shrink_step(best, steps - 1 - done);
    drop_steps(best);
    if (extent_of(test) >= before) return;
  }
}

}  // namespace cldelta::reducer

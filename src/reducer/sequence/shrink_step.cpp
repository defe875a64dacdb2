#include "case/arguments.h"
#include "reducer/editing/refit.h"
#include "reducer/search/validity.h"
#include "reducer/sequence/best_sequence.h"
#include "reference/sequence.h"

namespace cldelta::reducer {
namespace {

/// Lets the engine take one step for a case of one launch. Each candidate is put back among the
/// other steps, which get its program too, and it is the sequence that must be valid and fail.
class StepInSequence final : public InterestingnessTest {
 public:
  StepInSequence(BestSequence& best, std::size_t step)
      : best_(best), sequence_(best.examined.test), step_(step) {}

  /// Without the steps before it, the launch's own run would mean little. So this one only tells
  /// whether the sequence is admitted.
  oracle::Examined examine(cases::Case lone, const reference::Settings&) override {
    const std::optional<oracle::Examined> whole = put_back(lone);
    return {std::move(lone), whole ? reference::Run{.steps = whole->run.steps}
                                   : reference::Run{.status = reference::Status::unsupported}};
  }

  double cost_of_failing() const override { return best_.interesting.cost_of_failing(); }

  std::vector<Answer> ask(std::span<const oracle::Examined* const> cases) override {
    std::vector<Answer> answers;
    for (const oracle::Examined* lone : cases) {
      const std::optional<oracle::Examined> whole = put_back(lone->test);
      const oracle::Examined* asked[] = {whole ? &*whole : nullptr};
      Answer& answer =
          answers.emplace_back(!whole            ? Answer{}
                               : is_best(*whole) ? best_.answer
                                                 : best_.interesting.ask(asked).front());
      // They are in the sequence's buffers, and perhaps of another step.
      answer.result.judgement.differences.clear();
    }
    return answers;
  }

  void take(const Improvement& improvement) {
    std::optional<oracle::Examined> whole = put_back(improvement.examined.test);
    if (whole && !is_best(*whole))
      best_.replace(std::move(*whole), improvement.answer, improvement.provenance);
  }

 private:
  std::optional<oracle::Examined> put_back(const cases::Case& edited) const {
    if (edited.rejection) return std::nullopt;
    std::optional<cases::Case> joined = cases::with_edited_steps(
        sequence_, [&](std::size_t step, const cases::Case& lone) -> std::optional<cases::Case> {
          if (step == step_) return edited;
          std::optional<launch::Launch> launch = refit(lone, edited.program);
          if (!launch) return std::nullopt;
          cases::Case refitted = cases::program_of(edited);
          cases::set_launch(refitted, std::move(*launch));
          return refitted;
        });
    std::optional<oracle::Examined> whole =
        joined ? best_.admitted(std::move(*joined)) : std::nullopt;
    if (whole && !best_.is_safe(*whole)) whole.reset();
    return whole;
  }

  /// A change to data that an earlier step decides is none to the sequence.
  bool is_best(const oracle::Examined& whole) const {
    const cases::Case& best = best_.examined.test;
    return *whole.test.source == *best.source && whole.test.options == best.options &&
           cases::same_launch(whole.test, best);
  }

  BestSequence& best_;
  const cases::Case sequence_;  ///< As it was when the engine began.
  const std::size_t step_;
};

}  // namespace

void shrink_step(BestSequence& best, std::size_t step) {
  const cases::Case& sequence = best.examined.test;
  reference::SequenceState state(sequence);
  cases::Case lone = state.run_up_to(step, best.settings.reference)
                         ? state.next().test
                         : cases::lone_step(sequence, step).test;
  StepInSequence interesting(best, step);
  EngineSettings settings = best.settings;
  settings.reference.step_limit =
      steps_allowed_after(best.examined.run, settings.reference.step_limit);
  settings.on_step = [&](const Improvement& improvement) { interesting.take(improvement); };
  settings.provenance = best.provenance;
  Answer answer = best.answer;
  answer.result.judgement.differences.clear();
  minimize({std::move(lone), {.steps = best.examined.run.steps}}, answer, interesting, settings,
           best.statistics);
}

}  // namespace cldelta::reducer

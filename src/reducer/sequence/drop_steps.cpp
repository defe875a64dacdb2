#include <algorithm>

#include "case/arguments.h"
#include "reducer/sequence/best_sequence.h"
#include "reference/sequence.h"

namespace cldelta::reducer {
namespace {

/// The steps from `begin` up to `end`.
struct StepRange {
  std::size_t begin;
  std::size_t end;
};

cases::Case without_steps(cases::Case sequence, StepRange range) {
  const auto first = sequence.steps.begin();
  sequence.steps.erase(first + static_cast<std::ptrdiff_t>(range.begin),
                       first + static_cast<std::ptrdiff_t>(range.end));
  return cases::tidied(std::move(sequence));
}

/// Later steps get buffers that hold what those steps left, as the reference computes it. Nothing
/// if it cannot, or if they changed no buffer.
std::optional<cases::Case> with_results_of(const cases::Case& sequence, StepRange range,
                                           const reference::Settings& settings) {
  reference::SequenceState state(sequence);
  if (!state.run_up_to(range.begin, settings)) return std::nullopt;
  const cases::ByBuffer<cases::NamedBuffer> before = state.buffers();
  if (!state.run_up_to(range.end, settings)) return std::nullopt;
  cases::ByBuffer<cases::NamedBuffer> after = state.buffers();
  if (after == before) return std::nullopt;

  cases::Case replaced = sequence;
  for (const cases::BufferId id : after.ids()) {
    if (after[id] == before[id]) continue;
    if (cases::typing_argument(sequence, id).step >= range.begin) {
      replaced.buffers[id] = std::move(after[id]);
      continue;
    }
    const cases::BufferId copy = cases::add_buffer(replaced, std::move(after[id]));
    for (std::size_t step = range.end; step < replaced.steps.size(); ++step)
      for (cases::Argument& argument : replaced.steps[step].arguments)
        if (cases::buffer_passed_by(argument) == id)
          std::get<cases::SharedBuffer>(argument).buffer = copy;
  }
  return without_steps(std::move(replaced), range);
}

bool has_global_variables(const lang::Program& program) {
  return std::ranges::any_of(program.declarations, [](const lang::NodePtr& declaration) {
    return lang::contains(*declaration, [](const lang::Node& node) {
      return node.is<lang::Variable>() &&
             lang::innermost_element(node.type).space == lang::AddressSpace::global;
    });
  });
}

class StepDropper {
 public:
  explicit StepDropper(BestSequence& best) : best_(best) {}

  void run() {
    if (test().rejection) {
      try_case(cases::program_of(test()), Launches::as_before);
      return;
    }
    const std::optional<reference::Fault>& fault = best_.examined.run.fault;
    if (const auto failing = fault ? fault->step : best_.answer.result.step;
        failing && *failing + 1 < steps())
      try_case(without_steps(test(), {*failing + 1, steps()}), Launches::as_before);
    // Most failures need only their own step, so the first chunk is all the others.
    for (std::size_t chunk = steps() - 1; chunk > 0 && test().is_sequence(); chunk /= 2)
      for (std::size_t begin = 0; begin + chunk <= steps() && chunk < steps();)
        if (!try_without({begin, begin + chunk})) begin += chunk;
  }

 private:
  /// Whether the steps that are left get the data that they got before, and so are as safe.
  enum class Launches : std::uint8_t { as_before, changed };

  const cases::Case& test() const { return best_.examined.test; }
  std::size_t steps() const { return test().steps.size(); }

  bool try_without(StepRange range) {
    if (range.end < steps())
      if (auto replaced = with_results_of(test(), range, best_.settings.reference);
          replaced && try_case(std::move(*replaced), Launches::as_before))
        return true;
    return try_case(without_steps(test(), range), Launches::changed);
  }

  bool try_case(cases::Case test, Launches launches) {
    best_.settings.on_work("drop_steps");
    ++best_.statistics.candidates;
    std::optional<oracle::Examined> candidate = best_.admitted(std::move(test));
    // Program-scope variables lose what a step did to them, even where its buffers do not.
    const bool is_changed =
        launches == Launches::changed || has_global_variables(best_.examined.test.program);
    if (!candidate || (is_changed && !best_.is_safe(*candidate))) {
      ++best_.statistics.refused;
      return false;
    }
    const oracle::Examined* asked[] = {&*candidate};
    Answer answer = std::move(best_.interesting.ask(asked).front());
    if (!answer.fails) return false;
    ++best_.statistics.steps;
    best_.replace(std::move(*candidate), std::move(answer), best_.provenance);
    return true;
  }

  BestSequence& best_;
};

}  // namespace

void drop_steps(BestSequence& best) { StepDropper(best).run(); }

}  // namespace cldelta::reducer

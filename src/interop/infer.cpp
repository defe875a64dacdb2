#include "interop/infer.h"

#include <fmt/core.h>

#include <algorithm>

#include "case/arguments.h"
#include "case/data.h"
#include "case/source.h"
#include "case/write.h"
#include "interop/guesses.h"
#include "reference/reference.h"

namespace cldelta::interop {
namespace {

constexpr std::uint64_t steps_for_a_guess = 200'000'000;

struct Attempt {
  Guess guess;
  cases::Case test;
  reference::Run run;
};

std::string sizes_flag(std::string_view flag, const std::vector<std::uint64_t>& sizes) {
  std::string text(flag);
  for (const std::uint64_t size : sizes)
    text += fmt::format("{}{}", text == flag ? ' ' : ',', size);
  return text;
}

class Inference {
 public:
  Inference(const cases::Draft& draft, const lang::Target& target)
      : draft_(draft), target_(target) {}

  Loaded infer() const {
    std::optional<Attempt> first;
    for (const Guess& guess : likely_guesses(draft_)) {
      Attempt attempt = attempt_with(guess);
      if (!attempt.run.fault) return described(fitted(std::move(attempt)));
      if (!first) first = std::move(attempt);
    }
    const std::string flags = flags_to_blame(*first);
    Loaded loaded = described(first->test);
    loaded.faults_under_any_guess = flags.empty();
    if (!flags.empty())
      loaded.guessed_fault = fmt::format("{}; but that may come from a guess: set {}",
                                         first->run.fault->message, flags);
    return loaded;
  }

 private:
  bool overruns_guessed_buffer(const reference::Run& run) const {
    const auto& lacking = draft_.lacking_arguments;
    return run.fault && run.fault->kind == reference::FaultKind::out_of_bounds &&
           run.fault->argument && std::count(lacking.begin(), lacking.end(), *run.fault->argument);
  }

  reference::Run run(const cases::Case& test) const {
    return reference::run(test, {.target = target_, .step_limit = steps_for_a_guess});
  }

  Attempt attempt_with(Guess guess) const {
    Attempt attempt{guess, with_guess(draft_, guess)};
    attempt.run = run(attempt.test);
    if (guess.long_buffers || !overruns_guessed_buffer(attempt.run)) return attempt;
    guess.long_buffers = true;
    Attempt longer = attempt_with(guess);
    return overruns_guessed_buffer(longer.run) ? attempt : longer;
  }

  /// To the first of 1, 2, 4... elements for each work-item that is enough.
  void shorten_local(cases::Case& test, std::uint32_t index, std::uint64_t element_size) const {
    std::uint64_t& size = std::get<launch::LocalBuffer>(test.launch().arguments[index]).size;
    const std::uint64_t enough = size;
    const std::uint64_t group = std::max<std::uint64_t>(launch::work_items(test.launch().local), 1);
    for (size = group * element_size; size < enough; size *= 2)
      if (!run(test).fault) return;
    size = enough;
  }

  cases::Case fitted(Attempt attempt) const {
    if (attempt.run.status != reference::Status::ran) return std::move(attempt.test);
    for (const std::uint32_t index : draft_.lacking_arguments) {
      const reference::Usage usage = reference::usage_at(attempt.test, attempt.run, index);
      const cases::Shape shape = cases::shape_of(attempt.test, index);
      const std::uint64_t size =
          std::max<std::uint64_t>((usage.end + shape.element_size - 1) / shape.element_size, 1) *
          shape.element_size;
      if (std::holds_alternative<launch::LocalBuffer>(attempt.test.launch().arguments[index]))
        shorten_local(attempt.test, index, shape.element_size);
      launch::Buffer* buffer = cases::buffer_at(attempt.test, index);
      if (!buffer) continue;
      buffer->bytes.resize(size);
      if (!usage.written || usage.read) continue;
      for (std::uint64_t i = 0; i < shape.cells_in(size); ++i)
        cases::write_scalar(buffer->bytes, shape.slot(i), marker(shape.slot(i).scalar));
    }
    return std::move(attempt.test);
  }

  static std::uint64_t marker(lang::Scalar scalar) {
    if (scalar == lang::Scalar::boolean) return 1;
    return lang::is_float(scalar)    ? cases::float_bits(scalar, -7777)
           : lang::is_signed(scalar) ? -77
                                     : 177;
  }

  const std::string& parameter_name(std::uint32_t index) const {
    return lang::name_of(cases::kernel_of(draft_.test)->child(index));
  }

  /// Those whose guesses the fault depends on; empty if it stays however they are varied.
  std::string flags_to_blame(const Attempt& faulty) const {
    const reference::Fault& fault = *faulty.run.fault;
    if (overruns_guessed_buffer(faulty.run))
      return fmt::format("--arg '{}={{count=N}}'{}", parameter_name(*fault.argument),
                         draft_.lacks_global ? " and --global" : "");
    const auto cures = [&](const Guess& guess) {
      const std::optional<reference::Fault> other = attempt_with(guess).run.fault;
      return !other || other->kind != fault.kind || other->node != fault.node;
    };
    Guess smallest = faulty.guess;
    if (draft_.lacks_global) {
      const bool is_local_fixed =
          !draft_.test.launch().local.empty() ||
          lang::find_attribute(*cases::kernel_of(draft_.test), "reqd_work_group_size");
      if (!is_local_fixed) std::fill(smallest.local.begin(), smallest.local.end(), 1);
      smallest.global =
          is_local_fixed ? smallest.local : std::vector<std::uint64_t>(smallest.global.size(), 1);
    }
    std::string flags;
    if (draft_.lacks_global && cures(smallest)) flags = "--global and --local";
    const auto blame = [&](bool buffers) {
      for (const std::uint32_t index : draft_.lacking_arguments)
        if (cases::kernel_of(draft_.test)->child(index).type.is_pointer() == buffers)
          flags +=
              fmt::format("{}--arg '{}=...'", flags.empty() ? "" : ", ", parameter_name(index));
    };
    const auto varied = [](Guess guess, std::uint64_t integer, bool zero_data) {
      guess.integer = integer;
      guess.zero_data = zero_data;
      return guess;
    };
    const Guess& guess = faulty.guess;
    if (cures(varied(guess, 1, false)) || cures(varied(guess, 0, false)) ||
        cures(varied(guess, 4 * guess.integer, false)))
      blame(false);
    else if (cures(varied(guess, guess.integer, true)) ||
             (flags.empty() && cures(varied(smallest, 1, true))))
      for (const bool buffers : {true, false}) blame(buffers);
    return flags;
  }

  Loaded described(cases::Case test) const {
    Loaded loaded{std::move(test)};
    const cases::Step& launch = loaded.test.launch();
    if (draft_.lacks_global) loaded.assumptions.push_back(sizes_flag("--global", launch.global));
    if (launch.local != draft_.test.launch().local)
      loaded.assumptions.push_back(sizes_flag("--local", launch.local));
    for (const std::uint32_t index : draft_.lacking_arguments) {
      std::string value = cases::argument_text(loaded.test, index);
      std::erase_if(value, [](char character) { return character == ' ' || character == '\n'; });
      constexpr std::size_t longest_shown = 200;
      if (value.size() > longest_shown) value = value.substr(0, longest_shown) + "...";
      loaded.assumptions.push_back(fmt::format("--arg '{}={}'", parameter_name(index), value));
    }
    return loaded;
  }

  const cases::Draft& draft_;
  const lang::Target& target_;
};

}  // namespace

Loaded infer_launch(cases::Draft draft, const lang::Target& target) {
  if (!draft.lacks_global && draft.lacking_arguments.empty()) return {std::move(draft.test)};
  return Inference(draft, target).infer();
}

}  // namespace cldelta::interop

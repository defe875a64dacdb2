#include "campaign/inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <stdexcept>

#include "case/source.h"
#include "case/write.h"
#include "lang/builtin_calls.h"

namespace cldelta::campaign {
namespace {

using generator::Change;

/// An input may take this many times the steps of its case, and this many more.
constexpr std::uint64_t step_factor = 64;
constexpr std::uint64_t spare_steps = 50'000'000;
/// A round ends after about a second of the reference's work, or when it holds this much data.
constexpr std::uint64_t steps_of_a_round = 60'000'000;
constexpr std::uint64_t bytes_of_a_round = 16 << 20;
constexpr std::uint64_t sizes_of_a_round = 3;

std::string obstacle_to_varying(const cases::Case& test, const reference::Run& run) {
  if (run.fault && (run.fault->kind == reference::FaultKind::ill_formed ||
                    run.fault->kind == reference::FaultKind::recursion))
    return "it is invalid: " + run.fault->message;
  if (run.status == reference::Status::limit) return "it runs too long; give it a smaller launch";
  if (run.status == reference::Status::unsupported)
    return "the reference cannot run it: " + run.reason;
  return test.launch().global.empty() ? "it has no launch" : "";
}

std::string id_of(const cases::Case& test, const history::KernelFault& fault) {
  constexpr std::size_t longest_name = 40;
  std::string name = test.launch().kernel.substr(0, longest_name);
  for (char& character : name) {
    const auto code = static_cast<unsigned char>(character);
    character = code < 128 && std::isalnum(code) ? static_cast<char>(std::tolower(code)) : '-';
  }
  // Two files may have kernels of one name.
  const std::uint64_t source =
      generator::mix(generator::mix(0, cases::source_of(test)), test.launch().kernel);
  return fmt::format("{}-{}-line-{}-{:04x}", name, fault.kind ? name_of(*fault.kind) : "doubt",
                     fault.line, source & 0xffff);
}

/// What is wrong with the input, without its changes and its text.
std::optional<history::KernelFault> trouble_with(const oracle::Examined& examined) {
  const reference::Run& run = examined.run;
  history::KernelFault fault{.kernel = examined.test.name};
  if (run.fault) {
    fault.kind = run.fault->kind;
    fault.line = run.fault->line;
    fault.message = run.fault->message;
  } else if (run.status == reference::Status::limit) {
    fault.message = "the reference stopped at a limit: " + run.reason;
  } else if (!run.doubts.empty()) {
    const lang::Node* node = lang::NodeIndex(examined.test.program).find(run.doubts.front().node);
    fault.line = node ? node->line : 0;
    fault.message = run.doubts.front().message;
  } else {
    return std::nullopt;
  }
  return fault;
}

class RoundExaminer {
 public:
  RoundExaminer(const InputRound& round, const Examiner& examine)
      : round_(round), space_(round.kernel->space), examine_(examine) {}

  RoundResult run() && {
    std::uint64_t bytes = 0;
    for (std::size_t made = 0;
         made < round_.size && steps_ < steps_of_a_round && bytes < bytes_of_a_round; ++made) {
      const std::vector<Change> changes = changes_of(made);
      generator::Input input = space_.input(changes, round_.options);
      oracle::Examined examined = examined_input(input);
      if (std::optional<history::KernelFault> fault = trouble_with(examined))
        note(std::move(*fault), changes);
      if (examined.run.fault || examined.run.status == reference::Status::limit) {
        ++result_.faulty;
        continue;
      }
      for (const cases::NamedBuffer& buffer : examined.test.buffers) bytes += buffer.bytes().size();
      result_.valid.push_back({std::move(examined), std::move(input.changes)});
    }
    return std::move(result_);
  }

 private:
  std::vector<Change> changes_of(std::size_t made) const {
    if (made == 0 && round_.starts_as_it_is) return {};
    const std::uint64_t seed =
        generator::mix(round_.random_seed, round_.index + made * round_.stride);
    generator::Random contents(seed);
    generator::Random sizes(round_.shares_sizes
                                ? generator::mix(generator::mix(round_.random_seed, round_.index),
                                                 made % sizes_of_a_round)
                                : generator::mix(seed, "sizes"));
    return space_.draw(sizes, contents);
  }

  oracle::Examined examined_input(const generator::Input& input) {
    oracle::Examined examined = examine_(input.test, {.step_limit = round_.kernel->step_limit});
    steps_ += examined.run.steps;
    return examined;
  }

  static bool is_unusual(const std::vector<Change>& changes) {
    return !std::ranges::all_of(changes, &Change::is_usual);
  }

  void note(history::KernelFault fault, std::vector<Change> changes) {
    const generator::KeptCase& kept = space_.subject().kept;
    const std::string id = id_of(kept.test, fault);
    history::KernelFault& known = result_.faults[id];
    const std::uint64_t hits = ++known.hits[""];
    if (hits > 1 && (!known.is_unusual || is_unusual(changes))) return;

    // Leaves out each change that the fault does not need, the unusual ones first.
    std::string options = round_.options;
    const auto stays_with = [&](const std::vector<Change>& fewer,
                                const std::string& other_options) {
      const auto again = trouble_with(examined_input(space_.input(fewer, other_options)));
      if (!again || again->kind != fault.kind || again->line != fault.line) return false;
      fault = *again;
      return true;
    };
    if (!options.empty() && stays_with(changes, "")) options.clear();
    // A doubt that needs an added option, such as a NaN under fast math, is not the kernel's.
    if (!fault.kind && !options.empty()) {
      if (--known.hits[""] == 0) result_.faults.erase(id);
      return;
    }
    for (const bool usual : {false, true})
      for (std::size_t at = changes.size(); at-- > 0;) {
        std::vector<Change> fewer = changes;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(at));
        if (changes[at].is_usual == usual && stays_with(fewer, options)) changes = std::move(fewer);
      }

    generator::Input input = space_.input(changes, options);
    fault.id = id;
    fault.changes = std::move(input.changes);
    fault.is_unusual = is_unusual(changes) || (kept.has_guessed_fault && fault.kind);
    fault.case_text = std::make_shared<const std::string>(cases::case_text(input.test));
    fault.hits = known.hits;
    if (hits == 1 || is_plainer(fault, known)) known = std::move(fault);
  }

  const InputRound& round_;
  const generator::InputSpace& space_;
  const Examiner& examine_;
  RoundResult result_;
  std::uint64_t steps_ = 0;
};

}  // namespace

Examiner reference_alone(reference::Settings base) {
  return [base = std::move(base)](const cases::Case& test, const reference::Settings& given) {
    reference::Settings settings = base;
    settings.step_limit = given.step_limit;
    return lang::uses_sub_groups(test.program)
               ? oracle::examine_for_common_sub_groups(test, settings)
               : oracle::examine(test, settings);
  };
}

KeptKernels kept_kernels(const std::vector<generator::KeptCase>& kept,
                         const generator::InputRules& rules, const Examiner& examine,
                         const std::function<void(const std::string&)>& tell) {
  KeptKernels kernels;
  std::string refusals;
  for (const generator::KeptCase& one : kept) {
    const reference::Run run = examine(one.test, {}).run;
    if (const std::string obstacle = obstacle_to_varying(one.test, run); !obstacle.empty()) {
      refusals += fmt::format("\n  {}: {}", one.test.name, obstacle);
      continue;
    }
    // A run that ends at a fault does not tell how long the launch is.
    const std::uint64_t steps =
        run.fault ? reference::Settings().step_limit / 4 : step_factor * run.steps + spare_steps;
    kernels.push_back(std::make_shared<const KeptKernel>(
        KeptKernel{generator::InputSpace({one, rules, run}), steps}));
    tell(fmt::format("{}: {}", one.test.name, kernels.back()->space.describe()));
  }
  if (kernels.empty())
    throw std::runtime_error("there is no kernel whose inputs can be varied" + refusals);
  if (!refusals.empty()) tell("left out:" + refusals);
  return kernels;
}

InputRound round_numbered(std::uint64_t number, const KeptKernels& kernels,
                          const lang::Target& target) {
  const std::shared_ptr<const KeptKernel>& kernel = kernels[number % kernels.size()];
  return {.kernel = kernel,
          .options = kernel->space.options_for(number / kernels.size(), target),
          .starts_as_it_is = number < kernels.size()};
}

RoundResult examine_round(const InputRound& round, const Examiner& examine) {
  return RoundExaminer(round, examine).run();
}

bool note_fault(history::Campaign& campaign, const history::KernelFault& fault,
                const std::string& shard) {
  const auto [place, is_new] = campaign.kernel_faults.try_emplace(fault.id);
  history::KernelFault& known = place->second;
  history::Counts hits = known.hits;
  hits[shard] += hits_of(fault);
  const bool is_taken = is_new || is_plainer(fault, known);
  if (is_taken) known = fault;
  known.hits = std::move(hits);
  return is_taken;
}

}  // namespace cldelta::campaign

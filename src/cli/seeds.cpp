#include "cli/seeds.h"

#include <fmt/core.h>

#include <boost/algorithm/string/join.hpp>
#include <set>
#include <stdexcept>

#include "case/seeds.h"
#include "cli/common.h"
#include "interop/load.h"
#include "process/cancellation.h"
#include "reference/sequence.h"

namespace cldelta::cli {
namespace {

std::vector<interop::Loaded> load_seeds(const Arguments& arguments) {
  const cases::Overrides overrides = launch_overrides(arguments);
  std::vector<interop::Loaded> seeds;
  for (const std::string& path : arguments.all("seeds")) {
    const std::vector<std::string> files = interop::case_files(path);
    if (files.empty()) throw std::runtime_error("--seeds " + path + " holds no case");
    for (const std::string& file : files)
      for (interop::Loaded& loaded : interop::load_cases(file, {}, overrides))
        seeds.push_back(std::move(loaded));
  }
  return seeds;
}

/// The first launch of each kernel, on what the steps before it leave as far as they can be run.
void add_steps_as_seeds(const cases::Case& sequence, std::vector<cases::Case>& seeds) {
  if (sequence.rejection) return seeds.push_back(cases::program_of(sequence));
  reference::SequenceState state(sequence);
  std::set<std::string> kernels;
  bool has_results = true;
  for (std::size_t step = 0; step < sequence.steps.size(); ++step) {
    if (!kernels.insert(sequence.steps[step].kernel).second) continue;
    has_results =
        has_results && state.run_up_to(step, {.cancellation = process::caught_interrupt()});
    seeds.push_back(has_results ? state.next().test : cases::lone_step(sequence, step).test);
    seeds.back().name += fmt::format("#step{}", step + 1);
  }
}

}  // namespace

std::vector<Flag> kept_source_flags() {
  std::vector<Flag> flags = {
      {"keep-source", "",
       "keep the source of --seeds, and vary only data, sizes and build options"},
      {"pin", "LIST", "with it, never vary these parameters, or global, local or options", true},
      {"vary", "NAME[=A..B]", "with it, your program may give this any value, or any from A to B",
       true},
      allow_flag()};
  for (Flag& flag : launch_flags()) flags.push_back(std::move(flag));
  return flags;
}

std::vector<cases::Case> chosen_seeds(const Arguments& arguments) {
  for (const char* flag : {"pin", "vary"})
    if (arguments.has(flag))
      throw std::runtime_error(fmt::format("--{} needs --keep-source", flag));
  if (!arguments.has("seeds")) {
    if (arguments.has("allow")) throw std::runtime_error("--allow needs --seeds");
    for (const Flag& flag : launch_flags())
      if (arguments.has(flag.name))
        throw std::runtime_error(fmt::format("--{} needs --seeds", flag.name));
    return cases::builtin_seeds();
  }
  std::vector<cases::Case> seeds;
  for (interop::Loaded& loaded : load_seeds(arguments))
    if (loaded.test.is_sequence())
      add_steps_as_seeds(loaded.test, seeds);
    else
      seeds.push_back(std::move(loaded.test));
  return seeds;
}

KeptCases chosen_kept_cases(const Arguments& arguments, const Output& output) {
  if (!arguments.has("seeds"))
    throw std::runtime_error("--keep-source needs your kernel: --seeds kernel.cl");
  for (const char* flag : {"features", "without"})
    if (arguments.has(flag))
      throw std::runtime_error(
          fmt::format("--{} chooses code, which --keep-source keeps; drop one", flag));
  KeptCases kept;
  std::vector<cases::Case> tests;
  for (interop::Loaded& loaded : load_seeds(arguments)) {
    if (loaded.test.is_sequence())
      throw std::runtime_error(fmt::format(
          "{} has {} steps, and --keep-source varies the data of one launch; give it such a case",
          loaded.test.name, loaded.test.steps.size()));
    if (!loaded.assumptions.empty())
      output.note(
          fmt::format("{}: assuming {}", loaded.test.name, boost::join(loaded.assumptions, " ")));
    if (loaded.shortfall) output.note(fmt::format("{}: {}", loaded.test.name, *loaded.shortfall));
    tests.push_back(loaded.test);
    kept.cases.push_back({std::move(loaded.test), std::move(loaded.guessed_arguments),
                          loaded.guessed_fault.has_value()});
  }
  kept.rules = generator::parse_input_rules(arguments.all("pin"), arguments.all("vary"), tests);
  return kept;
}

}  // namespace cldelta::cli

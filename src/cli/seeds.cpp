#include "cli/seeds.h"

#include <fmt/core.h>

#include <boost/algorithm/string/join.hpp>
#include <stdexcept>

#include "case/seeds.h"
#include "cli/common.h"
#include "interop/load.h"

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

}  // namespace

std::vector<Flag> kept_source_flags() {
  std::vector<Flag> flags = {
      {"keep-source", "",
       "keep the source of --seeds, and vary only data, sizes and build options"},
      {"pin", "LIST", "with it, never vary these parameters, or global, local or options", true},
      {"vary", "NAME[=A..B]", "with it, your program may give this any value, or any from A to B",
       true},
      {"allow", "KIND", "with it, overlook one kind of fault, such as data-race, or harmless ones",
       true}};
  for (Flag& flag : launch_flags()) flags.push_back(std::move(flag));
  return flags;
}

std::vector<cases::Case> chosen_seeds(const Arguments& arguments) {
  for (const char* flag : {"pin", "vary", "allow"})
    if (arguments.has(flag))
      throw std::runtime_error(fmt::format("--{} needs --keep-source", flag));
  if (!arguments.has("seeds")) {
    for (const Flag& flag : launch_flags())
      if (arguments.has(flag.name))
        throw std::runtime_error(fmt::format("--{} needs --seeds", flag.name));
    return cases::builtin_seeds();
  }
  std::vector<cases::Case> seeds;
  for (interop::Loaded& loaded : load_seeds(arguments)) seeds.push_back(std::move(loaded.test));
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

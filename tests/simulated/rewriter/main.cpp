#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "frontend/frontend.h"
#include "lang/printer.h"
#include "simulated/rewriter/planter.h"

namespace cldelta::simulated {
namespace {

struct Group {
  std::string_view name;
  std::vector<Fault> faults;
};

std::vector<Group> all_groups() {
  return {{"seeds", seed_faults()}, {"simple", simple_faults()}, {"varied", varied_faults()}};
}

/// From a list such as "seeds,varied,-high-sqrt".
std::vector<Fault> chosen_faults(const std::string& setting) {
  std::vector<Fault> chosen;
  std::istringstream words(setting);
  for (std::string word; std::getline(words, word, ',');) {
    const bool is_dropped = word.starts_with('-');
    const std::string name = word.substr(is_dropped);
    bool is_known = name == "none";
    for (const Group& group : all_groups())
      for (const Fault& fault : group.faults) {
        if (name != "all" && name != group.name && name != fault.name) continue;
        is_known = true;
        std::erase_if(chosen, [&](const Fault& other) { return other.name == fault.name; });
        if (!is_dropped) chosen.push_back(fault);
      }
    if (!is_known)
      throw std::runtime_error(fmt::format(
          "CLDELTA_SIMULATED_FAULTS names no fault '{}'; see simulated-rewriter --list", name));
  }
  return chosen;
}

Plan make_plan(const Source& source) try {
  const char* const setting = getenv("CLDELTA_SIMULATED_FAULTS");
  const std::vector<Fault> faults = chosen_faults(setting ? setting : "seeds");
  if (faults.empty()) return {source.text};
  const frontend::Parsed parsed = frontend::parse(source.text, source.options, {});
  if (parsed.error || !is_printable(parsed.program)) return {source.text};
  return Planter(parsed.program, source).plant(faults);
} catch (const std::runtime_error& error) {
  return {.effects = {{.mishap = Mishap::refuse, .message = error.what()}}};
}

}  // namespace
}  // namespace cldelta::simulated

int main(int count, char**) {
  namespace simulated = cldelta::simulated;
  if (count > 1) {
    for (const simulated::Group& group : simulated::all_groups())
      for (const simulated::Fault& fault : group.faults)
        fmt::print("{}\t{}\t{}\n", group.name, fault.name, fault.summary);
    return 0;
  }
  while (const auto source = simulated::receive<simulated::Source>(STDIN_FILENO))
    simulated::send(STDOUT_FILENO, simulated::make_plan(*source));
}

#include "cli/seeds.h"

#include <stdexcept>

#include "case/seeds.h"
#include "interop/load.h"

namespace cldelta::cli {

std::vector<cases::Case> chosen_seeds(const Arguments& arguments) {
  if (!arguments.has("seeds")) return cases::builtin_seeds();
  std::vector<cases::Case> seeds;
  for (const std::string& path : arguments.all("seeds")) {
    const std::vector<std::string> files = interop::case_files(path);
    if (files.empty()) throw std::runtime_error("--seeds " + path + " holds no case");
    for (const std::string& file : files)
      for (interop::Loaded& loaded : interop::load_cases(file))
        seeds.push_back(std::move(loaded.test));
  }
  return seeds;
}

}  // namespace cldelta::cli

#include "case/seeds.h"

#include <string_view>
#include <utility>

#include "case/load.h"

namespace cldelta::cases {

std::vector<Case> builtin_seeds(const lang::Target& target) {
  constexpr std::pair<std::string_view, std::string_view> files[] = {
#include "seeds.inc"
  };
  std::vector<Case> seeds;
  for (const auto& [name, text] : files)
    seeds.push_back(parse_case(text, std::string(name), target));
  return seeds;
}

}  // namespace cldelta::cases

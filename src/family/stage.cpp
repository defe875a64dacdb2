#include "family/stage.h"

#include <algorithm>

namespace cldelta::family {
namespace {

constexpr std::string_view stage_names[] = {
    "front end", "optimizer", "work-group transformation", "code generation", "library", "runtime"};

}  // namespace

std::string_view name_of(Stage stage) { return stage_names[static_cast<unsigned>(stage)]; }

std::optional<Stage> parse_stage(std::string_view name) {
  const auto* found = std::ranges::find(stage_names, name);
  if (found == std::end(stage_names)) return std::nullopt;
  return static_cast<Stage>(found - stage_names);
}

}  // namespace cldelta::family

#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cldelta::family {

/// The parts of a driver, in the order in which a kernel meets them.
enum class Stage : std::uint8_t {
  front_end,  ///< From the source to the IR that is optimized, by way of SPIR-V if there is any.
  optimizer,
  work_group,  ///< What turns a group's work-items into loops, or into the lanes of vectors.
  code_generation,
  library,  ///< The builtin functions.
  runtime,
};

/// "front end", "work-group transformation".
std::string_view name_of(Stage stage);
std::optional<Stage> parse_stage(std::string_view name);

}  // namespace cldelta::family

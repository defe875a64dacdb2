#include "reference/refusal.h"

#include <fmt/core.h>

namespace cldelta::reference {

void refuse(const lang::Node& node, std::string_view what) {
  throw Refusal{Status::unsupported,
                fmt::format("line {}: the reference does not run {}", node.line, what)};
}

}  // namespace cldelta::reference

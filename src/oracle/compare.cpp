#include <fmt/core.h>

#include <cmath>

#include "case/data.h"
#include "case/source.h"
#include "oracle/oracle.h"

namespace cldelta::oracle {

std::optional<std::string> compare_results(const cases::Case& test, const DeviceResult& a,
                                           const DeviceResult& b) {
  const cases::Results& left = a.results;
  const cases::Results& right = b.results;
  if (left.empty() || right.empty()) return std::nullopt;
  for (const cases::BufferId buffer : test.buffers.ids()) {
    if (left[buffer] == right[buffer]) continue;
    const std::string& name = test.buffers[buffer].name;
    if (left[buffer].size() != right[buffer].size())
      return fmt::format("{} has another size on {} than on {}", name, a.device, b.device);
    const cases::Shape shape = cases::shape_of(test, buffer);
    for (std::uint64_t cell = 0; cell < shape.cells_in(left[buffer].size()); ++cell) {
      const lang::Slot slot = shape.slot(cell);
      const std::uint64_t x = cases::read_scalar(left[buffer], slot);
      const std::uint64_t y = cases::read_scalar(right[buffer], slot);
      const auto is_nan = [&](std::uint64_t bits) {
        return lang::is_float(slot.scalar) && std::isnan(cases::float_value(slot.scalar, bits));
      };
      if (x == y || (is_nan(x) && is_nan(y))) continue;
      return fmt::format("{}[{}] is {} on {} and {} on {}", name, cell,
                         cases::format_scalar(slot.scalar, x), a.device,
                         cases::format_scalar(slot.scalar, y), b.device);
    }
  }
  return std::nullopt;
}

}  // namespace cldelta::oracle

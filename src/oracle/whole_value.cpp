#include "oracle/whole_value.h"

#include <fmt/core.h>

#include "case/data.h"
#include "lang/builtin_calls.h"
#include "reference/allowed.h"

namespace cldelta::oracle {
namespace {

/// The scalar that an assignment or a builtin stores, once or in each lane.
std::optional<lang::Scalar> scalar_stored_by(const lang::Node& writer) {
  if (writer.is<lang::Assign>() || writer.is<lang::Unary>())
    return writer.type.is_numeric() ? std::optional(writer.type.scalar) : std::nullopt;
  if (!lang::builtin_of(writer)) return std::nullopt;
  for (const lang::NodePtr& argument : writer.children)
    if (const lang::Type& type = argument->type; type.is_pointer() && type.element->is_numeric())
      return type.element->scalar;
  return std::nullopt;
}

}  // namespace

std::optional<std::string> describe_whole_value(const Examined& examined,
                                                const reference::Difference& difference,
                                                const cases::Results& actual) {
  const cases::Case& test = examined.test;
  if (!difference.work_item || lang::byte_size(difference.scalar) != 1) return std::nullopt;
  const lang::Node* writer = lang::NodeIndex(test.program).find(difference.writer);
  const std::optional<lang::Scalar> scalar = writer ? scalar_stored_by(*writer) : std::nullopt;
  if (!scalar || lang::byte_size(*scalar) == 1) return std::nullopt;
  // Buffers are aligned, and a valid kernel's stores are too.
  const std::uint64_t size = lang::byte_size(*scalar);
  const std::uint64_t byte = cases::shape_of(test, difference.buffer).slot(difference.cell).offset;
  const lang::Slot slot{byte / size * size, *scalar};
  if (slot.offset + size > actual[difference.buffer].size()) return std::nullopt;
  const std::uint64_t got = cases::read_scalar(actual[difference.buffer], slot);
  const std::uint64_t nominal = cases::read_scalar(examined.run.results[difference.buffer], slot);
  const bool has_distance =
      lang::is_float(*scalar) && !cases::is_nan(*scalar, got) && !cases::is_nan(*scalar, nominal);
  return fmt::format(
      "the {} at byte {} of {} is {}, and the reference has {}{}", name_of(*scalar), slot.offset,
      test.buffers[difference.buffer].name, cases::format_scalar(*scalar, got),
      cases::format_scalar(*scalar, nominal),
      has_distance ? fmt::format(": {} ulp apart", reference::ulp_distance(*scalar, got, nominal))
                   : "");
}

}  // namespace cldelta::oracle

#include "reference/code/padding.h"

#include <algorithm>

namespace cldelta::reference {
namespace {

void mark_values(const lang::Layout& layout, const lang::Type& type, bool first_member_only,
                 std::vector<bool>::iterator at) {
  if (type.is_array()) {
    const std::uint64_t stride = layout.size_of(*type.element);
    for (std::uint64_t i = 0; i < type.length; ++i)
      mark_values(layout, *type.element, first_member_only, at + i * stride);
  } else if (type.is_record()) {
    const lang::Node& record = layout.record(type);
    for (const lang::NodePtr& field : record.children) {
      mark_values(layout, field->type, first_member_only, at + layout.offset_of(field->id));
      if (first_member_only && record.as<lang::Record>().is_union) break;
    }
  } else {
    std::fill_n(at, type.is_vector() ? type.lanes * byte_size(type.scalar) : layout.size_of(type),
                true);
  }
}

}  // namespace

std::vector<Span> padding_of(const lang::Layout& layout, const lang::Type& type,
                             bool first_member_only) {
  const lang::Type& element = innermost_element(type);
  if (!element.is_record() && element.lanes != 3) return {};
  std::vector<bool> holds_value(layout.size_of(type));
  mark_values(layout, type, first_member_only, holds_value.begin());
  std::vector<Span> padding;
  for (std::uint32_t offset = 0; offset < holds_value.size(); ++offset) {
    if (holds_value[offset]) continue;
    if (padding.empty() || padding.back().offset + padding.back().size != offset)
      padding.push_back({offset, 0});
    ++padding.back().size;
  }
  return padding;
}

}  // namespace cldelta::reference

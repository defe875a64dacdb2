#include "lang/layout.h"

#include <algorithm>
#include <bit>

namespace cldelta::lang {
namespace {

constexpr std::uint64_t saturated_size = std::uint64_t{1} << 62;

std::uint64_t round_up(std::uint64_t value, std::uint64_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

}  // namespace

std::uint64_t requested_alignment(const Node& declaration) {
  const Attribute* aligned = find_attribute(declaration, "aligned");
  if (!aligned) return 1;
  constexpr std::uint64_t without_argument = 16;
  return aligned->arguments.empty() ? without_argument : aligned->arguments.front();
}

Layout::Layout(const Program& program) : pointer_size_(program.address_bits / 8) {
  for (const NodePtr& declaration : program.declarations)
    if (declaration->is<Record>()) records_[declaration->id].node = declaration;
  for (const auto& entry : records_) complete(record_type(entry.first));
}

void Layout::complete(const Type& type) {
  const Type& element = innermost_element(type);
  if (!element.is_record()) return;
  RecordLayout& layout = records_.at(element.record);
  if (layout.is_complete) return;
  layout.is_complete = true;

  const Node& record = *layout.node;
  layout.alignment = requested_alignment(record);
  for (const NodePtr& field : record.children) {
    complete(field->type);
    const bool packed = find_attribute(record, "packed") || find_attribute(*field, "packed");
    const std::uint64_t alignment =
        std::max(packed ? 1 : alignment_of(field->type), requested_alignment(*field));
    const std::uint64_t offset =
        record.as<Record>().is_union ? 0 : round_up(layout.size, alignment);
    offsets_[field->id] = offset;
    layout.size = std::min(std::max(layout.size, offset + size_of(field->type)), saturated_size);
    layout.alignment = std::max(layout.alignment, alignment);
  }
  layout.size = round_up(layout.size, layout.alignment);
}

std::uint64_t Layout::size_of(const Type& type) const {
  switch (type.kind) {
    case TypeKind::void_: return 1;
    case TypeKind::scalar:
    case TypeKind::vector: return byte_size(type.scalar) * std::bit_ceil(unsigned{type.lanes});
    case TypeKind::pointer:
    case TypeKind::opaque: return pointer_size_;
    case TypeKind::record: return records_.at(type.record).size;
    case TypeKind::array: break;
  }
  const std::uint64_t element = size_of(*type.element);
  return element && type.length > saturated_size / element ? saturated_size : element * type.length;
}

std::uint64_t Layout::alignment_of(const Type& type) const {
  if (type.alignment) return type.alignment;
  if (type.is_array()) return alignment_of(*type.element);
  return type.is_record() ? records_.at(type.record).alignment : size_of(type);
}

std::vector<Slot> Layout::slots_of(const Type& type) const {
  std::vector<Slot> slots;
  add_slots(type, 0, slots);
  return slots;
}

void Layout::add_slots(const Type& type, std::uint64_t offset, std::vector<Slot>& slots) const {
  if (type.is_numeric()) {
    for (std::uint64_t lane = 0; lane < type.lanes; ++lane)
      slots.push_back({offset + lane * byte_size(type.scalar), type.scalar});
  } else if (type.is_array()) {
    const std::uint64_t stride = size_of(*type.element);
    for (std::uint64_t i = 0; i < type.length; ++i)
      add_slots(*type.element, offset + i * stride, slots);
  } else if (type.is_record()) {
    for (const NodePtr& field : record(type).children) {
      add_slots(field->type, offset + offset_of(field->id), slots);
      if (record(type).as<Record>().is_union) break;
    }
  } else {
    slots.push_back({offset, integer_scalar(size_of(type), false)});
  }
}

}  // namespace cldelta::lang

#include "reference/code/place.h"

#include <algorithm>

namespace cldelta::reference {

Place pointee(const Sizes& sizes, Register pointer, const lang::Type& type) {
  return {.type = type,
          .pointer = pointer,
          .alignment = static_cast<std::uint32_t>(sizes.layout().alignment_of(type))};
}

Place part_of(Place whole, const lang::Type& type, std::uint64_t offset) {
  const bool is_volatile = whole.type.is_volatile || type.is_volatile;
  whole.type = type;
  whole.type.is_volatile = is_volatile;
  whole.offset += offset;
  whole.alignment = alignment_at(whole.alignment, offset);
  return whole;
}

Place member_of(const Sizes& sizes, Place record, const lang::Node& field) {
  if (sizes.layout().record(record.type).as<lang::Record>().is_union) {
    record.may_alias = true;
    const std::uint32_t used = sizes.size_of(field.type);
    if (const std::uint32_t rest = sizes.size_of(record.type) - used)
      record.union_tails.push_back({record.pointer, {record.offset + used, rest}});
  }
  return part_of(std::move(record), field.type, sizes.layout().offset_of(field.id));
}

Place swizzled(Place vector, const lang::Node& swizzle) {
  // A lane past the end, the fourth of a 3-vector, gets a register or lane that holds nothing.
  constexpr std::uint8_t no_lane = 16;
  Place part = vector;
  part.type = swizzle.type;
  part.registers.clear();
  part.lanes.clear();
  if (!vector.in_registers() && !vector.vector) part.vector = vector.type;
  for (const std::uint8_t lane : swizzle.as<lang::Swizzle>().lanes) {
    const bool exists = lane < vector.type.lanes;
    if (vector.in_registers())
      part.registers.push_back(exists ? vector.registers[lane] : no_register);
    else
      part.lanes.push_back(!exists ? no_lane : vector.vector ? vector.lanes[lane] : lane);
  }
  return part;
}

std::uint32_t alignment_at(std::uint32_t alignment, std::uint64_t offset) {
  return offset == 0 ? alignment : std::min<std::uint64_t>(alignment, offset & -offset);
}

}  // namespace cldelta::reference

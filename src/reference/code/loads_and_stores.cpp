#include "reference/code/loads_and_stores.h"

#include "reference/code/padding.h"

namespace cldelta::reference {

Registers LoadsAndStores::load(const Place& place, const lang::Node& node) {
  if (place.type.is_aggregate()) {
    // Whoever takes the value copies it before anything else can change it.
    emit_access({.op = Op::check_access}, place, node);
    return {address(place, node, false)};
  }
  const auto nothing = [&] {
    return emitter_.constant(unspecified_lane(0, Cause::padding, node.id));
  };
  Registers values = place.registers;
  for (Register& lane : values) {
    if (lane == no_register)
      lane = nothing();
    else if (place.may_be_uninitialized && !place.copies)
      emitter_.emit({.op = Op::check_initialized, .out = lane}, node);
  }
  if (place.in_registers()) return values;

  const unsigned lanes = place.vector ? place.vector->lanes : place.type.lanes;
  const Register first = emitter_.temporary(lanes);
  emit_access({.op = Op::load, .out = first}, place, node);
  if (lanes == 1) emitter_.offer_last_result();
  if (!place.vector) return run_of(first, lanes);
  for (const std::uint8_t lane : place.lanes)
    values.push_back(lane < lanes ? first + lane : nothing());
  return values;
}

void LoadsAndStores::store(const Place& place, const Registers& values, const lang::Node& node,
                           bool initializes) {
  if (place.in_registers()) {
    Registers to = place.registers;
    for (Register& lane : to)
      if (lane == no_register) lane = emitter_.temporary();
    emitter_.move(to, values, node);
    return;
  }
  if (place.type.is_aggregate()) {
    const std::uint32_t holes = padding(place.type, false);
    Site& site = emit_access({.op = Op::copy, .b = values[0]}, place, node);
    site.padding = holes;
    site.initializes = initializes;
  } else {
    Registers lanes = values;
    if (place.vector) {
      lanes.assign(place.vector->lanes, values[0]);
      for (std::size_t i = 0; i < values.size(); ++i)
        if (place.lanes[i] < lanes.size()) lanes[place.lanes[i]] = values[i];
    }
    emit_access({.op = Op::store, .b = emitter_.gather(lanes, node)}, place, node).initializes =
        initializes;
    const std::uint32_t lane_size = byte_size(place.type.scalar);
    if (lanes.size() == 3 && !place.is_packed_vector)
      blur(place.pointer, {place.offset + 3 * lane_size, lane_size}, node);
  }
  for (const auto& [pointer, tail] : place.union_tails) blur(pointer, tail, node);
}

void LoadsAndStores::clear(const Place& place, const lang::Node& node) {
  const std::uint32_t holes = padding(place.type, true);
  Site& site = emit_access({.op = Op::clear}, place, node);
  site.padding = holes;
  site.initializes = true;
}

void LoadsAndStores::blur(Register pointer, Span span, const lang::Node& node) {
  emitter_.emit({.op = Op::blur, .a = pointer, .extra = span.offset}, node).extent = span.size;
}

Register LoadsAndStores::address(const Place& place, const lang::Node& node, bool narrowed) {
  if (!narrowed)
    return place.offset == 0 ? place.pointer
                             : operators_.advance(place.pointer, 1, lang::Scalar::u32,
                                                  emitter_.constant(place.offset), false, node);
  const Register result =
      emitter_.compute({.op = Op::narrow, .a = place.pointer, .extra = place.offset}, node);
  emitter_.last_site().extent = sizes_.size_of(place.type);
  return result;
}

std::uint32_t LoadsAndStores::padding(const lang::Type& type, bool first_member_only) {
  const std::pair key(type.record, first_member_only);
  if (const auto found = record_paddings_.find(key); found != record_paddings_.end())
    return found->second;
  sizes_.size_of(type);
  emitter_.code().paddings.push_back(padding_of(sizes_.layout(), type, first_member_only));
  if (type.is_record()) record_paddings_[key] = emitter_.code().paddings.size() - 1;
  return emitter_.code().paddings.size() - 1;
}

Site& LoadsAndStores::emit_access(Instruction instruction, const Place& place,
                                  const lang::Node& node) {
  const lang::Type& whole = place.vector ? *place.vector : place.type;
  instruction.type = sizes_.scalar_of(whole);
  instruction.detail = whole.lanes;
  instruction.a = place.pointer;
  instruction.extra = place.offset;
  Site& site = emitter_.emit(instruction, node);
  site.extent =
      place.is_packed_vector ? whole.lanes * byte_size(whole.scalar) : sizes_.size_of(whole);
  site.alignment = place.alignment;
  site.is_pointer = whole.is_pointer();
  site.is_volatile = whole.is_volatile;
  site.may_alias = place.may_alias;
  site.is_by_builtin = place.is_by_builtin;
  site.copies = place.copies;
  emitter_.code().traits.retypes_memory |= place.may_alias;
  if (place.vector) site.lane_mask = 0;
  for (const std::uint8_t lane : place.lanes)
    if (lane < whole.lanes) site.lane_mask |= 1 << lane;
  return site;
}

}  // namespace cldelta::reference

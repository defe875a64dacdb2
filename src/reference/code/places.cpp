#include <algorithm>

#include "reference/code/compiler.h"
#include "reference/code/padding.h"

namespace cldelta::reference {
namespace {

/// The alignment left at an offset from an aligned address.
std::uint32_t alignment_at(std::uint32_t alignment, std::uint64_t offset) {
  return offset == 0 ? alignment : std::min<std::uint64_t>(alignment, offset & -offset);
}

}  // namespace

Place Compiler::place(const Node& node) {
  if (!is_lvalue(node)) {
    // A struct that a call returned, or a vector that is being indexed.
    const Registers values = value(node);
    if (node.type.is_aggregate()) return pointee(values[0], node.type);
    Place spilled = temporary_object(node, node.type);
    store(spilled, values, node, true);
    return spilled;
  }
  switch (node.kind()) {
    case lang::Kind::variable_ref:
      return variable_place(index_.at(node.as<lang::VariableRef>().variable));
    case lang::Kind::string_literal: return variable_place(node);
    case lang::Kind::unary:
      return node.child(0).is<lang::Decay>() ? first_element(node.child(0), node.type)
                                             : pointee(value(node.child(0))[0], node.type);
    case lang::Kind::index: return element_place(node);
    case lang::Kind::member:
      return member_place(place(node.child(0)), index_.at(node.as<lang::Member>().field));
    case lang::Kind::swizzle: return swizzled(place(node.child(0)), node);
    default: break;
  }
  if (scopes_.empty()) return variable_place(node);
  Place literal = temporary_object(node, node.type);
  scopes_.back().literals.push_back(code_.privates.size() - 1);
  initialize(literal, node.child(0));
  return literal;
}

Place Compiler::variable_place(const Node& variable) {
  const Home& where = home(variable);
  if (where.in_memory)
    return {.type = variable.type,
            .pointer = where.registers[0],
            .alignment = alignment_of(variable, variable.type)};
  return {.type = variable.type,
          .registers = where.registers,
          .may_be_uninitialized = where.may_be_uninitialized};
}

Place Compiler::pointee(Register pointer, const Type& type) const {
  return {.type = type,
          .pointer = pointer,
          .alignment = static_cast<std::uint32_t>(layout_.alignment_of(type))};
}

Place Compiler::first_element(const Node& base, const Type& type) {
  const Node& whole = base.is<lang::Decay>() ? base.child(0) : base;
  Place array = place(whole);
  if (array.vector) refuse(base, "an index into a swizzle");
  if (whole.type.is_vector()) array.type = array_of(type, whole.type.lanes);
  Place element =
      pointee(address(array, base, !whole.is<lang::VariableRef>() || base.type.is_vector()), type);
  element.alignment = alignment_at(array.alignment, size_of(type));
  element.may_alias = array.may_alias;
  element.union_tails = array.union_tails;
  if (base.is<lang::Decay>()) observe(base, {});
  return element;
}

Place Compiler::element_place(const Node& node) {
  const Node& base = node.child(0);
  const Node& index = node.child(1);
  const std::uint32_t stride = size_of(node.type);
  begin_operand(node);
  Place element = base.is<lang::Decay>() || base.type.is_vector()
                      ? first_element(base, node.type)
                      : pointee(value(base)[0], node.type);
  begin_operand(node);
  const Register position = value(index)[0];
  end_operands(node, 2);
  element.pointer = advance(element.pointer, stride, index.type.scalar, position, false, node);
  return element;
}

Place Compiler::part_of(Place whole, const Type& type, std::uint64_t offset) const {
  const bool is_volatile = whole.type.is_volatile || type.is_volatile;
  whole.type = type;
  whole.type.is_volatile = is_volatile;
  whole.offset += offset;
  whole.alignment = alignment_at(whole.alignment, offset);
  return whole;
}

Place Compiler::member_place(Place record, const Node& field) const {
  if (index_.parent(field)->as<lang::Record>().is_union) {
    record.may_alias = true;
    const std::uint32_t used = size_of(field.type);
    if (const std::uint32_t rest = size_of(record.type) - used)
      record.union_tails.push_back({record.pointer, {record.offset + used, rest}});
  }
  return part_of(std::move(record), field.type, layout_.offset_of(field.id));
}

Place Compiler::swizzled(Place vector, const Node& swizzle) {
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

Register Compiler::address(const Place& place, const Node& node, bool narrowed) {
  if (!narrowed)
    return place.offset == 0
               ? place.pointer
               : advance(place.pointer, 1, lang::Scalar::u32, constant(place.offset), false, node);
  const Register result =
      compute({.op = Op::narrow, .a = place.pointer, .extra = place.offset}, node);
  code_.sites.back().extent = size_of(place.type);
  return result;
}

Site& Compiler::emit_access(Instruction instruction, const Place& place, const Node& node) {
  const Type& whole = place.vector ? *place.vector : place.type;
  instruction.type = scalar_of(whole);
  instruction.detail = whole.lanes;
  instruction.a = place.pointer;
  instruction.extra = place.offset;
  Site& site = emit(instruction, node);
  site.extent = place.is_packed_vector ? whole.lanes * byte_size(whole.scalar) : size_of(whole);
  site.alignment = place.alignment;
  site.is_pointer = whole.is_pointer();
  site.is_volatile = whole.is_volatile;
  site.may_alias = place.may_alias;
  code_.traits.retypes_memory |= place.may_alias;
  if (place.vector) site.lane_mask = 0;
  for (const std::uint8_t lane : place.lanes)
    if (lane < whole.lanes) site.lane_mask |= 1 << lane;
  return site;
}

Registers Compiler::load(const Place& place, const Node& node) {
  if (place.type.is_aggregate()) {
    // Whoever takes the value copies it before anything else can change it.
    emit_access({.op = Op::check_access}, place, node);
    return {address(place, node, false)};
  }
  const auto nothing = [&] { return constant(unspecified_lane(0, Cause::padding, node.id)); };
  Registers values = place.registers;
  for (Register& lane : values) {
    if (lane == no_register)
      lane = nothing();
    else if (place.may_be_uninitialized)
      emit({.op = Op::check_initialized, .out = lane}, node);
  }
  if (place.in_registers()) return values;

  const unsigned lanes = place.vector ? place.vector->lanes : place.type.lanes;
  const Register first = temporary(lanes);
  emit_access({.op = Op::load, .out = first}, place, node);
  last_can_retarget_ = lanes == 1;
  if (!place.vector) return run_of(first, lanes);
  for (const std::uint8_t lane : place.lanes)
    values.push_back(lane < lanes ? first + lane : nothing());
  return values;
}

void Compiler::store(const Place& place, const Registers& values, const Node& node,
                     bool initializes) {
  if (place.in_registers()) {
    Registers to = place.registers;
    for (Register& lane : to)
      if (lane == no_register) lane = temporary();
    move(to, values, node);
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
    emit_access({.op = Op::store, .b = gather(lanes, node)}, place, node).initializes = initializes;
    const std::uint32_t lane_size = byte_size(place.type.scalar);
    if (lanes.size() == 3 && !place.is_packed_vector)
      blur(place.pointer, {place.offset + 3 * lane_size, lane_size}, node);
  }
  for (const auto& [pointer, tail] : place.union_tails) blur(pointer, tail, node);
}

void Compiler::blur(Register pointer, Span span, const Node& node) {
  emit({.op = Op::blur, .a = pointer, .extra = span.offset}, node).extent = span.size;
}

void Compiler::initialize(const Place& place, const Node& initializer) {
  if (const auto* string = initializer.get_if<lang::StringLiteral>();
      string && place.type.is_array()) {
    clear(place, initializer);
    const Type& character = *place.type.element;
    for (std::size_t i = 0; i < std::min<std::uint64_t>(string->text.size(), place.type.length);
         ++i)
      store(part_of(place, character, i), {constant(canonical(character.scalar, string->text[i]))},
            initializer, true);
    return;
  }
  if (initializer.is<lang::ZeroInit>() && place.type.is_aggregate()) {
    clear(place, initializer);
    return;
  }
  if (!initializer.is<lang::InitList>() || !place.type.is_aggregate()) {
    store(place, value(initializer), initializer, true);
    return;
  }

  observe(initializer, {});
  clear(place, initializer);
  const lang::NodeId union_field = initializer.as<lang::InitList>().union_field;
  for (std::size_t i = 0; i < initializer.children.size(); ++i) {
    const Register first_temporary = next_temporary_;
    begin_operand(initializer);
    if (place.type.is_array())
      initialize(part_of(place, *place.type.element, i * size_of(*place.type.element)),
                 initializer.child(i));
    else
      initialize(member_place(place, union_field != lang::NodeId::none
                                         ? index_.at(union_field)
                                         : layout_.record(place.type).child(i)),
                 initializer.child(i));
    next_temporary_ = first_temporary;
    last_can_retarget_ = false;
  }
  end_operands(initializer, initializer.children.size());
}

void Compiler::clear(const Place& place, const Node& node) {
  const std::uint32_t holes = padding(place.type, true);
  Site& site = emit_access({.op = Op::clear}, place, node);
  site.padding = holes;
  site.initializes = true;
}

std::uint32_t Compiler::padding(const Type& type, bool first_member_only) {
  const std::pair key(type.record, first_member_only);
  if (const auto found = record_paddings_.find(key); found != record_paddings_.end())
    return found->second;
  size_of(type);
  code_.paddings.push_back(padding_of(layout_, type, first_member_only));
  if (type.is_record()) record_paddings_[key] = code_.paddings.size() - 1;
  return code_.paddings.size() - 1;
}

}  // namespace cldelta::reference

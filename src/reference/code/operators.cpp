#include "reference/code/operators.h"

#include "lang/queries.h"
#include "reference/refusal.h"

namespace cldelta::reference {
namespace {

Op integer_instruction(lang::BinaryOp op) {
  using enum lang::BinaryOp;
  switch (op) {
    case add: return Op::add_integer;
    case subtract: return Op::subtract_integer;
    case multiply: return Op::multiply_integer;
    case divide: return Op::divide;
    case remainder: return Op::remainder;
    case bit_and: return Op::bit_and;
    case bit_or: return Op::bit_or;
    case bit_xor: return Op::bit_xor;
    case shift_left: return Op::shift_left;
    case shift_right: return Op::shift_right;
    case less: return Op::less;
    case less_equal: return Op::less_equal;
    case equal: return Op::equal;
    default: return Op::not_equal;
  }
}

Op float_instruction(lang::BinaryOp op, lang::Scalar type, const FloatRules& rules) {
  if (rules.unsafe) return op <= lang::BinaryOp::divide ? Op::rearrange_floats : Op::binary;
  if (!has_plain_floats(type, rules)) return Op::binary;
  if (op == lang::BinaryOp::multiply) return Op::multiply_float;
  if (op == lang::BinaryOp::add) return Op::add_float;
  return op == lang::BinaryOp::subtract ? Op::subtract_float : Op::binary;
}

bool is_multiplication(const lang::Node& node) {
  if (node.is<lang::Unary>()) return is_multiplication(node.child(0));
  const auto* binary = node.get_if<lang::Binary>();
  return binary && binary->op == lang::BinaryOp::multiply;
}

/// Changes the instructions that have been emitted for an operation's operands.
void leave_operands_unrounded(const lang::Node& operation, Code& code) {
  for (const lang::Node* operand : lang::contractible_operands(operation))
    for (Instruction& instruction : code.instructions) {
      Site& site = code.sites[instruction.site];
      const bool computes = instruction.op == Op::binary || instruction.op == Op::add_float ||
                            instruction.op == Op::subtract_float ||
                            instruction.op == Op::multiply_float;
      if (site.node != operand || !computes) continue;
      instruction.op = Op::binary;
      site.rules.may_stay_unrounded = true;
    }
}

bool is_byte(const lang::Type& type) { return type.is_integral() && byte_size(type.scalar) == 1; }

}  // namespace

Register Operators::lane_operation(lang::BinaryOp op, lang::Scalar type, Register left,
                                   lang::Scalar right_type, Register right,
                                   const lang::Node& node) {
  if (op == lang::BinaryOp::greater || op == lang::BinaryOp::greater_equal) {
    op = op == lang::BinaryOp::greater ? lang::BinaryOp::less : lang::BinaryOp::less_equal;
    std::swap(left, right);
  }
  const Register result =
      emitter_.compute({.op = is_float(type) ? float_instruction(op, type, emitter_.rules())
                                             : integer_instruction(op),
                        .type = type,
                        .other = right_type,
                        .detail = static_cast<std::uint8_t>(op),
                        .a = left,
                        .b = right},
                       node);
  if (is_float(type))
    for (const lang::NodePtr& operand : node.children)
      if (is_multiplication(*operand)) emitter_.last_site().fusing = Cause::contraction;
  if (emitter_.rules().contract && emitter_.rules().contracts_expressions)
    leave_operands_unrounded(node, emitter_.code());
  return result;
}

Registers Operators::operation(lang::BinaryOp op, const lang::Type& left_type,
                               const Registers& left, const lang::Type& right_type,
                               const Registers& right, const lang::Node& node) {
  if (left_type.is_pointer() && right_type.is_pointer())
    return {emitter_.compute({.op = Op::relate_pointers,
                              .type = node.type.scalar,
                              .detail = static_cast<std::uint8_t>(op),
                              .a = left[0],
                              .b = right[0],
                              .extra = sizes_.size_of(*left_type.element)},
                             node)};
  if (right_type.is_pointer()) return operation(op, right_type, right, left_type, left, node);
  if (left_type.is_pointer())
    return {advance(left[0], sizes_.size_of(*left_type.element), right_type.scalar, right[0],
                    op == lang::BinaryOp::subtract, node)};

  Registers result(std::max(left.size(), right.size()));
  for (std::size_t i = 0; i < result.size(); ++i) {
    const Register a = left[i % left.size()];
    const Register b = right[i % right.size()];
    if (is_logical(op)) {
      const Register a_holds = compare_with_zero(lang::BinaryOp::not_equal, left_type, a, node);
      const Register b_holds = compare_with_zero(lang::BinaryOp::not_equal, right_type, b, node);
      result[i] = lane_operation(
          op == lang::BinaryOp::logical_and ? lang::BinaryOp::bit_and : lang::BinaryOp::bit_or,
          lang::Scalar::i32, a_holds, lang::Scalar::i32, b_holds, node);
    } else {
      result[i] = lane_operation(op, left_type.scalar, a, right_type.scalar, b, node);
    }
    if (result.size() > 1 && (is_logical(op) || is_comparison(op)))
      result[i] = lane_mask(result[i], node);
  }
  return result;
}

Register Operators::compare_with_zero(lang::BinaryOp op, const lang::Type& type, Register value,
                                      const lang::Node& node) {
  if (type.is_pointer())
    return emitter_.compute({.op = Op::relate_pointers,
                             .type = lang::Scalar::i32,
                             .detail = static_cast<std::uint8_t>(op),
                             .a = value,
                             .b = emitter_.constant(0)},
                            node);
  return lane_operation(op, sizes_.scalar_of(type), value, sizes_.scalar_of(type),
                        emitter_.constant(0), node);
}

// 0 and -1 have the same canonical bits in every signed type.
Register Operators::lane_mask(Register truth, const lang::Node& node) {
  return lane_operation(lang::BinaryOp::subtract, lang::Scalar::i32, emitter_.constant(0),
                        lang::Scalar::i32, truth, node);
}

Register Operators::advance(Register pointer, std::uint32_t stride, lang::Scalar index_type,
                            Register index, bool backwards, const lang::Node& node) {
  return emitter_.compute({.op = Op::advance,
                           .type = index_type,
                           .detail = backwards,
                           .a = pointer,
                           .b = index,
                           .extra = stride},
                          node);
}

Register Operators::convert_lane(lang::Scalar from, lang::Scalar to, Register value,
                                 const lang::Node& node) {
  if (from == to) return value;
  if (is_float(from) || is_float(to) || to == lang::Scalar::boolean) {
    const Register result =
        emitter_.compute({.op = Op::cast, .type = to, .other = from, .a = value}, node);
    if (is_float(from) && is_integer(to))
      emitter_.emit({.op = Op::settle, .type = to, .out = result}, node);
    return result;
  }
  if (const auto known = emitter_.constant_bits(value))
    return emitter_.constant(canonical(to, *known));
  return emitter_.compute({.op = Op::cast_integer, .type = to, .other = from, .a = value}, node);
}

Registers Operators::convert(const lang::Type& from, const lang::Type& to, const Registers& values,
                             const lang::Node& node) {
  if (to.is_void()) return {};
  if (from.is_pointer() || to.is_pointer()) return {convert_pointer(from, to, values[0], node)};
  if (!from.is_numeric() || !to.is_numeric()) return values;

  if (from.is_scalar()) {
    const bool makes_mask = from.scalar == lang::Scalar::boolean && to.is_vector();
    if (makes_mask && to.is_floating()) refuse(node, "a cast from bool to a vector of floats");
    return Registers(to.lanes, makes_mask ? convert_lane(lang::Scalar::i32, to.scalar,
                                                         lane_mask(values[0], node), node)
                                          : convert_lane(from.scalar, to.scalar, values[0], node));
  }
  if (from.lanes != to.lanes || from.is_floating() != to.is_floating())
    refuse(node, "a cast between vector types");
  Registers result;
  for (const Register lane : values)
    result.push_back(convert_lane(from.scalar, to.scalar, lane, node));
  return result;
}

Register Operators::convert_pointer(const lang::Type& from, const lang::Type& to, Register value,
                                    const lang::Node& node) {
  if (!to.is_pointer()) {
    if (to.is_scalar() && to.scalar == lang::Scalar::boolean)
      return compare_with_zero(lang::BinaryOp::not_equal, from, value, node);
    return emitter_.compute({.op = Op::expose_address, .type = sizes_.scalar_of(to), .a = value},
                            node);
  }
  if (value == emitter_.constant(0)) return value;
  if (from.is_pointer() && from.element->space == lang::AddressSpace::generic &&
      to.element->space != lang::AddressSpace::generic)
    emitter_.emit(
        {.op = Op::check_space, .detail = static_cast<std::uint8_t>(to.element->space), .a = value},
        node);
  if (from.is_pointer() && same_type(*from.element, *to.element)) {
    emitter_.code().traits.drops_const |= from.element->is_const && !to.element->is_const;
    return value;
  }
  emitter_.code().traits.retypes_memory = emitter_.code().traits.drops_const = true;
  if (!from.is_pointer())
    return emitter_.compute({.op = Op::recover_pointer, .other = from.scalar, .a = value}, node);

  // Bytes, and a struct reached from its first member, lie beyond the member pointed to.
  const lang::Type& target = *to.element;
  if (!is_byte(target) && !target.is_record()) return value;
  const bool changes_record = target.is_record() && from.element->is_record();
  return emitter_.compute({.op = Op::widen, .detail = changes_record, .a = value}, node);
}

}  // namespace cldelta::reference

#include "generator/term.h"

namespace cldelta::generator {
namespace {

/// A plain int wherever that means the same. A vector takes no scalar that outranks its lanes.
NodePtr operand_beside(lang::Builder& build, const Operand& operand, const Type& other) {
  if (operand.node) return operand.node;
  if (other.is_floating())
    return build.number(lane_type(other), static_cast<double>(operand.number));
  const bool fits_int = operand.number == static_cast<std::int32_t>(operand.number);
  const bool narrow_lanes = other.is_vector() && lang::byte_size(other.scalar) < 4;
  if (fits_int && !narrow_lanes && (operand.number >= 0 || lang::is_signed(other.scalar)))
    return build.int_literal(static_cast<std::int32_t>(operand.number));
  return build.literal(lane_type(other), static_cast<std::uint64_t>(operand.number));
}

}  // namespace

Term Term::with(BinaryOp op, const Operand& right) const {
  const Type other = lang::is_shift(op) || type().is_pointer() ? int_type() : type();
  return {build, build->binary(op, node, operand_beside(*build, right, other))};
}

Term Term::operator[](const Operand& subscript) const {
  return {build, build->index(node, operand_beside(*build, subscript, int_type()))};
}

Term Term::choose(const Term& if_true, const Term& if_false) const {
  return {build, build->conditional(node, if_true, if_false)};
}

Term Term::as(const Type& target) const {
  if (lang::same_type(type(), target)) return *this;
  return {build, build->builtin_call("as_" + lang::numeric_name(target), target, {to(type())})};
}

Term Term::set(const Operand& source, std::optional<BinaryOp> op) const {
  NodePtr value = operand_beside(*build, source, op && lang::is_shift(*op) ? int_type() : type());
  if (!op && lang::same_type(value->type, type())) value = without_cast(value);
  return {build, build->assign(node, value, op)};
}

NodePtr without_cast(NodePtr expression) {
  const bool is_plain = expression->is<lang::Cast>() && expression->type.is_scalar() &&
                        expression->child(0).type.is_scalar();
  return is_plain ? expression->children.front() : expression;
}

}  // namespace cldelta::generator

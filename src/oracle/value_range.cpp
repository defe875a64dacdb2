#include "oracle/value_range.h"

#include <algorithm>

#include "lang/queries.h"

namespace cldelta::oracle {
namespace {

/// Variables that are defined by each other would take exponential time.
constexpr unsigned most_range_depth = 12;
/// No device has groups as large.
constexpr std::int64_t beyond_any_group = 1 << 16;

bool is_scalar_integer(const lang::Type& type) { return type.is_scalar() && type.is_integral(); }

std::optional<ValueRange> range_of_bits(const lang::Type& type, std::uint64_t bits) {
  const auto value = static_cast<std::int64_t>(bits);
  if (value < 0 && !lang::is_signed(type.scalar)) return std::nullopt;
  return ValueRange{value, value};
}

}  // namespace

ValueRange range_of_type(const lang::Type& type) {
  if (type.scalar == lang::Scalar::boolean) return {0, 1};
  const bool is_signed = lang::is_signed(type.scalar);
  const std::int64_t end = std::int64_t{1} << std::min(bit_width(type.scalar) - is_signed, 31U);
  return {is_signed ? -end : 0, end - 1};
}

ValueRanges::ValueRanges(const lang::NodeIndex& index) : index_(index) {
  for (const lang::Node* node : index.nodes()) {
    const auto* unary = node->get_if<lang::Unary>();
    if (node->is<lang::Assign>() || (unary && lang::is_increment(unary->op)))
      stores_[lang::referent_of(node->child(0))].push_back(node);
    else if (unary && unary->op == lang::UnaryOp::address_of)
      addressed_.insert(lang::referent_of(node->child(0)));
  }
}

const lang::Node* ValueRanges::plain_variable(const lang::Node& expression) const {
  if (!expression.is<lang::VariableRef>()) return nullptr;
  const lang::Node& variable = index_.at(lang::referent_of(expression));
  const lang::Type& type = variable.type;
  const bool is_plain = is_scalar_integer(type) && type.space == lang::AddressSpace::private_ &&
                        !type.is_volatile && !addressed_.contains(variable.id);
  return is_plain ? &variable : nullptr;
}

std::span<const lang::Node* const> ValueRanges::stores_to(const lang::Node& variable) const {
  const auto found = stores_.find(variable.id);
  if (found == stores_.end()) return {};
  return found->second;
}

std::optional<ValueRange> ValueRanges::of(const lang::Node& expression, unsigned depth) const {
  if (!is_scalar_integer(expression.type)) return std::nullopt;
  const ValueRange whole = range_of_type(expression.type);
  if (depth < most_range_depth)
    if (const auto range = by_form(expression, depth + 1); range && whole.holds(*range))
      return range;
  return byte_size(expression.type.scalar) <= 2 ? std::optional(whole) : std::nullopt;
}

std::optional<ValueRange> ValueRanges::by_form(const lang::Node& expression, unsigned depth) const {
  using lang::Kind;
  switch (expression.kind()) {
    case Kind::literal: return range_of_bits(expression.type, expression.as<lang::Literal>().bits);
    case Kind::enumerator_ref:
      return range_of_bits(expression.type, expression.as<lang::EnumeratorRef>().bits);
    case Kind::cast: return of(expression.child(0), depth);
    case Kind::binary: return of_binary(expression, depth);
    case Kind::load: {
      const lang::Node* variable = plain_variable(expression.child(0));
      if (!variable || variable->children.empty() || !stores_to(*variable).empty()) break;
      return of(variable->child(0), depth);
    }
    case Kind::unary:
      if (expression.as<lang::Unary>().op != lang::UnaryOp::negate) break;
      if (const auto range = of(expression.child(0), depth))
        return ValueRange{-range->high, -range->low};
      break;
    case Kind::builtin_call: {
      const std::string& name = expression.as<lang::BuiltinCall>().name;
      if (name == "get_local_id") return ValueRange{0, beyond_any_group};
      if (name == "get_local_size") return ValueRange{1, beyond_any_group};
      break;
    }
    default: break;
  }
  return std::nullopt;
}

std::optional<ValueRange> ValueRanges::of_binary(const lang::Node& expression,
                                                 unsigned depth) const {
  using enum lang::BinaryOp;
  const lang::BinaryOp op = expression.as<lang::Binary>().op;
  const auto left = of(expression.child(0), depth), right = of(expression.child(1), depth);
  if (op == bit_and)
    for (const auto& mask : {right, left})
      if (mask && mask->low >= 0) return ValueRange{0, mask->high};
  if (op == remainder && right && right->low > 0) {
    const bool may_be_negative =
        lang::is_signed(expression.type.scalar) && (!left || left->low < 0);
    return ValueRange{may_be_negative ? 1 - right->high : 0, right->high - 1};
  }
  if (!left || !right) return std::nullopt;
  if (op == add) return ValueRange{left->low + right->low, left->high + right->high};
  if (op == subtract) return ValueRange{left->low - right->high, left->high - right->low};
  if (left->low < 0 || right->low < 0) return std::nullopt;
  if (op == multiply) return ValueRange{left->low * right->low, left->high * right->high};
  if (op == divide && right->low > 0)
    return ValueRange{left->low / right->high, left->high / right->low};
  if (op == shift_right && right->high < 32)
    return ValueRange{left->low >> right->high, left->high >> right->low};
  if (op == shift_left && right->high < 32)
    return ValueRange{left->low << right->low, left->high << right->high};
  return std::nullopt;
}

}  // namespace cldelta::oracle

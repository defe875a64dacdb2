#include <algorithm>
#include <bit>
#include <utility>

#include "lang/builder.h"
#include "lang/half.h"

namespace cldelta::lang {

/// Its type is that of a literal in the source, which may be wider than `scalar`, or for a double
/// that is not finite, float.
NodePtr Builder::scalar_literal(Scalar scalar, std::uint64_t bits) {
  if (scalar == Scalar::f16)
    return scalar_literal(Scalar::f32,
                          std::bit_cast<std::uint32_t>(static_cast<float>(half_value(bits))));
  bits = canonical(scalar, bits);
  const Type type = promoted(numeric_type(scalar));
  const std::uint64_t sign = std::uint64_t{1} << (bit_width(type.scalar) - 1);
  if (is_integer(scalar)) {
    if (!is_signed(scalar) || !(bits & sign)) return make(Literal{bits}, type);
    if (bits == canonical(type.scalar, sign))
      return make(Literal{bits, scalar == Scalar::i64 ? "LONG_MIN" : "INT_MIN"}, type);
    return unary(UnaryOp::negate, make(Literal{0 - bits}, type));
  }
  const std::uint64_t infinity = scalar == Scalar::f32 ? 0x7f800000 : 0x7ff0000000000000;
  if ((bits & ~sign) > infinity) return make(Literal{0x7fc00000, "NAN"}, numeric_type(Scalar::f32));
  if (bits & sign) return unary(UnaryOp::negate, scalar_literal(scalar, bits ^ sign));
  if (bits == infinity) return make(Literal{0x7f800000, "INFINITY"}, numeric_type(Scalar::f32));
  return make(Literal{bits}, type);
}

NodePtr Builder::literal(const Type& type, std::uint64_t bits) {
  NodePtr scalar = scalar_literal(type.scalar, bits);
  return same_type(scalar->type, type) ? scalar : cast(std::move(scalar), type);
}

NodePtr Builder::literal(const Type& type, std::span<const std::uint64_t> lanes) {
  if (std::all_of(lanes.begin(), lanes.end(), [&](std::uint64_t bits) { return bits == lanes[0]; }))
    return literal(type, lanes[0]);
  Nodes parts;
  for (const std::uint64_t bits : lanes) parts.push_back(scalar_literal(type.scalar, bits));
  return vector_literal(type, std::move(parts));
}

NodePtr Builder::int_literal(std::int32_t value) {
  return scalar_literal(Scalar::i32, static_cast<std::uint64_t>(value));
}

NodePtr Builder::number(const Type& type, double value) {
  const auto single = std::bit_cast<std::uint32_t>(static_cast<float>(value));
  switch (type.scalar) {
    case Scalar::f16: return cast(scalar_literal(Scalar::f32, single), type);
    case Scalar::f32: return literal(type, single);
    case Scalar::f64: return literal(type, std::bit_cast<std::uint64_t>(value));
    case Scalar::boolean: return literal(type, value != 0);
    default:
      return literal(type, value < 0 ? 0 - static_cast<std::uint64_t>(-value)
                                     : static_cast<std::uint64_t>(value));
  }
}

NodePtr Builder::zero(const Type& type) {
  if (type.is_numeric()) return literal(type, 0);
  if (type.is_aggregate()) return make(InitList{}, unqualified(type));
  return cast(int_literal(0), type);
}

}  // namespace cldelta::lang

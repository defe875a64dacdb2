#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

#include "generator/vocabulary.h"

namespace cldelta::generator {

struct Term;

/// An expression, or a number that becomes a literal of a type which suits the other operand.
struct Operand {
  // NOLINTBEGIN(google-explicit-constructor)
  Operand(NodePtr expression) : node(std::move(expression)) {}
  Operand(const Term& term);
  Operand(std::integral auto value) : number(static_cast<std::int64_t>(value)) {}
  // NOLINTEND(google-explicit-constructor)

  NodePtr node;
  std::int64_t number = 0;
};

/// An expression with its builder, so that grown code can be written as it will read:
/// `(x << n) | (x >> 27)`. A term may be used many times: applying an edit gives each use new ids.
struct Term {
  lang::Builder* build = nullptr;
  NodePtr node;

  operator NodePtr() const { return node; }  // NOLINT(google-explicit-constructor)
  const Type& type() const { return node->type; }

  Term with(BinaryOp op, const Operand& right) const;
  Term with(UnaryOp op) const { return {build, build->unary(op, node)}; }
  Term operator+(const Operand& right) const { return with(BinaryOp::add, right); }
  Term operator-(const Operand& right) const { return with(BinaryOp::subtract, right); }
  Term operator*(const Operand& right) const { return with(BinaryOp::multiply, right); }
  Term operator/(const Operand& right) const { return with(BinaryOp::divide, right); }
  Term operator%(const Operand& right) const { return with(BinaryOp::remainder, right); }
  Term operator&(const Operand& right) const { return with(BinaryOp::bit_and, right); }
  Term operator|(const Operand& right) const { return with(BinaryOp::bit_or, right); }
  Term operator^(const Operand& right) const { return with(BinaryOp::bit_xor, right); }
  Term operator<<(const Operand& right) const { return with(BinaryOp::shift_left, right); }
  Term operator>>(const Operand& right) const { return with(BinaryOp::shift_right, right); }
  Term operator<(const Operand& right) const { return with(BinaryOp::less, right); }
  Term operator>(const Operand& right) const { return with(BinaryOp::greater, right); }
  Term operator>=(const Operand& right) const { return with(BinaryOp::greater_equal, right); }
  Term equals(const Operand& right) const { return with(BinaryOp::equal, right); }
  Term differs(const Operand& right) const { return with(BinaryOp::not_equal, right); }
  Term operator-() const { return with(UnaryOp::negate); }
  Term operator~() const { return with(UnaryOp::bit_not); }
  Term operator*() const { return with(UnaryOp::dereference); }
  Term address() const { return with(UnaryOp::address_of); }
  Term operator[](const Operand& subscript) const;
  Term dot(const Node& field) const { return {build, build->member(node, field)}; }

  /// `this ? if_true : if_false`.
  Term choose(const Term& if_true, const Term& if_false) const;
  /// By a cast or `convert_`, unless it has the type.
  Term to(const Type& target) const { return {build, build->coerce(node, target)}; }
  /// By `as_`.
  Term as(const Type& target) const;
  /// An assignment to it; with `op`, a compound one.
  Term set(const Operand& source, std::optional<BinaryOp> op = std::nullopt) const;
};

inline Operand::Operand(const Term& term) : node(term.node) {}

/// The operand of a cast between scalars, for a place that converts to the same type by itself.
NodePtr without_cast(NodePtr expression);

}  // namespace cldelta::generator

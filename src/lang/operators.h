#pragma once

#include <cstdint>
#include <string_view>

namespace cldelta::lang {

enum class UnaryOp : std::uint8_t {
  plus,
  negate,
  bit_not,
  logical_not,
  address_of,
  dereference,
  pre_increment,
  pre_decrement,
  post_increment,
  post_decrement,
};

enum class BinaryOp : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  logical_and,
  logical_or,
  comma,
};

/// ++ or --, before or after.
constexpr bool is_increment(UnaryOp op) { return op >= UnaryOp::pre_increment; }
constexpr bool is_shift(BinaryOp op) {
  return op == BinaryOp::shift_left || op == BinaryOp::shift_right;
}
constexpr bool is_comparison(BinaryOp op) {
  return op >= BinaryOp::less && op <= BinaryOp::not_equal;
}
constexpr bool is_logical(BinaryOp op) {
  return op == BinaryOp::logical_and || op == BinaryOp::logical_or;
}

constexpr std::string_view spelling(UnaryOp op) {
  constexpr std::string_view spellings[] = {"+", "-", "~", "!", "&", "*", "++", "--", "++", "--"};
  return spellings[static_cast<unsigned>(op)];
}

constexpr std::string_view spelling(BinaryOp op) {
  constexpr std::string_view spellings[] = {
      "+", "-",  "*", "/",  "%",  "&",  "|",  "^",  "<<", ">>",
      "<", "<=", ">", ">=", "==", "!=", "&&", "||", ","};
  return spellings[static_cast<unsigned>(op)];
}

}  // namespace cldelta::lang

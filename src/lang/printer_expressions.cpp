#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "lang/half.h"
#include "lang/printing.h"

namespace cldelta::lang {
namespace {

constexpr std::size_t initializer_width = 90;

template <class Float>
std::string float_literal(Float value, std::string_view suffix, std::string_view cast) {
  const std::string_view sign = std::signbit(value) ? "-" : "";
  if (std::isnan(value)) return fmt::format("{}NAN", cast);
  if (std::isinf(value)) return fmt::format("{}{}INFINITY", sign, cast);
  const std::string digits = fmt::format("{}", value);
  return fmt::format("{}{}{}", digits, digits.find_first_of(".e") == digits.npos ? ".0" : "",
                     suffix);
}

std::string string_literal(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : text) {
    if (character == '\n')
      quoted += "\\n";
    else if (character < ' ' || character > '~')
      quoted += fmt::format("\\{:03o}", static_cast<unsigned char>(character));
    else if (character == '"' || character == '\\' || (character == '?' && quoted.back() == '?'))
      quoted += {'\\', character};
    else
      quoted += character;
  }
  return quoted + '"';
}

std::string swizzle_text(const Swizzle& swizzle, unsigned source_lanes) {
  if (!swizzle.spelling.empty()) return swizzle.spelling;
  if (source_lanes == 3 && swizzle.lanes.back() == 3) return swizzle.lanes[0] == 2 ? "hi" : "odd";
  const bool uses_letters = source_lanes <= 4 && swizzle.lanes.size() <= 4;
  std::string text = uses_letters ? "" : "s";
  for (const unsigned lane : swizzle.lanes)
    text += (uses_letters ? "xyzw" : "0123456789abcdef")[lane];
  return text;
}

Precedence precedence_of(BinaryOp op) {
  using enum Precedence;
  constexpr Precedence table[] = {sum,      sum,         product,    product,  product,
                                  bit_and,  bit_or,      bit_xor,    shift,    shift,
                                  relation, relation,    relation,   relation, equality,
                                  equality, logical_and, logical_or, comma};
  return table[static_cast<unsigned>(op)];
}

bool is_postfix(UnaryOp op) { return op >= UnaryOp::post_increment; }

bool is_unary(const Node& node, UnaryOp op) {
  return node.is<Unary>() && node.as<Unary>().op == op;
}

Precedence precedence_of(const Node& node) {
  switch (node.kind()) {
    case Kind::binary: return precedence_of(node.as<Binary>().op);
    case Kind::assign: return Precedence::assignment;
    case Kind::conditional: return Precedence::conditional;
    case Kind::unary:
      return is_postfix(node.as<Unary>().op) ? Precedence::postfix : Precedence::prefix;
    case Kind::cast:
    case Kind::zero_init:
    case Kind::vector_literal:
    case Kind::type_query: return Precedence::prefix;
    default: return Precedence::postfix;
  }
}

/// Whether an operand needs no parentheses by the grammar, but readers and compilers expect them.
bool reads_badly(BinaryOp outer, const Node& operand, bool is_left) {
  const Precedence around = precedence_of(outer);
  const bool is_bitwise = around >= Precedence::bit_or && around <= Precedence::bit_and;
  if (is_unary(operand, UnaryOp::logical_not))
    return is_left && (is_comparison(outer) || is_bitwise);
  if (!operand.is<Binary>()) return false;
  const BinaryOp inner = operand.as<Binary>().op;
  if (is_comparison(outer)) return is_comparison(inner);
  if (outer == BinaryOp::logical_or) return inner == BinaryOp::logical_and;
  return (is_bitwise || is_shift(outer)) && inner != outer;
}

}  // namespace

std::string literal_text(Scalar scalar, std::uint64_t bits) {
  const auto value = static_cast<std::int64_t>(bits);
  const auto digits = [&] {
    return bits > 0xffffff ? fmt::format("{:#x}", bits) : std::to_string(bits);
  };
  switch (scalar) {
    case Scalar::boolean: return bits ? "true" : "false";
    case Scalar::i32:
      return value == std::numeric_limits<std::int32_t>::min() ? "INT_MIN" : std::to_string(value);
    case Scalar::i64:
      if (value == std::numeric_limits<std::int64_t>::min()) return "LONG_MIN";
      return (value < 0 ? std::to_string(value) : digits()) + 'L';
    case Scalar::u32: return digits() + 'u';
    case Scalar::u64: return digits() + "UL";
    case Scalar::f16: return float_literal(static_cast<float>(half_value(bits)), "h", "(half)");
    case Scalar::f32:
      return float_literal(std::bit_cast<float>(static_cast<std::uint32_t>(bits)), "f", "");
    case Scalar::f64: return float_literal(std::bit_cast<double>(bits), "", "(double)");
    default: return fmt::format("({}){}", name_of(scalar), value);
  }
}

void Printing::expression(const Node& written, Precedence at_least) {
  const Node& node = strip_implicit(written);
  const bool needs_parentheses = precedence_of(node) < at_least;
  if (needs_parentheses) text_ += '(';
  operation(node);
  if (needs_parentheses) text_ += ')';
}

void Printing::binary(const Node& node) {
  const BinaryOp op = node.as<Binary>().op;
  const auto operand = [&](bool is_left) {
    const Node& side = strip_implicit(node.child(is_left ? 0 : 1));
    const auto tighter = static_cast<Precedence>(static_cast<int>(precedence_of(op)) + !is_left);
    expression(side, reads_badly(op, side, is_left) ? Precedence::postfix : tighter);
  };
  operand(true);
  if (op != BinaryOp::comma) text_ += ' ';
  text_ += spelling(op);
  text_ += ' ';
  operand(false);
}

void Printing::cast(const Node& node) {
  text_ += '(' + declarator(unqualified(node.type), "") + ')';
  const Node& operand = node.child(0);
  if (!node.type.is_vector()) return expression(operand, Precedence::prefix);
  // To Clang, `(int4)b` is -1 where a bool is true, and `(int4)(b)` is 1.
  if (!operand.type.is_scalar() || operand.type.scalar != Scalar::boolean) return arguments(node);
  if (precedence_of(strip_implicit(operand)) < Precedence::prefix) text_ += "(bool)";
  expression(operand, Precedence::prefix);
}

void Printing::arguments(const Node& node) {
  text_ += '(';
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    if (i) text_ += ", ";
    // A builtin may be a macro, to which braces do not hold an argument together.
    const bool has_braces = node.is<BuiltinCall>() && contains(node.child(i), [](const Node& part) {
                              return part.is<CompoundLiteral>();
                            });
    if (has_braces) text_ += '(';
    expression(node.child(i), Precedence::assignment);
    if (has_braces) text_ += ')';
  }
  text_ += ')';
}

// `{}` is not C99, and `{0}` does not fit a first member that is a vector.
void Printing::zero(const Type& type) {
  const Node* record = type.is_record() ? find(type.record) : nullptr;
  if (type.is_vector()) {
    text_ += '(' + type_name(type) + ")(0)";
  } else if (!type.is_aggregate()) {
    text_ += '0';
  } else {
    text_ += '{';
    if (type.is_array() && type.length) zero(*type.element);
    if (record && !record->children.empty()) zero(record->child(0).type);
    text_ += '}';
  }
}

void Printing::initializer_list(const Node& node) {
  const auto& list = node.as<InitList>();
  const Node* record = node.type.is_record() ? find(node.type.record) : nullptr;
  const auto is_gap = [](const NodePtr& part) { return part->is<ZeroInit>(); };
  if (std::all_of(node.children.begin(), node.children.end(), is_gap)) return zero(node.type);
  text_ += '{';
  ++indent_;
  bool is_first = true;
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    if (list.designated && is_gap(node.children[i])) continue;
    if (!std::exchange(is_first, false)) {
      text_ += ',';
      text_.size() - text_.rfind('\n') > initializer_width ? new_line() : text_.push_back(' ');
    }
    if (record && i < record->children.size()) {
      const NodeId field =
          list.union_field != NodeId::none ? list.union_field : record->child(i).id;
      if (list.designated || field != record->child(i).id) text_ += '.' + name(field) + " = ";
    } else if (list.designated && i && is_gap(node.children[i - 1])) {
      text_ += fmt::format("[{}] = ", i);
    }
    expression(node.child(i), Precedence::assignment);
  }
  --indent_;
  text_ += '}';
}

void Printing::operation(const Node& node) {
  switch (node.kind()) {
    case Kind::literal: {
      const auto& [bits, spelling] = node.as<Literal>();
      const std::string text = spelling.empty() ? literal_text(node.type.scalar, bits) : spelling;
      if (text.starts_with('-') && text_.ends_with('-')) text_ += ' ';
      text_ += text;
      return;
    }
    case Kind::string_literal: text_ += string_literal(node.as<StringLiteral>().text); return;
    case Kind::variable_ref: text_ += name(node.as<VariableRef>().variable); return;
    case Kind::enumerator_ref: {
      const auto& [enumerator, bits] = node.as<EnumeratorRef>();
      text_ += find(enumerator) ? name(enumerator) : literal_text(node.type.scalar, bits);
      return;
    }
    case Kind::cast: return cast(node);
    case Kind::unary: {
      const UnaryOp op = node.as<Unary>().op;
      if (is_postfix(op)) expression(node.child(0), Precedence::postfix);
      const char first = spelling(op).front();
      if (!is_postfix(op) && (first == '+' || first == '-') && text_.ends_with(first)) text_ += ' ';
      text_ += spelling(op);
      if (!is_postfix(op)) expression(node.child(0), Precedence::prefix);
      return;
    }
    case Kind::binary: return binary(node);
    case Kind::assign: {
      const auto& op = node.as<Assign>().op;
      expression(node.child(0), Precedence::prefix);
      text_ += fmt::format(" {}= ", op ? spelling(*op) : "");
      return expression(node.child(1), Precedence::assignment);
    }
    case Kind::conditional: {
      const auto* test = strip_implicit(node.child(0)).get_if<Binary>();
      const bool is_truth = test && (is_comparison(test->op) || is_logical(test->op));
      expression(node.child(0), is_truth ? Precedence::logical_or : Precedence::prefix);
      text_ += " ? ";
      expression(node.child(1), Precedence::logical_or);
      text_ += " : ";
      return expression(node.child(2), Precedence::conditional);
    }
    case Kind::index:
      expression(node.child(0), Precedence::postfix);
      text_ += '[';
      expression(node.child(1), Precedence::assignment);
      text_ += ']';
      return;
    case Kind::member: {
      const Node* record = &node.child(0);
      while (record->is<Member>() && name(record->as<Member>().field).empty())
        record = &record->child(0);
      const bool is_arrow = is_unary(*record, UnaryOp::dereference);
      expression(is_arrow ? record->child(0) : *record, Precedence::postfix);
      text_ += (is_arrow ? "->" : ".") + name(node.as<Member>().field);
      return;
    }
    case Kind::swizzle:
      expression(node.child(0), Precedence::postfix);
      text_ += '.' + swizzle_text(node.as<Swizzle>(), node.child(0).type.lanes);
      return;
    case Kind::vector_literal:
      text_ += '(' + declarator(unqualified(node.type), "") + ')';
      return arguments(node);
    case Kind::init_list: return initializer_list(node);
    case Kind::zero_init: return zero(node.type);
    case Kind::compound_literal: {
      const bool has_braces = node.type.is_aggregate();
      text_ += '(' + declarator(node.type, "") + (has_braces ? ")" : "){");
      expression(node.child(0), Precedence::assignment);
      if (!has_braces) text_ += '}';
      return;
    }
    case Kind::call: {
      const NodeId callee = node.as<Call>().function;
      if (find(callee) && declared_.insert(callee).second) {
        const std::string prototype = signature(*find(callee));
        needed_first_ += prototype + ";\n";
      }
      text_ += name(callee);
      return arguments(node);
    }
    case Kind::builtin_call: text_ += node.as<BuiltinCall>().name; return arguments(node);
    case Kind::type_query: {
      constexpr std::string_view keywords[] = {"sizeof", "__alignof__", "vec_step"};
      const auto& [what, operand] = node.as<TypeQuery>();
      text_ += fmt::format("{}({})", keywords[static_cast<int>(what)], declarator(operand, ""));
      return;
    }
    case Kind::statement_expression:
      text_ += '(';
      block(node.child(0));
      text_ += ')';
      return;
    case Kind::unsupported: text_ += "/* " + node.as<Unsupported>().what + " */"; return;
    default: return;  // An Empty part of a For.
  }
}

}  // namespace cldelta::lang

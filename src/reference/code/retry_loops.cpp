#include "reference/code/retry_loops.h"

#include <algorithm>
#include <unordered_map>

#include "lang/builtin_calls.h"

namespace cldelta::reference {
namespace {

/// What is known of a value in one round of the loop.
struct Symbol {
  enum class Kind : std::uint8_t {
    invariant,  ///< The same in every round.
    varying,
    update,    ///< The varying value `identity`, `op` the invariant `operand`.
    relation,  ///< True where `op`, which is min or max, would leave `identity` as it is.
    returned,  ///< The old value from the exchange.
    success,   ///< True if the exchange succeeded.
  };
  Kind kind = Kind::varying;
  lang::NodeId identity{};  ///< Values of one kind and identity have the same bits.
  AtomicOp op{};
  lang::Scalar type{};
  lang::NodeId operand{};
  lang::NodeId operand_identity{};
  bool is_negated = false;  ///< Of a success.
};
using SymbolKind = Symbol::Kind;

bool is_exchange(const lang::Node& node) {
  return is_call_of(node, lang::Operation::atomic_cmpxchg) ||
         is_call_of(node, lang::Operation::atomic_compare_exchange_strong) ||
         is_call_of(node, lang::Operation::atomic_compare_exchange_weak);
}

/// The private variable that an l-value is, or is a member of; else none.
lang::NodeId variable_of(const lang::Node& lvalue) {
  if (lvalue.is<lang::Member>()) return variable_of(lvalue.child(0));
  const auto* named = lvalue.get_if<lang::VariableRef>();
  return named && lvalue.type.space == lang::AddressSpace::private_ ? named->variable
                                                                    : lang::NodeId::none;
}

/// The l-value in `&x`, under any casts; else null.
const lang::Node* addressed_by(const lang::Node& pointer) {
  if (pointer.is<lang::Cast>()) return addressed_by(pointer.child(0));
  const auto* unary = pointer.get_if<lang::Unary>();
  return unary && unary->op == lang::UnaryOp::address_of ? &pointer.child(0) : nullptr;
}

std::optional<AtomicOp> update_by(lang::BinaryOp op) {
  switch (op) {
    case lang::BinaryOp::add: return AtomicOp::add;
    case lang::BinaryOp::subtract: return AtomicOp::subtract;
    case lang::BinaryOp::multiply: return AtomicOp::multiply;
    case lang::BinaryOp::bit_and: return AtomicOp::bit_and;
    case lang::BinaryOp::bit_or: return AtomicOp::bit_or;
    case lang::BinaryOp::bit_xor: return AtomicOp::bit_xor;
    default: return std::nullopt;
  }
}

AtomicOp other_extreme(AtomicOp op) { return op == AtomicOp::min ? AtomicOp::max : AtomicOp::min; }

Symbol negation_of(Symbol truth) {
  truth.is_negated = !truth.is_negated;
  truth.op = other_extreme(truth.op);
  return truth;
}

/// Follows one round of a loop with symbols in place of values.
class RoundFollower {
 public:
  explicit RoundFollower(const lang::Node& loop) : found_{.loop = loop.id} {
    for (std::size_t i = loop.is<lang::For>(); i < loop.children.size(); ++i)
      walk(loop.child(i), [&](const lang::Node& node) {
        const lang::Node* changed = node.is<lang::Assign>() ? &node.child(0)
                                    : is_exchange(node)     ? addressed_by(node.child(1))
                                                            : nullptr;
        if (changed) variables_[variable_of(*changed)] = {.identity = variable_of(*changed)};
      });
    const lang::Node& condition = loop.child(loop.is<lang::While>() ? 0 : 1);
    if (loop.is<lang::DoWhile>()) follow(loop.child(0));
    if (!condition.is<lang::Empty>()) leave_if(condition, false);
    if (!loop.is<lang::DoWhile>()) follow(*loop.children.back());
    if (loop.is<lang::For>()) follow(loop.child(2));
  }

  std::optional<RetryLoop> result() const {
    return fits_ && leaves_on_success_ ? std::optional(found_) : std::nullopt;
  }

 private:
  Symbol unknown(const lang::Node& node) const { return {.identity = node.id}; }
  Symbol reject(const lang::Node& node) {
    fits_ = false;
    return unknown(node);
  }

  void follow(const lang::Node& statement) {
    if (statement.is<lang::Block>()) {
      for (const lang::NodePtr& child : statement.children) follow(*child);
    } else if (statement.is<lang::Variable>()) {
      variables_[statement.id] =
          statement.children.empty() ? unknown(statement) : value_of(statement.child(0));
    } else if (statement.is<lang::If>() && statement.children.size() == 2 &&
               statement.child(1).children.size() == 1) {
      const lang::Node& only = statement.child(1).child(0);
      if (!only.is<lang::Break>() && !only.is<lang::Return>()) reject(only);
      leave_if(statement.child(0), true);
      for (const lang::NodePtr& result : only.children) value_of(*result);
    } else if (is_expression(statement)) {
      value_of(statement);
    } else if (!statement.is<lang::Empty>()) {
      reject(statement);
    }
  }

  void leave_if(const lang::Node& condition, bool truth) {
    const auto* binary = condition.get_if<lang::Binary>();
    if (binary &&
        binary->op == (truth ? lang::BinaryOp::logical_or : lang::BinaryOp::logical_and)) {
      leave_if(condition.child(0), truth);
      return leave_if(condition.child(1), truth);
    }
    if (const auto* literal = condition.get_if<lang::Literal>();
        literal && (literal->bits != 0) != truth)
      return;
    const Symbol leaves = truth ? value_of(condition) : negation_of(value_of(condition));
    if (leaves.kind == SymbolKind::success && !leaves.is_negated)
      leaves_on_success_ = true;
    else if (leaves.kind == SymbolKind::relation && !guard_ &&
             found_.exchange == lang::NodeId::none)
      guard_ = leaves;
    else
      reject(condition);
  }

  Symbol contents_of(const lang::Node& lvalue) {
    const lang::NodeId variable = variable_of(lvalue);
    if (const auto known = variables_.find(variable);
        variable != lang::NodeId::none && known != variables_.end())
      return is_whole(lvalue) ? known->second : unknown(lvalue);
    if (variable != lang::NodeId::none)
      return {SymbolKind::invariant, lvalue.is<lang::Member>() ? lvalue.id : variable};
    const bool is_fixed = are_invariant(lvalue);
    return is_fixed && !lvalue.type.is_volatile &&
                   lvalue.type.space != lang::AddressSpace::private_ &&
                   lvalue.type.space != lang::AddressSpace::generic
               ? Symbol{SymbolKind::invariant, lvalue.id}
               : unknown(lvalue);
  }

  /// The members of a variable share one symbol, which is right for a union of equal scalars. For
  /// any other, the machine finds that the exchange does not store what the symbols say.
  static bool is_whole(const lang::Node& lvalue) {
    return !lvalue.is<lang::Member>() || lvalue.child(0).is<lang::VariableRef>();
  }

  bool are_invariant(const lang::Node& node) {
    bool all = true;
    for (const lang::NodePtr& child : node.children)
      all &= value_of(*child).kind == SymbolKind::invariant;
    return all;
  }

  Symbol joined(const lang::Node& node, SymbolKind kind, std::optional<AtomicOp> op,
                const Symbol& left, const Symbol& right) {
    if (left.kind == SymbolKind::invariant && right.kind == SymbolKind::invariant)
      return {SymbolKind::invariant, node.id};
    const bool is_swapped = left.kind == SymbolKind::invariant;
    const Symbol& old = is_swapped ? right : left;
    const Symbol& operand = is_swapped ? left : right;
    const lang::Node& operand_node = node.child(is_swapped ? 0 : 1);
    if (!op || old.kind != SymbolKind::varying || operand.kind != SymbolKind::invariant ||
        !operand_node.type.is_scalar() || !same_type(node.child(0).type, node.child(1).type) ||
        (is_swapped && (op == AtomicOp::subtract || node.is<lang::Assign>())))
      return unknown(node);
    return {kind,
            old.identity,
            is_swapped && kind == SymbolKind::relation ? other_extreme(*op) : *op,
            operand_node.type.scalar,
            operand_node.id,
            operand.identity};
  }

  Symbol binary(const lang::Node& node, lang::BinaryOp op) {
    using enum lang::BinaryOp;
    if (is_logical(op) && contains(node, is_exchange)) return reject(node);
    const Symbol left = value_of(node.child(0));
    const Symbol right = value_of(node.child(1));
    if (op == comma) return right;
    if (op == equal || op == not_equal) {
      const auto is_expected = [&](const Symbol& value) {
        return value.kind == SymbolKind::varying && value.identity == expected_;
      };
      // Floats would not do: a NaN is unequal to itself, and the two zeros are equal.
      if (node.child(0).type.is_integral() &&
          ((left.kind == SymbolKind::returned && is_expected(right)) ||
           (right.kind == SymbolKind::returned && is_expected(left))))
        return {.kind = SymbolKind::success, .is_negated = op == not_equal};
      const auto* literal = strip_implicit(node.child(1)).get_if<lang::Literal>();
      if (left.kind == SymbolKind::success && literal && literal->bits == 0)
        return op == equal ? negation_of(left) : left;
    } else if (is_comparison(op)) {
      return joined(node, SymbolKind::relation,
                    op == less || op == less_equal ? AtomicOp::min : AtomicOp::max, left, right);
    }
    return joined(node, SymbolKind::update, update_by(op), left, right);
  }

  Symbol conditional(const lang::Node& node) {
    if (contains(node, [](const lang::Node& part) {
          return part.is<lang::Assign>() || is_exchange(part);
        }))
      return reject(node);
    Symbol choice = value_of(node.child(0));
    Symbol kept = value_of(node.child(1));
    Symbol taken = value_of(node.child(2));
    if (choice.kind == SymbolKind::invariant && kept.kind == SymbolKind::invariant &&
        taken.kind == SymbolKind::invariant)
      return {SymbolKind::invariant, node.id};
    if (kept.kind == SymbolKind::invariant) {
      std::swap(kept, taken);
      choice = negation_of(choice);
    }
    if (choice.kind != SymbolKind::relation || kept.kind != SymbolKind::varying ||
        kept.identity != choice.identity || taken.kind != SymbolKind::invariant ||
        taken.identity != choice.operand_identity)
      return unknown(node);
    choice.kind = SymbolKind::update;
    return choice;
  }

  Symbol exchange(const lang::Node& node) {
    const bool returns_old = is_call_of(node, lang::Operation::atomic_cmpxchg);
    const lang::Node* expected_object = returns_old ? nullptr : addressed_by(node.child(1));
    if (found_.exchange != lang::NodeId::none || (!returns_old && !expected_object) ||
        value_of(node.child(0)).kind != SymbolKind::invariant)
      return reject(node);
    const Symbol expected = returns_old ? value_of(node.child(1)) : contents_of(*expected_object);
    Symbol update = value_of(node.child(2));
    if (guard_ && update.kind == SymbolKind::invariant &&
        update.identity == guard_->operand_identity) {
      update = *guard_;
      update.kind = SymbolKind::update;
    }
    if (expected.kind != SymbolKind::varying || update.kind != SymbolKind::update ||
        update.identity != expected.identity ||
        byte_size(update.type) != byte_size(node.child(2).type.scalar) ||
        (guard_ && (guard_->op != update.op || guard_->identity != update.identity ||
                    guard_->operand_identity != update.operand_identity)))
      return reject(node);
    found_ = {found_.loop, node.id, update.op, update.type, update.operand, guard_.has_value()};
    expected_ = expected.identity;
    if (returns_old) return {.kind = SymbolKind::returned};
    variables_[variable_of(*expected_object)] = unknown(node);
    return {.kind = SymbolKind::success};
  }

  Symbol builtin(const lang::Node& node) {
    using enum lang::Operation;
    const lang::Builtin* called = lang::builtin_of(node);
    if (!called) return reject(node);
    if (is_exchange(node)) return exchange(node);
    switch (called->operation) {
      case as: return value_of(node.child(0));
      case min:
      case fmin:
      case max:
      case fmax: {
        const Symbol left = value_of(node.child(0));
        return joined(
            node, SymbolKind::update,
            called->operation == min || called->operation == fmin ? AtomicOp::min : AtomicOp::max,
            left, value_of(node.child(1)));
      }
      case atomic_load: are_invariant(node); return unknown(node);
      default:
        if (!called->is_pure) return reject(node);
        return are_invariant(node) ? Symbol{SymbolKind::invariant, node.id} : unknown(node);
    }
  }

  Symbol value_of(const lang::Node& node) {
    switch (node.kind()) {
      case lang::Kind::load: return contents_of(node.child(0));
      case lang::Kind::binary: return binary(node, node.as<lang::Binary>().op);
      case lang::Kind::conditional: return conditional(node);
      case lang::Kind::builtin_call: return builtin(node);
      case lang::Kind::call:
      case lang::Kind::statement_expression: return reject(node);
      case lang::Kind::assign: {
        const lang::Node& target = node.child(0);
        if (variable_of(target) == lang::NodeId::none || !is_whole(target)) return reject(node);
        Symbol value = value_of(node.child(1));
        if (const auto op = node.as<lang::Assign>().op)
          value = joined(node, SymbolKind::update, update_by(*op), contents_of(target), value);
        return variables_[variable_of(target)] = value;
      }
      case lang::Kind::cast: {
        const lang::Type& from = node.child(0).type;
        const Symbol value = value_of(node.child(0));
        if (node.type.is_integral() && from.is_integral() &&
            (value.kind == SymbolKind::success ||
             byte_size(from.scalar) == byte_size(node.type.scalar)))
          return value;
        return value.kind == SymbolKind::invariant ? Symbol{SymbolKind::invariant, node.id}
                                                   : unknown(node);
      }
      case lang::Kind::unary: {
        const lang::UnaryOp op = node.as<lang::Unary>().op;
        if (is_increment(op)) return reject(node);
        if (op != lang::UnaryOp::logical_not) break;
        const Symbol value = value_of(node.child(0));
        if (value.kind == SymbolKind::success || value.kind == SymbolKind::relation)
          return negation_of(value);
        return value.kind == SymbolKind::invariant ? Symbol{SymbolKind::invariant, node.id}
                                                   : unknown(node);
      }
      default: break;
    }
    if (variables_.contains(referent_variable(node))) return unknown(node);
    return are_invariant(node) ? Symbol{SymbolKind::invariant, node.id} : unknown(node);
  }

  static lang::NodeId referent_variable(const lang::Node& node) {
    const auto* named = node.get_if<lang::VariableRef>();
    return named ? named->variable : node.id;
  }

  RetryLoop found_;
  bool fits_ = true;
  bool leaves_on_success_ = false;
  lang::NodeId expected_{};
  std::optional<Symbol> guard_;
  std::unordered_map<lang::NodeId, Symbol> variables_;  ///< Those that the loop changes.
};

}  // namespace

std::optional<RetryLoop> as_retry_loop(const lang::Node& loop) {
  // Looking only into innermost loops keeps a deep nest from costing its depth times its size.
  bool has_exchange = false;
  for (const lang::NodePtr& part : loop.children)
    if (contains(*part, [&](const lang::Node& node) {
          has_exchange |= node.is<lang::BuiltinCall>() && is_exchange(node);
          return is_loop(node);
        }))
      return std::nullopt;
  return has_exchange ? RoundFollower(loop).result() : std::nullopt;
}

}  // namespace cldelta::reference

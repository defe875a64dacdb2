#include "reference/code/analysis.h"

#include <algorithm>
#include <unordered_map>

#include "lang/builtin_calls.h"

namespace cldelta::reference {
namespace {

/// The variable that an l-value is, or is lanes of; none for anything reached through memory.
lang::NodeId named_variable(const lang::Node& lvalue) {
  if (lvalue.is<lang::Swizzle>()) return named_variable(lvalue.child(0));
  const auto* reference = lvalue.get_if<lang::VariableRef>();
  const bool fits_registers =
      !lvalue.type.is_aggregate() && lvalue.type.space == lang::AddressSpace::private_;
  return reference && fits_registers ? reference->variable : lang::NodeId::none;
}

bool has_unordered_operands(const lang::Node& node) {
  if (const auto* binary = node.get_if<lang::Binary>())
    return binary->op != lang::BinaryOp::comma &&
           (!is_logical(binary->op) || node.type.is_vector());
  if (node.is<lang::Conditional>()) return node.child(0).type.is_vector();
  return node.is<lang::Assign>() || node.is<lang::Index>() || node.is<lang::Call>() ||
         node.is<lang::BuiltinCall>() || node.is<lang::VectorLiteral>() ||
         node.is<lang::InitList>();
}

/// What evaluating an expression may do.
struct Effects {
  std::vector<lang::NodeId> used;  ///< Variables in registers, read or written.
  std::vector<lang::NodeId> written;
  bool uses_memory = false;
  bool writes_memory = false;
  bool assigns_memory = false;  ///< Outside any call.

  void add(const Effects& other) {
    used.insert(used.end(), other.used.begin(), other.used.end());
    written.insert(written.end(), other.written.begin(), other.written.end());
    uses_memory |= other.uses_memory;
    writes_memory |= other.writes_memory;
    assigns_memory |= other.assigns_memory;
  }
};

class EffectFinder {
 public:
  explicit EffectFinder(Analysis& analysis) : analysis_(analysis) {}

  Effects visit(const lang::Node& node, bool inside_expression) {
    inside_expression |= is_expression(node);
    const auto* assign = node.get_if<lang::Assign>();
    Effects all;
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      Effects operand = visit(node.child(i), inside_expression);
      if (!inside_expression) continue;
      if (i == 0) {
        all = std::move(operand);
        if (assign && assign->op) all.add(access(node.child(0), false));
        continue;
      }
      if (has_unordered_operands(node)) {
        check_order(node, all, operand);
        check_order(node, operand, all);
      }
      all.add(operand);
    }
    if (assign) {
      Effects earlier = all;
      earlier.writes_memory = all.assigns_memory;
      check_order(node, earlier, access(node.child(0), true));
    }
    all.add(own_effects(node));
    return all;
  }

 private:
  Effects access(const lang::Node& lvalue, bool writes) const {
    const lang::NodeId variable = named_variable(lvalue);
    if (variable == lang::NodeId::none || addressed_.contains(variable))
      return {.uses_memory = true, .writes_memory = writes, .assigns_memory = writes};
    Effects effects{.used = {variable}};
    if (writes) effects.written = {variable};
    return effects;
  }

  Effects own_effects(const lang::Node& node) const {
    const auto* unary = node.get_if<lang::Unary>();
    if (node.is<lang::Load>()) return access(node.child(0), false);
    if (node.is<lang::Assign>() || (unary && is_increment(unary->op)))
      return access(node.child(0), true);
    bool calls_out = node.is<lang::Call>();
    if (const auto* call = node.get_if<lang::BuiltinCall>()) {
      const lang::Builtin* builtin = lang::find_builtin(call->name);
      calls_out = builtin && !builtin->is_pure;
    }
    return {.uses_memory = calls_out, .writes_memory = calls_out};
  }

  void check_order(const lang::Node& node, const Effects& writer, const Effects& user) {
    if (writer.writes_memory && user.uses_memory) analysis_.order_checked.insert(node.id);
    for (const lang::NodeId variable : writer.written) {
      if (std::find(user.used.begin(), user.used.end(), variable) == user.used.end()) continue;
      analysis_.in_memory.insert(variable);
      analysis_.order_checked.insert(node.id);
    }
  }

  Analysis& analysis_;
  const std::unordered_set<lang::NodeId> addressed_ = analysis_.in_memory;
};

bool holds_bytes(const lang::Type& type) {
  return type.is_integral() && type.scalar != lang::Scalar::boolean && byte_size(type.scalar) == 1;
}

/// Any object may be copied as characters, whether or not it has a value (C99 6.2.6.1).
void find_byte_copies(const lang::Node& function, Analysis& analysis) {
  const auto note_copy = [&](const lang::Node* source, lang::NodeId into) {
    while (source->is<lang::Cast>() && holds_bytes(source->type)) source = &source->child(0);
    const auto is_destination = [&](const lang::NodePtr& parameter) {
      return parameter->id == into;
    };
    if (!holds_bytes(source->type) ||
        std::any_of(function.children.begin(), function.children.end(), is_destination))
      return;
    if (source->is<lang::Load>()) {
      const lang::NodeId from = named_variable(source->child(0));
      if (from != lang::NodeId::none && !analysis.in_memory.contains(from) &&
          !analysis.copied_into.contains(from))
        return;
    } else if (!lang::is_call_of(*source, lang::Operation::vload)) {
      return;
    }
    analysis.byte_copies.insert(source->id);
    analysis.copied_into.insert(into);
  };
  const auto note_statement = [&](const lang::Node& statement) {
    const auto* assign = statement.get_if<lang::Assign>();
    if (assign && !assign->op)
      note_copy(&statement.child(1), named_variable(statement.child(0)));
    else if (statement.is<lang::Variable>() && !statement.children.empty())
      note_copy(&statement.child(0), statement.id);
    else if (lang::is_call_of(statement, lang::Operation::vstore))
      note_copy(&statement.child(0), lang::NodeId::none);
  };
  walk(function, [&](const lang::Node& node) {
    if (node.is<lang::For>()) note_statement(node.child(2));
    if (node.is<lang::Block>())
      for (const lang::NodePtr& statement : node.children) note_statement(*statement);
  });
}

}  // namespace

Analysis analyze(const lang::Node& function) {
  Analysis analysis;
  walk(function, [&](const lang::Node& node) {
    const auto* unary = node.get_if<lang::Unary>();
    if ((unary && unary->op == lang::UnaryOp::address_of) ||
        (node.is<lang::Index>() && node.child(0).type.is_vector()))
      analysis.in_memory.insert(named_variable(node.child(0)));
    analysis.has_labels |= node.is<lang::Label>() || node.is<lang::CaseLabel>();
    if (is_loop(node))
      if (const auto retry = as_retry_loop(node)) analysis.retry_loops.push_back(*retry);
  });
  find_byte_copies(function, analysis);
  EffectFinder(analysis).visit(function, false);
  return analysis;
}

bool mentions_itself(const lang::Node& variable) {
  return contains(variable, [&](const lang::Node& node) {
    const auto* reference = node.get_if<lang::VariableRef>();
    return reference && reference->variable == variable.id;
  });
}

bool is_collective(const lang::Node& node) {
  const lang::Builtin* builtin = lang::builtin_of(node);
  return builtin && builtin->party != lang::Party::work_item;
}

// A chain of calls may be longer than the stack allows.
std::unordered_set<lang::NodeId> pausing_functions(const lang::Program& program) {
  std::unordered_map<lang::NodeId, std::vector<lang::NodeId>> callers;
  std::vector<lang::NodeId> open;
  for (const lang::NodePtr& declaration : program.declarations)
    walk(*declaration, [&](const lang::Node& node) {
      if (const auto* call = node.get_if<lang::Call>())
        callers[call->function].push_back(declaration->id);
      if (is_collective(node)) open.push_back(declaration->id);
    });
  std::unordered_set<lang::NodeId> pausing;
  while (!open.empty()) {
    const lang::NodeId function = open.back();
    open.pop_back();
    if (pausing.insert(function).second)
      open.insert(open.end(), callers[function].begin(), callers[function].end());
  }
  return pausing;
}

}  // namespace cldelta::reference

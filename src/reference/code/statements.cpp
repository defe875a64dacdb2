#include <algorithm>

#include "reference/code/compiler.h"

namespace cldelta::reference {
namespace {

void find_case_labels(const lang::Node& node, std::vector<const lang::Node*>& labels) {
  if (node.is<lang::CaseLabel>()) labels.push_back(&node);
  if (node.is<lang::Switch>() || is_expression(node)) return;
  for (const lang::NodePtr& child : node.children) find_case_labels(*child, labels);
}

}  // namespace

void Compiler::statement(const Node& node) {
  const Register first_temporary = next_temporary_;
  if (node.is<lang::Label>() || node.is<lang::CaseLabel>()) bind(label_of(node));
  if (!is_expression(node)) observe(node, {});
  switch (node.kind()) {
    case lang::Kind::block: block(node); break;
    case lang::Kind::if_: if_statement(node); break;
    case lang::Kind::for_:
    case lang::Kind::while_:
    case lang::Kind::do_while: loop(node); break;
    case lang::Kind::switch_: switch_statement(node); break;
    case lang::Kind::goto_: jump_across_scopes(index_.at(node.as<lang::Goto>().label), node); break;
    case lang::Kind::break_:
    case lang::Kind::continue_: {
      const JumpTarget target =
          (node.is<lang::Break>() ? break_targets_ : continue_targets_).back();
      leave_scopes(target.scope_depth);
      jump(target.label, node);
      break;
    }
    case lang::Kind::return_: return_statement(node); break;
    case lang::Kind::variable: declaration(node); break;
    case lang::Kind::pragma: apply_pragma(node); break;
    default:
      if (is_expression(node)) value(node, false);
  }
  next_temporary_ = first_temporary;
  last_can_retarget_ = false;
}

void Compiler::block(const Node& node, const Place* result) {
  const FloatRules outer_rules = rules_;
  open_scope(node);
  for (const lang::NodePtr& child : node.children) {
    if (result && child == node.children.back())
      store(*result, value(*child), *child, true);
    else
      statement(*child);
  }
  close_scope();
  rules_ = outer_rules;
}

void Compiler::declaration(const Node& variable) {
  if (variable.type.space != lang::AddressSpace::private_ || variable.children.empty()) return;
  if (!is_checked_restrict(variable)) {
    initialize(variable_place(variable), variable.child(0));
    return;
  }
  const Register pointer = compute({.op = Op::move, .a = value(variable.child(0))[0]}, variable);
  emit({.op = Op::begin_restrict, .out = pointer}, variable);
  store(variable_place(variable), {pointer}, variable, true);
}

void Compiler::if_statement(const Node& node) {
  const Label otherwise = new_label();
  branch(node.child(0), false, otherwise);
  statement(node.child(1));
  if (node.children.size() == 2) {
    bind(otherwise);
    return;
  }
  const Label end = new_label();
  jump(end, node);
  bind(otherwise);
  statement(node.child(2));
  bind(end);
}

void Compiler::loop(const Node& node) {
  const bool is_for = node.is<lang::For>();
  const bool tests_first = !node.is<lang::DoWhile>();
  const Node& body = tests_first ? *node.children.back() : node.child(0);
  const Node& condition = node.child(node.is<lang::While>() ? 0 : 1);
  const Label top = new_label();
  const Label next = new_label();
  const Label test = new_label();
  const Label end = new_label();

  open_scope(node);
  if (is_for) statement(node.child(0));
  const bool is_counted = may_pause(node);
  if (is_counted) {
    loop_counters_.push_back(fixed(1));
    move({loop_counters_.back()}, {constant(0)}, node);
  }
  break_targets_.push_back({end, scopes_.size()});
  continue_targets_.push_back({next, scopes_.size()});

  if (tests_first) jump(test, node);
  bind(top);
  statement(body);
  bind(next);
  if (is_for) statement(node.child(2));
  if (is_counted) {
    const Register counter = loop_counters_.back();
    move({counter},
         {lane_operation(lang::BinaryOp::add, lang::Scalar::u64, counter, lang::Scalar::u64,
                         constant(1), node)},
         node);
  }
  bind(test);
  if (condition.is<lang::Empty>())
    jump(top, node);
  else
    branch(condition, true, top);
  bind(end);

  continue_targets_.pop_back();
  break_targets_.pop_back();
  if (is_counted) loop_counters_.pop_back();
  close_scope();
}

void Compiler::switch_statement(const Node& node) {
  const Register selector = value(node.child(0))[0];
  const std::uint32_t table_index = code_.switches.size();
  code_.switches.emplace_back();
  emit({.op = Op::dispatch, .type = node.child(0).type.scalar, .a = selector, .extra = table_index},
       node);

  // Each case leads to a stub that starts the lives of the variables around its label.
  const Label end = new_label();
  SwitchTable table{.otherwise = static_cast<std::uint32_t>(code_.instructions.size())};
  jump(end, node);
  std::vector<const Node*> labels;
  find_case_labels(node.child(1), labels);
  for (const Node* label : labels) {
    const std::uint32_t stub = code_.instructions.size();
    if (const auto case_value = label->as<lang::CaseLabel>().value)
      table.cases.emplace_back(*case_value, stub);
    else
      table.otherwise = stub;
    observe(node.child(1), {});
    jump_across_scopes(*label, node);
  }
  std::sort(table.cases.begin(), table.cases.end());
  code_.switches[table_index] = std::move(table);

  break_targets_.push_back({end, scopes_.size()});
  block(node.child(1));
  break_targets_.pop_back();
  bind(end);
}

void Compiler::return_statement(const Node& node) {
  const Registers& result = callee(*function_).result;
  if (node.children.empty()) {
    if (!result.empty()) emit({.op = Op::forget, .detail = 1, .out = result[0]}, node);
  } else if (const Registers returned = value(node.child(0)); function_->type.is_record()) {
    store(pointee(result[0], function_->type), returned, node, true);
  } else if (!result.empty()) {
    move(result, returned, node);
  }
  leave_scopes(0);
  emit({.op = Op::return_}, node);
}

void Compiler::apply_pragma(const Node& pragma) {
  const std::string& text = pragma.as<lang::Pragma>().text;
  if (text.starts_with("OPENCL FP_CONTRACT"))
    rules_.contract = !text.ends_with("OFF") || settings_.always_contracts;
}

Compiler::Label Compiler::label_of(const Node& label) {
  const auto [found, is_new] = named_labels_.try_emplace(label.id);
  if (is_new) found->second = new_label();
  return found->second;
}

bool Compiler::may_pause(const Node& node) {
  return contains(node, [&](const Node& part) {
    if (const auto* call = part.get_if<lang::BuiltinCall>()) {
      const lang::Builtin* builtin = lang::find_builtin(call->name);
      return builtin && (builtin->family == lang::Family::synchronization ||
                         builtin->family == lang::Family::async_copy);
    }
    const auto* call = part.get_if<lang::Call>();
    if (!call) return false;
    if (!pausing_functions_.contains(call->function)) {
      const bool pauses = may_pause(index_.at(call->function));
      pausing_functions_[call->function] = pauses;
    }
    return pausing_functions_.at(call->function);
  });
}

}  // namespace cldelta::reference

#include "reference/code/statements.h"

#include <algorithm>

#include "reference/code/expressions.h"
#include "reference/code/initializers.h"
#include "reference/code/pragmas.h"

namespace cldelta::reference {
namespace {

void find_case_labels(const lang::Node& node, std::vector<const lang::Node*>& labels) {
  if (node.is<lang::CaseLabel>()) labels.push_back(&node);
  if (node.is<lang::Switch>() || is_expression(node)) return;
  for (const lang::NodePtr& child : node.children) find_case_labels(*child, labels);
}

void compile_declaration(Context& cx, const lang::Node& variable) {
  if (variable.type.space != lang::AddressSpace::private_ || variable.children.empty()) return;
  if (variable.type.is_aggregate() && mentions_itself(variable)) {
    // The parts are initialized in no particular order, so none can be read until all are.
    const Place whole = cx.scopes.temporary_object(variable.child(0), unqualified(variable.type));
    compile_initializer(cx, whole, variable.child(0));
    cx.memory.store(cx.scopes.place_of(variable), {whole.pointer}, variable, true);
    return;
  }
  if (!cx.scopes.is_checked_restrict(variable)) {
    compile_initializer(cx, cx.scopes.place_of(variable), variable.child(0));
    return;
  }
  const Register pointer =
      cx.emitter.compute({.op = Op::move, .a = compile_value(cx, variable.child(0))[0]}, variable);
  cx.emitter.emit({.op = Op::begin_restrict, .out = pointer}, variable);
  cx.memory.store(cx.scopes.place_of(variable), {pointer}, variable, true);
}

void compile_if(Context& cx, const lang::Node& node) {
  const Label otherwise = cx.emitter.new_label();
  compile_branch(cx, node.child(0), false, otherwise);
  compile_statement(cx, node.child(1));
  if (node.children.size() == 2) {
    cx.emitter.bind(otherwise);
    return;
  }
  const Label end = cx.emitter.new_label();
  cx.emitter.jump(end, node);
  cx.emitter.bind(otherwise);
  compile_statement(cx, node.child(2));
  cx.emitter.bind(end);
}

void compile_loop(Context& cx, const lang::Node& node) {
  const bool is_for = node.is<lang::For>();
  const bool tests_first = !node.is<lang::DoWhile>();
  const lang::Node& body = tests_first ? *node.children.back() : node.child(0);
  const lang::Node& condition = node.child(node.is<lang::While>() ? 0 : 1);
  const Label top = cx.emitter.new_label();
  const Label next = cx.emitter.new_label();
  const Label test = cx.emitter.new_label();
  const Label end = cx.emitter.new_label();

  cx.scopes.open(node);
  if (is_for) compile_statement(cx, node.child(0));
  const bool is_counted = cx.loops.begin_loop(node);
  for (const RetryLoop& retry : cx.analysis.retry_loops) {
    if (retry.loop != node.id) continue;
    cx.retry_loop = &retry;
    cx.retry_operand = cx.emitter.fixed(1);
    cx.emitter.set_retry(retry.may_end_unchanged ? Retry::order : Retry::all);
  }
  cx.break_targets.push_back({end, cx.scopes.depth()});
  cx.continue_targets.push_back({next, cx.scopes.depth()});

  if (tests_first) cx.emitter.jump(test, node);
  cx.emitter.bind(top);
  compile_statement(cx, body);
  cx.emitter.bind(next);
  if (is_for) compile_statement(cx, node.child(2));
  if (is_counted) cx.loops.count_iteration(node);
  cx.emitter.bind(test);
  if (condition.is<lang::Empty>())
    cx.emitter.jump(top, node);
  else
    compile_branch(cx, condition, true, top);
  cx.emitter.bind(end);

  cx.retry_loop = nullptr;
  cx.emitter.set_retry(Retry::none);
  cx.continue_targets.pop_back();
  cx.break_targets.pop_back();
  if (is_counted) cx.loops.end_loop();
  cx.scopes.close();
}

void compile_switch(Context& cx, const lang::Node& node) {
  const Register selector = compile_value(cx, node.child(0))[0];
  const std::uint32_t table_index = cx.emitter.code().switches.size();
  cx.emitter.code().switches.emplace_back();
  cx.emitter.emit(
      {.op = Op::dispatch, .type = node.child(0).type.scalar, .a = selector, .extra = table_index},
      node);

  // Each case leads to a stub that starts the lives of the variables around its label.
  const Label end = cx.emitter.new_label();
  SwitchTable table{.otherwise = static_cast<std::uint32_t>(cx.emitter.position())};
  cx.emitter.jump(end, node);
  std::vector<const lang::Node*> labels;
  find_case_labels(node.child(1), labels);
  for (const lang::Node* label : labels) {
    const std::uint32_t stub = cx.emitter.position();
    if (const auto case_value = label->as<lang::CaseLabel>().value)
      table.cases.emplace_back(*case_value, stub);
    else
      table.otherwise = stub;
    cx.emitter.observe(node.child(1), {});
    cx.scopes.jump_to(*label, node);
  }
  std::sort(table.cases.begin(), table.cases.end());
  cx.emitter.code().switches[table_index] = std::move(table);

  cx.break_targets.push_back({end, cx.scopes.depth()});
  compile_block(cx, node.child(1));
  cx.break_targets.pop_back();
  cx.emitter.bind(end);
}

void compile_return(Context& cx, const lang::Node& node) {
  const Registers& result = cx.functions.callee(*cx.function).result;
  if (node.children.empty()) {
    if (!result.empty()) cx.emitter.emit({.op = Op::forget, .detail = 1, .out = result[0]}, node);
  } else if (const Registers returned = compile_value(cx, node.child(0));
             cx.function->type.is_record()) {
    cx.memory.store(pointee(cx.sizes, result[0], cx.function->type), returned, node, true);
  } else if (!result.empty()) {
    cx.emitter.move(result, returned, node);
  }
  cx.scopes.leave_all_but(0);
  cx.emitter.emit({.op = Op::return_}, node);
}

}  // namespace

void compile_statement(Context& cx, const lang::Node& node) {
  const Register first_temporary = cx.emitter.next_temporary();
  const std::size_t begun = cx.scopes.begin_statement();
  if (node.is<lang::Label>() || node.is<lang::CaseLabel>())
    cx.emitter.bind(cx.scopes.label_of(node));
  if (!is_expression(node)) cx.emitter.observe(node, {});
  switch (node.kind()) {
    case lang::Kind::block: compile_block(cx, node); break;
    case lang::Kind::if_: compile_if(cx, node); break;
    case lang::Kind::for_:
    case lang::Kind::while_:
    case lang::Kind::do_while: compile_loop(cx, node); break;
    case lang::Kind::switch_: compile_switch(cx, node); break;
    case lang::Kind::goto_:
      cx.loops.before_goto(node);
      cx.scopes.jump_to(cx.index.at(node.as<lang::Goto>().label), node);
      break;
    case lang::Kind::break_:
    case lang::Kind::continue_: {
      const JumpTarget target =
          (node.is<lang::Break>() ? cx.break_targets : cx.continue_targets).back();
      cx.scopes.leave_all_but(target.scope_depth);
      cx.emitter.jump(target.label, node);
      break;
    }
    case lang::Kind::return_: compile_return(cx, node); break;
    case lang::Kind::variable: compile_declaration(cx, node); break;
    case lang::Kind::pragma:
      cx.emitter.set_rules(rules_after(node, cx.emitter.rules(), cx.settings));
      break;
    default:
      if (is_expression(node)) compile_value(cx, node, false);
  }
  cx.scopes.end_statement(begun, node);
  cx.emitter.release_temporaries(first_temporary);
}

void compile_block(Context& cx, const lang::Node& node, const Place* result) {
  const FloatRules outer_rules = cx.emitter.rules();
  cx.scopes.open(node);
  for (const lang::NodePtr& child : node.children) {
    cx.loops.before_statement(*child);
    if (result && child == node.children.back())
      cx.memory.store(*result, compile_value(cx, *child), *child, true);
    else
      compile_statement(cx, *child);
    cx.loops.after_statement(*child);
  }
  cx.scopes.close();
  cx.emitter.set_rules(outer_rules);
}

}  // namespace cldelta::reference

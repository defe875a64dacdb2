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
  const std::size_t outer_results = call_results_.size();
  if (node.is<lang::Label>() || node.is<lang::CaseLabel>()) bind(label_of(node));
  if (!is_expression(node)) observe(node, {});
  switch (node.kind()) {
    case lang::Kind::block: block(node); break;
    case lang::Kind::if_: if_statement(node); break;
    case lang::Kind::for_:
    case lang::Kind::while_:
    case lang::Kind::do_while: loop(node); break;
    case lang::Kind::switch_: switch_statement(node); break;
    case lang::Kind::goto_: goto_statement(node); break;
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
  for (; call_results_.size() > outer_results; call_results_.pop_back())
    emit({.op = Op::leave, .extra = call_results_.back()}, node);
  next_temporary_ = first_temporary;
  last_can_retarget_ = false;
}

void Compiler::block(const Node& node, const Place* result) {
  const FloatRules outer_rules = rules_;
  open_scope(node);
  std::vector<GotoLoop> entered;
  for (const lang::NodePtr& child : node.children) {
    if (const auto found = goto_loops_.find(child->id); found != goto_loops_.end()) {
      entered.push_back(found->second);
      loop_counters_.push_back(found->second.counter);
      move({found->second.counter}, {constant(0)}, *child);
    }
    if (result && child == node.children.back())
      store(*result, value(*child), *child, true);
    else
      statement(*child);
    for (const GotoLoop& loop : entered)
      if (loop.last == child.get()) std::erase(loop_counters_, loop.counter);
  }
  close_scope();
  rules_ = outer_rules;
}

void Compiler::declaration(const Node& variable) {
  if (variable.type.space != lang::AddressSpace::private_ || variable.children.empty()) return;
  if (variable.type.is_aggregate() && mentions_itself(variable)) {
    // The parts are initialized in no particular order, so none can be read until all are.
    const Place whole = temporary_object(variable.child(0), unqualified(variable.type));
    initialize(whole, variable.child(0));
    store(variable_place(variable), {whole.pointer}, variable, true);
    return;
  }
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
  const bool is_counted = contains(node, [&](const Node& part) { return pauses(part); });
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
  if (is_counted) count_iteration(loop_counters_.back(), node);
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

void Compiler::count_iteration(Register counter, const Node& node) {
  move({counter},
       {lane_operation(lang::BinaryOp::add, lang::Scalar::u64, counter, lang::Scalar::u64,
                       constant(1), node)},
       node);
}

void Compiler::find_goto_loops(const Node& block) {
  std::unordered_map<lang::NodeId, std::size_t> label_positions;
  std::optional<std::size_t> last_pause;
  for (std::size_t i = 0; i < block.children.size(); ++i) {
    const Node& child = block.child(i);
    if (child.is<lang::Label>()) label_positions[child.id] = i;
    if (label_positions.empty()) continue;
    walk(child, [&](const Node& part) {
      if (pauses(part)) last_pause = i;
      const auto* jump = part.get_if<lang::Goto>();
      const auto label = jump ? label_positions.find(jump->label) : label_positions.end();
      if (label == label_positions.end() || last_pause < label->second) return;
      GotoLoop& loop = goto_loops_[jump->label];
      if (!loop.last) loop.counter = fixed(1);
      loop.last = &child;
    });
  }
}

void Compiler::goto_statement(const Node& node) {
  const lang::NodeId label = node.as<lang::Goto>().label;
  if (const auto found = goto_loops_.find(label); found != goto_loops_.end()) {
    const Register counter = found->second.counter;
    if (std::find(loop_counters_.begin(), loop_counters_.end(), counter) != loop_counters_.end())
      count_iteration(counter, node);
    else
      move({counter}, {constant(0)}, node);
  }
  jump_across_scopes(index_.at(label), node);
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
  for (const char* other_rules : {"clang fp", "float_control", "OPENCL SELECT_ROUNDING_MODE"})
    if (text.starts_with(other_rules)) refuse(pragma, "#pragma " + text);
  if (text.starts_with("OPENCL FP_CONTRACT"))
    rules_.contract = !text.ends_with("OFF") || settings_.always_contracts;
  // Only some compilers obey C's spelling, so it can allow contraction and not rule it out.
  if (text.starts_with("STDC FP_CONTRACT") && !text.ends_with("OFF")) rules_.contract = true;
}

Compiler::Label Compiler::label_of(const Node& label) {
  const auto [found, is_new] = named_labels_.try_emplace(label.id);
  if (is_new) found->second = new_label();
  return found->second;
}

bool Compiler::pauses(const Node& node) const {
  const auto* call = node.get_if<lang::Call>();
  return call ? pausing_functions_.contains(call->function) : is_collective(node);
}

}  // namespace cldelta::reference

#include "lang/kernel_flow.h"

#include <algorithm>
#include <tuple>

#include "lang/builtin_calls.h"
#include "lang/queries.h"

namespace cldelta::lang {
namespace {

bool steps_its_operand(const Node& node) {
  return (node.is<Unary>() && is_increment(node.as<Unary>().op)) ||
         (node.is<Assign>() && node.as<Assign>().op);
}

void note_work_item_query(Operation query, Origins& origins) {
  switch (query) {
    case Operation::get_global_id:
    case Operation::get_global_linear_id:
    case Operation::get_group_id: origins.global_ids = true; break;
    case Operation::get_local_id:
    case Operation::get_local_linear_id:
    case Operation::get_sub_group_id:
    case Operation::get_sub_group_local_id: origins.local_ids = true; break;
    default: origins.sizes = true; break;
  }
}

}  // namespace

bool Origins::add(const Origins& other) {
  const auto state = [&] {
    return std::tuple(parameters.size(), local_ids, global_ids, sizes, counters);
  };
  const auto before = state();
  parameters.insert(other.parameters.begin(), other.parameters.end());
  local_ids |= other.local_ids;
  global_ids |= other.global_ids;
  sizes |= other.sizes;
  counters |= other.counters;
  return state() != before;
}

bool KernelFlow::Flow::add(const Flow& other) {
  const std::size_t before = targets.size();
  targets.insert(other.targets.begin(), other.targets.end());
  return origins.add(other.origins) || targets.size() != before;
}

const Node* condition_of(const Node& node) {
  if (node.is<If>() || node.is<While>() || node.is<Switch>() || node.is<Conditional>())
    return &node.child(0);
  return node.is<For>() || node.is<DoWhile>() ? &node.child(1) : nullptr;
}

KernelFlow::KernelFlow(const Program& program, const Node& kernel)
    : kernel_(kernel), index_(program) {
  std::vector<NodeId> reached{kernel.id};
  std::set<NodeId> seen{kernel.id};
  for (std::size_t i = 0; i < reached.size(); ++i)
    walk(index_.at(reached[i]), [&](const Node& node) {
      nodes_.push_back(&node);
      if (const auto* call = node.get_if<Call>(); call && seen.insert(call->function).second)
        reached.push_back(call->function);
      if (steps_its_operand(node) && node.type.is_integral() && node.child(0).is<VariableRef>())
        counters_.insert(referent_of(node.child(0)));
    });

  for (const NodeId counter : counters_) variables_[counter].origins.counters = true;
  for (std::uint32_t position = 0; position < parameters_of(kernel).size(); ++position) {
    const Node& parameter = kernel.child(position);
    const bool is_buffer = parameter.type.is_pointer();
    if (is_buffer) variables_[parameter.id].targets.emplace(parameter.id, true);
    (is_buffer ? buffers_ : variables_)[parameter.id].origins.parameters.insert(position);
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (const Node* node : nodes_) changed |= propagate(*node);
  }
}

bool KernelFlow::propagate(const Node& node) {
  if (node.children.empty()) return false;
  const auto pass = [&](const Node& value, NodeId to) {
    const Flow flow = flow_of(value);
    return variables_[to].add(flow);
  };
  if (node.is<Variable>()) return pass(node.child(0), node.id);
  if (node.is<Return>()) return pass(node.child(0), index_.declaration_around(node).id);
  if (node.is<Assign>()) return store(node.child(0), flow_of(node.child(1)));
  bool changed = false;
  if (const auto* call = node.get_if<Call>()) {
    const auto parameters = parameters_of(index_.at(call->function));
    for (std::size_t i = 0; i < std::min(parameters.size(), node.children.size()); ++i)
      changed |= pass(node.child(i), parameters[i]->id);
  }
  return changed;
}

bool KernelFlow::store(const Node& lvalue, const Flow& value) {
  bool changed = false;
  for (const auto& [id, is_buffer] : place_of(lvalue).targets)
    changed |= (is_buffer ? buffers_ : variables_)[id].add(value);
  return changed;
}

void KernelFlow::add_held(const std::set<Object>& objects, Flow& into) const {
  for (const auto& [id, is_buffer] : objects) {
    const auto& held = is_buffer ? buffers_ : variables_;
    if (const auto found = held.find(id); found != held.end()) into.add(found->second);
  }
}

KernelFlow::Flow KernelFlow::flow_of(const Node& expression) const {
  Flow flow;
  add_value(expression, flow);
  return flow;
}

KernelFlow::Flow KernelFlow::place_of(const Node& lvalue) const {
  if (lvalue.is<VariableRef>()) return {.targets = {{referent_of(lvalue), false}}};
  if (lvalue.is<Member>() || lvalue.is<Swizzle>()) return place_of(lvalue.child(0));
  Flow place;
  for (const NodePtr& child : lvalue.children) add_value(*child, place);
  return place;
}

void KernelFlow::add_result(const Node& builtin_call, Flow& into) const {
  const Builtin* builtin = builtin_of(builtin_call);
  if (builtin && builtin->family == Family::work_item)
    return note_work_item_query(builtin->operation, into.origins);
  // The offset of a load, and the coordinates of a pixel, only say which value it is.
  const bool only_loads = builtin && (is_vector_load(builtin->operation) ||
                                      builtin->operation == Operation::read_image);
  for (const NodePtr& argument : builtin_call.children)
    if (argument->type.is_pointer() && !builtin_call.type.is_pointer())
      add_held(flow_of(*argument).targets, into);
    else if (!only_loads || argument->type.is_image())
      add_value(*argument, into);
}

void KernelFlow::add_value(const Node& expression, Flow& into) const {
  const auto* unary = expression.get_if<Unary>();
  if (is_lvalue(expression))
    add_held(place_of(expression).targets, into);
  else if (expression.is<Decay>() || (unary && unary->op == UnaryOp::address_of))
    into.add(place_of(expression.child(0)));
  else if (expression.is<Call>())
    add_held({{referent_of(expression), false}}, into);
  else if (expression.is<BuiltinCall>())
    add_result(expression, into);
  else
    for (const NodePtr& child : expression.children) add_value(*child, into);
}

Origins KernelFlow::value_of(const Node& expression) const { return flow_of(expression).origins; }

Origins KernelFlow::address_of(const Node& access) const {
  if (is_lvalue(access)) return place_of(access).origins;
  const Builtin* builtin = builtin_of(access);
  if (!builtin)
    return !access.children.empty() && is_lvalue(access.child(0))
               ? place_of(access.child(0)).origins
               : Origins();
  Origins origins;
  const std::size_t count = access.children.size();
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_place = access.child(i).type.is_pointer() ||
                          (builtin->family == Family::vector_memory && i + 2 == count) ||
                          (builtin->family == Family::async_copy && i > 1) ||
                          (builtin->operation == Operation::write_image && i == 1) ||
                          (builtin->operation == Operation::read_image && count == 2 && i == 1);
    if (is_place) origins.add(value_of(access.child(i)));
  }
  return origins;
}

Origins KernelFlow::inputs_of(const Node& operation) const {
  Origins origins = address_of(operation);
  for (const NodePtr& child : operation.children)
    if (is_expression(*child)) origins.add(value_of(*child));
  return origins;
}

Origins KernelFlow::conditions_around(const Node& node) const {
  Origins origins;
  for (const Node* outer = index_.parent(node); outer; outer = index_.parent(*outer))
    if (const Node* condition = condition_of(*outer)) origins.add(value_of(*condition));
  return origins;
}

Origins KernelFlow::initialization_of(const Node& operation) const {
  std::set<Object> read;
  const auto note_reads = [&](const Node& code) {
    walk(code, [&](const Node& part) {
      if (is_lvalue(part)) read.merge(place_of(part).targets);
    });
  };
  const auto is_bare = [&](const Object& object) {
    const Node& declaration = index_.at(object.first);
    return read.contains(object) &&
           (object.second || (declaration.is<Variable>() && declaration.children.empty()));
  };
  note_reads(operation);
  Origins origins;
  for (std::size_t known = 0; known != read.size();) {
    known = read.size();
    for (const Node* node : nodes_) {
      if (node->is<Variable>() && read.contains({node->id, false})) note_reads(*node);
      if (!node->is<Assign>()) continue;
      const Flow place = place_of(node->child(0));
      if (std::ranges::none_of(place.targets, is_bare)) continue;
      origins.add(place.origins);
      origins.add(conditions_around(*node));
      note_reads(node->child(1));
    }
  }
  return origins;
}

}  // namespace cldelta::lang

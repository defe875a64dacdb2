#include <algorithm>

#include "reference/code/compiler.h"
#include "reference/memory/pointer.h"

namespace cldelta::reference {
namespace {

bool is_private(const lang::Node& variable) {
  return variable.type.space == lang::AddressSpace::private_;
}

}  // namespace

const Compiler::Home& Compiler::home(const Node& variable) {
  if (const auto found = homes_.find(variable.id); found != homes_.end()) return found->second;
  Home home{.in_memory = true};
  const Node* parent = index_.parent(variable);
  const bool is_automatic = variable.is<lang::Variable>() || variable.is<lang::Parameter>();
  if (!is_automatic || !parent || !is_private(variable)) {
    home.registers = {static_object(variable)};
  } else if (variable.type.is_aggregate() || analysis_.in_memory.contains(variable.id)) {
    home.registers = {fixed(1)};
    home.private_object = private_object(variable, variable.type);
  } else if (variable.is<lang::Parameter>()) {
    const auto position =
        std::find(parent->children.begin(), parent->children.end(), variable.shared_from_this());
    home = {.registers = callee(*parent).parameters[position - parent->children.begin()]};
  } else {
    home = {.registers = run_of(fixed(variable.type.lanes), variable.type.lanes),
            .may_be_uninitialized =
                variable.children.empty() || analysis_.has_labels || mentions_itself(variable)};
  }
  return homes_[variable.id] = std::move(home);
}

ObjectPlan Compiler::plan(const Node& declaration, const Type& type) const {
  return {&declaration, type, size_of(type), alignment_of(declaration, type)};
}

// On a variable, unlike on a member, `aligned` can ask for less than the type has.
std::uint32_t Compiler::alignment_of(const Node& declaration, const Type& type) const {
  return find_attribute(declaration, "aligned") ? requested_alignment(declaration)
                                                : layout_.alignment_of(type);
}

Register Compiler::static_object(const Node& declaration) {
  const auto* variable = declaration.get_if<lang::Variable>();
  if (variable && variable->storage == lang::Storage::extern_ && declaration.children.empty())
    refuse(declaration, "extern variables");
  code_.traits.cooperates |= declaration.type.space == lang::AddressSpace::local;
  const ObjectPlan& object = code_.statics.emplace_back(plan(declaration, declaration.type));
  return constant(
      Pointer{.object = static_cast<std::uint32_t>(code_.statics.size() - 1), .end = object.size}
          .lane());
}

std::uint32_t Compiler::private_object(const Node& declaration, const Type& type) {
  code_.privates.push_back(plan(declaration, type));
  return code_.privates.size() - 1;
}

Place Compiler::temporary_object(const Node& node, const Type& type) {
  return pointee(compute({.op = Op::enter, .extra = private_object(node, type)}, node), type);
}

bool Compiler::is_checked_restrict(const Node& variable) const {
  if (!variable.type.is_pointer() || !variable.type.is_restrict) return false;
  if (variable.is<lang::Variable>()) return !variable.children.empty() && !analysis_.has_labels;
  // The launched kernel's pointers lead to separate buffers unless the case says otherwise.
  return function_ != functions_.front() || settings_.arguments_overlap;
}

Compiler::Scope Compiler::scope_of(const Node& node) const {
  Scope scope{.node = &node};
  for (const lang::NodePtr& child : node.children)
    if ((child->is<lang::Variable>() || child->is<lang::Parameter>()) && is_private(*child))
      scope.variables.push_back(child.get());
  return scope;
}

void Compiler::open_scope(const Node& node) {
  scopes_.push_back(scope_of(node));
  begin_lives(scopes_.back());
}

void Compiler::close_scope() {
  end_lives(scopes_.back());
  scopes_.pop_back();
}

void Compiler::begin_lives(const Scope& scope) {
  for (const Node* variable : scope.variables) {
    const Home& where = home(*variable);
    if (where.private_object)
      emit({.op = Op::enter, .out = where.registers[0], .extra = *where.private_object}, *variable);
    else if (where.may_be_uninitialized)
      emit({.op = Op::forget, .detail = variable->type.lanes, .out = where.registers[0]},
           *variable);
  }
}

void Compiler::end_lives(const Scope& scope) {
  for (const Node* variable : scope.variables) {
    if (const auto object = home(*variable).private_object)
      emit({.op = Op::leave, .extra = *object}, *variable);
    if (is_checked_restrict(*variable)) emit({.op = Op::end_restrict}, *variable);
  }
  for (const std::uint32_t object : scope.literals)
    emit({.op = Op::leave, .extra = object}, *scope.node);
}

void Compiler::leave_scopes(std::size_t depth) {
  for (std::size_t i = scopes_.size(); i > depth; --i) end_lives(scopes_[i - 1]);
}

void Compiler::jump_across_scopes(const Node& label, const Node& from) {
  std::vector<const Node*> around;
  for (const Node* node = index_.parent(label); node; node = index_.parent(*node))
    if (node->is<lang::Block>() || node->is<lang::Function>() || is_loop(*node))
      around.insert(around.begin(), node);
  std::size_t shared = 0;
  while (shared < around.size() && shared < scopes_.size() &&
         scopes_[shared].node == around[shared])
    ++shared;
  leave_scopes(shared);
  for (std::size_t i = shared; i < around.size(); ++i) begin_lives(scope_of(*around[i]));
  jump(label_of(label), from);
}

}  // namespace cldelta::reference

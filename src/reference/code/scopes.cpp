#include "reference/code/scopes.h"

namespace cldelta::reference {

void Scopes::open(const lang::Node& node) {
  scopes_.push_back(scope_of(node));
  begin_lives(scopes_.back());
}

void Scopes::close() {
  end_lives(scopes_.back());
  scopes_.pop_back();
}

void Scopes::end_statement(std::size_t begun, const lang::Node& statement) {
  for (; statement_objects_.size() > begun; statement_objects_.pop_back())
    emitter_.emit({.op = Op::leave, .extra = statement_objects_.back()}, statement);
}

Place Scopes::temporary_object(const lang::Node& node, const lang::Type& type, Lifetime lifetime) {
  const std::uint32_t object = storage_.private_object(node, type);
  if (lifetime == Lifetime::block) scopes_.back().literals.push_back(object);
  if (lifetime == Lifetime::statement) statement_objects_.push_back(object);
  return pointee(sizes_, emitter_.compute({.op = Op::enter, .extra = object}, node), type);
}

bool Scopes::is_checked_restrict(const lang::Node& variable) const {
  if (!variable.type.is_pointer() || !variable.type.is_restrict) return false;
  if (variable.is<lang::Variable>()) return !variable.children.empty() && !analysis_.has_labels;
  return checks_restrict_parameters_;
}

void Scopes::leave_all_but(std::size_t depth) {
  for (std::size_t i = scopes_.size(); i > depth; --i) end_lives(scopes_[i - 1]);
}

void Scopes::jump_to(const lang::Node& label, const lang::Node& from) {
  std::vector<const lang::Node*> around;
  for (const lang::Node* node = index_.parent(label); node; node = index_.parent(*node))
    if (node->is<lang::Block>() || node->is<lang::Function>() || is_loop(*node))
      around.insert(around.begin(), node);
  std::size_t shared = 0;
  while (shared < around.size() && shared < scopes_.size() &&
         scopes_[shared].node == around[shared])
    ++shared;
  leave_all_but(shared);
  for (std::size_t i = shared; i < around.size(); ++i) begin_lives(scope_of(*around[i]));
  emitter_.jump(label_of(label), from);
}

Label Scopes::label_of(const lang::Node& label) {
  const auto [found, is_new] = labels_.try_emplace(label.id);
  if (is_new) found->second = emitter_.new_label();
  return found->second;
}

Scopes::Scope Scopes::scope_of(const lang::Node& node) {
  Scope scope{.node = &node};
  for (const lang::NodePtr& child : node.children)
    if ((child->is<lang::Variable>() || child->is<lang::Parameter>()) &&
        child->type.space == lang::AddressSpace::private_)
      scope.variables.push_back(child.get());
  return scope;
}

void Scopes::begin_lives(const Scope& scope) {
  for (const lang::Node* variable : scope.variables) {
    const Home& where = storage_.home(*variable, analysis_);
    if (where.private_object)
      emitter_.emit({.op = Op::enter, .out = where.registers[0], .extra = *where.private_object},
                    *variable);
    else if (where.may_be_uninitialized)
      emitter_.emit({.op = Op::forget, .detail = variable->type.lanes, .out = where.registers[0]},
                    *variable);
  }
}

void Scopes::end_lives(const Scope& scope) {
  for (const lang::Node* variable : scope.variables) {
    if (const auto object = storage_.home(*variable, analysis_).private_object)
      emitter_.emit({.op = Op::leave, .extra = *object}, *variable);
    if (is_checked_restrict(*variable)) emitter_.emit({.op = Op::end_restrict}, *variable);
  }
  for (const std::uint32_t object : scope.literals)
    emitter_.emit({.op = Op::leave, .extra = object}, *scope.node);
}

}  // namespace cldelta::reference

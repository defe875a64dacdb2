#include "reference/code/storage.h"

#include <algorithm>

#include "reference/memory/pointer.h"
#include "reference/refusal.h"

namespace cldelta::reference {

const Home& Storage::home(const lang::Node& variable, const Analysis& analysis) {
  if (const auto found = homes_.find(variable.id); found != homes_.end()) return found->second;
  Home home{.in_memory = true};
  const lang::Node* parent = index_.parent(variable);
  const bool is_automatic = variable.is<lang::Variable>() || variable.is<lang::Parameter>();
  if (!is_automatic || !parent || variable.type.space != lang::AddressSpace::private_) {
    home.registers = {static_object(variable)};
  } else if (variable.type.is_aggregate() || analysis.in_memory.contains(variable.id)) {
    home.registers = {emitter_.fixed(1)};
    home.private_object = private_object(variable, variable.type);
  } else if (variable.is<lang::Parameter>()) {
    const auto position =
        std::find(parent->children.begin(), parent->children.end(), variable.shared_from_this());
    home = {.registers =
                functions_.callee(*parent).parameters[position - parent->children.begin()]};
  } else {
    home = {.registers = run_of(emitter_.fixed(variable.type.lanes), variable.type.lanes),
            .may_be_uninitialized = variable.children.empty() || analysis.has_labels ||
                                    mentions_itself(variable) ||
                                    analysis.copied_into.contains(variable.id)};
  }
  return homes_[variable.id] = std::move(home);
}

Place Storage::place_of(const lang::Node& variable, const Analysis& analysis) {
  const Home& where = home(variable, analysis);
  if (where.in_memory)
    return {.type = variable.type,
            .pointer = where.registers[0],
            .alignment = alignment_of(variable, variable.type)};
  return {.type = variable.type,
          .registers = where.registers,
          .may_be_uninitialized = where.may_be_uninitialized};
}

std::uint32_t Storage::private_object(const lang::Node& declaration, const lang::Type& type) {
  emitter_.code().privates.push_back(plan(declaration, type));
  return emitter_.code().privates.size() - 1;
}

Register Storage::static_object(const lang::Node& declaration) {
  const auto* variable = declaration.get_if<lang::Variable>();
  if (variable && variable->storage == lang::Storage::extern_ && declaration.children.empty())
    refuse(declaration, "extern variables");
  emitter_.code().traits.cooperates |= declaration.type.space == lang::AddressSpace::local;
  const ObjectPlan& object =
      emitter_.code().statics.emplace_back(plan(declaration, declaration.type));
  return emitter_.constant(Pointer{
      .object = static_cast<std::uint32_t>(emitter_.code().statics.size() - 1), .end = object.size}
                               .lane());
}

ObjectPlan Storage::plan(const lang::Node& declaration, const lang::Type& type) const {
  return {&declaration, type, sizes_.size_of(type), alignment_of(declaration, type)};
}

// On a variable, unlike on a member, `aligned` can ask for less than the type has.
std::uint32_t Storage::alignment_of(const lang::Node& declaration, const lang::Type& type) const {
  return find_attribute(declaration, "aligned") ? requested_alignment(declaration)
                                                : sizes_.layout().alignment_of(type);
}

}  // namespace cldelta::reference

#include "reference/memory/memory.h"

#include "reference/limits.h"

namespace cldelta::reference {

Memory::Memory(const lang::Layout& layout, std::span<const ObjectPlan> statics, bool tracks_types)
    : layout_(layout), tracks_types_(tracks_types) {
  for (const ObjectPlan& plan : statics) add_variable(plan);
}

std::uint32_t Memory::add(const lang::Node& declaration, lang::AddressSpace space,
                          Contents contents, std::uint32_t alignment) {
  if (space == lang::AddressSpace::local) local_objects_.push_back(objects_.size());
  const std::uint32_t size = contents.size();
  const lang::Type& type = declaration.type;
  const lang::Type& declared =
      type.is_pointer() && space != lang::AddressSpace::private_ ? *type.element : type;
  objects_.push_back(
      Object{.contents = std::move(contents),
             .alignment = alignment,
             .space = space,
             .can_race = space == lang::AddressSpace::global || space == lang::AddressSpace::local,
             .usage = {.begin = size},
             .log = AccessLog(size),
             .types = EffectiveTypes(tracks_types_ ? size : 0),
             .record = innermost_element(declared).record,
             .declaration = &declaration});
  return objects_.size() - 1;
}

void Memory::add_variable(const ObjectPlan& plan) {
  Object& object = objects_[add(*plan.declaration, plan.type.space,
                                uninitialized_contents(plan.size), plan.alignment)];
  object.is_read_only = plan.type.is_const || plan.type.space == lang::AddressSpace::constant;
  if (tracks_types_) object.types = EffectiveTypes(layout_, plan.type);
}

std::uint32_t Memory::add_privates(std::span<const ObjectPlan> plans, std::uint32_t work_items) {
  first_private_ = objects_.size();
  privates_each_ = plans.size();
  objects_.reserve(objects_.size() + work_items * plans.size());
  for (std::uint32_t i = 0; i < work_items; ++i)
    for (const ObjectPlan& plan : plans) add_variable(plan);
  return first_private_;
}

Pointer Memory::begin_life(std::uint32_t index) {
  Object& object = objects_[index];
  object.life = ++newest_life_;
  object.contents.make_uninitialized();
  object.types.forget_all();
  return {.object = index, .end = object.contents.size(), .life = object.life};
}

void Memory::reset_local() {
  for (const std::uint32_t index : local_objects_) {
    objects_[index].contents.make_uninitialized();
    objects_[index].types.forget_all();
  }
}

void Memory::forget_accesses() {
  for (Object& object : objects_) object.log = AccessLog(object.contents.size());
}

Contents uninitialized_contents(std::uint64_t size) {
  return {launch::Bytes(checked_object_size(size)), false};
}

}  // namespace cldelta::reference

#include "reference/memory/memory.h"

#include <algorithm>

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

std::uint64_t Memory::bytes() const {
  std::uint64_t sum = 0;
  for (const Object& object : objects_) sum += object.contents.size();
  return sum;
}

bool Memory::interferes_with(Memory& other) {
  for (std::size_t i = 0; i < objects_.size(); ++i) {
    Object& own = objects_[i];
    Object& theirs = other.objects_[i];
    if (own.record != theirs.record && own.record != lang::NodeId::none &&
        theirs.record != lang::NodeId::none)
      return true;
    if (!own.usage.written && !theirs.usage.written) continue;
    const ByteRange both{std::max(own.used_bytes().begin, theirs.used_bytes().begin),
                         std::min(own.used_bytes().end, theirs.used_bytes().end)};
    if (!own.can_race || own.log.conflicts_with(theirs.log, both)) return true;
  }
  return false;
}

void Memory::absorb(Memory& later, std::uint32_t group_size) {
  for (std::size_t i = 0; i < objects_.size(); ++i) {
    Object& own = objects_[i];
    Object& theirs = later.objects_[i];
    if (own.record == lang::NodeId::none) own.record = theirs.record;
    if (own.space != lang::AddressSpace::global) continue;
    for (const auto& [begin, end] : theirs.log.written(theirs.used_bytes())) {
      own.contents.copy(begin, theirs.contents, begin, end - begin);
      if (tracks_types_) own.types.copy(theirs.types, begin, end - begin);
    }
    own.log.absorb(theirs.log, theirs.used_bytes(), group_size);
    own.usage = {std::min(own.usage.begin, theirs.usage.begin),
                 std::max(own.usage.end, theirs.usage.end), own.usage.read || theirs.usage.read,
                 own.usage.written || theirs.usage.written};
  }
}

Contents uninitialized_contents(std::uint64_t size) {
  return {launch::Bytes(checked_object_size(size)), false};
}

}  // namespace cldelta::reference

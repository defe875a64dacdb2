#pragma once

#include <span>
#include <vector>

#include "reference/code/code.h"
#include "reference/memory/object.h"
#include "reference/memory/pointer.h"

namespace cldelta::reference {

/// All the objects of a run, by the index that pointers hold, and their lifetimes. It checks no
/// access. Adding an object invalidates references to the others.
class Memory {
 public:
  /// Starts with the statics, at the indices that the code expects. Without `tracks_types`, objects
  /// keep no effective types.
  Memory(const lang::Layout& layout, std::span<const ObjectPlan> statics, bool tracks_types);

  /// Returns its index.
  std::uint32_t add(const lang::Node& declaration, lang::AddressSpace space, Contents contents,
                    std::uint32_t alignment);
  /// Adds the private objects of `work_items` work-items, one after another, and returns the index
  /// of the first. Call it once, last.
  std::uint32_t add_privates(std::span<const ObjectPlan> plans, std::uint32_t work_items);

  Object& operator[](std::uint32_t index) { return objects_[index]; }
  const Object& operator[](std::uint32_t index) const { return objects_[index]; }
  bool tracks_types() const { return tracks_types_; }
  /// Whether the object is private to a work-item other than the one whose objects start at `own`.
  bool is_private_to_another(std::uint32_t index, std::uint32_t own) const {
    return index >= first_private_ && index - own >= privates_each_;
  }

  /// Makes a private object new and uninitialized, and returns a pointer to it.
  Pointer begin_life(std::uint32_t index);
  void end_life(std::uint32_t index) { objects_[index].life = ++newest_life_; }
  std::uint32_t newest_life() const { return newest_life_; }
  /// Makes local memory uninitialized, as a new group finds it.
  void reset_local();
  /// Empties each object's log, for a launch that starts again.
  void forget_accesses();

  /// The sizes of all objects together.
  std::uint64_t bytes() const;
  /// Whether the groups that ran on one of two like memories could have told if the other's had run
  /// there first.
  bool interferes_with(Memory& other);
  /// Takes over what later groups, which do not interfere, did to the global objects.
  void absorb(Memory& later, std::uint32_t group_size);

 private:
  void add_variable(const ObjectPlan& plan);

  const lang::Layout& layout_;
  bool tracks_types_;
  std::vector<Object> objects_;
  std::vector<std::uint32_t> local_objects_;
  std::uint32_t first_private_ = 0;
  std::uint32_t privates_each_ = 0;
  std::uint32_t newest_life_ = 0;
};

/// Throws a Refusal for a size that is too large.
Contents uninitialized_contents(std::uint64_t size);

}  // namespace cldelta::reference

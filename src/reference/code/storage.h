#pragma once

#include <optional>
#include <unordered_map>

#include "reference/code/analysis.h"
#include "reference/code/functions.h"
#include "reference/code/place.h"

namespace cldelta::reference {

/// Where a variable lives: in registers, or in an object whose address is in `registers[0]`.
struct Home {
  Registers registers;
  bool in_memory = false;
  bool may_be_uninitialized = false;
  std::optional<std::uint32_t> private_object;
};

/// Gives each variable its home, and plans the objects in memory. Lifetimes are for Scopes.
class Storage {
 public:
  Storage(const lang::NodeIndex& index, const Sizes& sizes, Emitter& emitter, Functions& functions)
      : index_(index), sizes_(sizes), emitter_(emitter), functions_(functions) {}

  /// Of a variable, a parameter, a string, or a compound literal at file scope. The analysis is
  /// that of the function around it.
  const Home& home(const lang::Node& variable, const Analysis& analysis);
  Place place_of(const lang::Node& variable, const Analysis& analysis);
  /// Plans an object that each work-item has, and returns its index in Code::privates.
  std::uint32_t private_object(const lang::Node& declaration, const lang::Type& type);

 private:
  Register static_object(const lang::Node& declaration);
  ObjectPlan plan(const lang::Node& declaration, const lang::Type& type) const;
  std::uint32_t alignment_of(const lang::Node& declaration, const lang::Type& type) const;

  const lang::NodeIndex& index_;
  const Sizes& sizes_;
  Emitter& emitter_;
  Functions& functions_;
  std::unordered_map<lang::NodeId, Home> homes_;
};

}  // namespace cldelta::reference

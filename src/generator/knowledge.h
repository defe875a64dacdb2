#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "case/case.h"
#include "generator/bound.h"
#include "generator/dialect.h"
#include "generator/features.h"
#include "reference/reference.h"

namespace cldelta::generator {

/// What holds for a variable or parameter wherever it is in scope, or for a function's result.
struct Facts {
  Bound bound;  ///< Of a number, or of the numbers behind a pointer. Those in an aggregate have
                ///< their usual bounds.
  bool writable = false;     ///< Grown code may store to it any value within the bound.
  bool uniform = false;      ///< The same for all work-items of a group.
  bool is_input = false;     ///< An argument whose data may be drawn anew.
  std::uint64_t limit = 0;   ///< If not 0, an integer is natural and below it.
  std::uint64_t length = 0;  ///< How many elements a pointer has behind it.
  lang::Domain domain;       ///< Where most of an input's floats lie.
};

/// What mutations know of a program beyond its tree. It is a guide, not a proof: the reference has
/// the last word. The containers are only looked up, since their order differs between machines.
struct Knowledge {
  /// For the declarations that grown code may use. A Record has an entry if it may be used again.
  std::unordered_map<NodeId, Facts> facts;
  /// Statements and functions that do nothing when run, or never run. Mutations leave them alone.
  std::unordered_set<NodeId> dead;
  /// Variables of a seed that an address or a number of trips is computed from.
  std::unordered_set<NodeId> steering;
  bool forks = false;   ///< Whether an inexact value decides a path.
  NodeId unused_ids{};  ///< No ancestor of the program had this id or a higher one.
  NodeId item{};        ///< The kernel's variable that numbers all work-items from 0.
  NodeId local_item{};  ///< The one that numbers those of a group.

  const Facts* find(NodeId declaration) const {
    const auto found = facts.find(declaration);
    return found == facts.end() ? nullptr : &found->second;
  }
};

/// A case that variants are made from.
struct Seed {
  cases::Case test;
  Knowledge knowledge;
  Features features;
  std::size_t size = 0;  ///< As `size_of` counts it.
  std::uint64_t steps = 0;
  bool is_builtin = false;         ///< One of cldelta's own, whose code every device has seen.
  std::optional<Dialect> dialect;  ///< Set if its options give another than the pool's usual.
  std::vector<reference::Fault> overlooked;
};

/// The number of nodes that show in the source. A node makes about two tokens.
std::size_t size_of(const lang::Program& program);

/// Whether it has relaxed math or a `native_` function. Devices are then far off for unusual
/// floats, which is no fault and leaves the run `undecided`.
bool has_unbounded_results(const cases::Case& test);

/// What a run with a trace tells of a case that the generator did not write.
Knowledge study(const cases::Case& test, const reference::Run& run);

/// Adds the statements and functions that the trace never reached.
void note_dead_code(const lang::Program& program, const reference::Trace& trace,
                    Knowledge& knowledge);

}  // namespace cldelta::generator

#pragma once

#include <optional>
#include <vector>

#include "case/data.h"
#include "reference/inheritance.h"
#include "reference/machine/atomic_ledger.h"
#include "reference/machine/fork.h"
#include "reference/memory/access_log.h"
#include "reference/memory/contents.h"
#include "reference/reference.h"
#include "reference/state/geometry.h"

namespace cldelta::reference {

/// One flat scalar of one buffer.
struct Cell {
  cases::BufferId buffer{};
  std::uint64_t index = 0;
  auto operator<=>(const Cell&) const = default;
};

/// All the ways through the forks of one unit of work-items.
struct Alternatives {
  Fork first_fork;
  std::vector<Cell> cells;  ///< Those that any path writes, sorted.
  /// For each path, what it leaves in those cells. The nominal one is first.
  std::vector<std::vector<Lane>> paths;
};

struct OutputBuffer {
  cases::Shape shape;
  Contents contents;
  AccessLog log;

  /// With those of a last element that is cut short.
  std::uint64_t cells() const;
  /// Those of whole elements, which are all that [expect] can hold.
  std::uint64_t whole_cells() const { return shape.cells_in(contents.size()); }
};

/// All that a device may leave in a case's buffers.
struct Outputs {
  cases::ByBuffer<std::optional<OutputBuffer>> buffers;  ///< Nothing for an image.
  std::vector<Alternatives> alternatives;
  std::vector<Counter> counters;
  std::vector<lang::NodeId> site_nodes;  ///< What the sites in the logs stand for.
  Geometry geometry;
  FloatRules rules;
  std::optional<Tolerance> tolerance;
  Variables variables;  ///< At the end of a sequence's step.

  lang::Slot slot(const Cell& cell) const { return buffers[cell.buffer]->shape.slot(cell.index); }
  /// What the nominal path leaves there.
  Lane nominal(const Cell& cell) const;
  /// The lane with a ticket made a range, and with the zeros that a subnormal may be flushed to.
  Lane widened(lang::Scalar type, const Lane& lane) const;
};

/// The value of a cell. What was never written, and a pointer, count as padding.
Lane lane_at(const Contents& contents, lang::Slot slot);

}  // namespace cldelta::reference

#include "reference/forks.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "reference/limits.h"
#include "reference/refusal.h"

namespace cldelta::reference {
namespace {

/// Stops the exploration; the reason completes the doubt's sentence.
struct Unexplored {
  std::string reason;
};

class ForkExplorer {
 public:
  ForkExplorer(const Job& job, Machine& machine, const Run& run, const Outputs& outputs)
      : machine_(machine),
        outputs_(outputs),
        initial_(outputs.buffers.size()),
        step_limit_(std::min(job.settings.step_limit, 16 * run.steps + 20'000'000)) {
    for (const cases::BufferId id : initial_.ids()) {
      if (!outputs.buffers[id]) continue;
      initial_[id] = initial_contents(job, id);
      machine.buffer(id)->contents = initial_[id];
      machine.buffer(id)->types.forget_all();
    }
  }

  Alternatives explore(std::uint32_t unit, const Fork& first_fork) {
    std::vector<std::map<Cell, Lane>> paths;
    Alternatives found{.first_fork = first_fork};
    Route route;
    do {
      if (paths.size() == max_paths_per_unit)
        throw Unexplored{"and the paths are too many to explore"};
      paths.push_back(follow(unit, route));
      for (const auto& entry : paths.back()) found.cells.push_back(entry.first);
      count_cells(paths.back().size());
    } while (route.advance());

    std::sort(found.cells.begin(), found.cells.end());
    found.cells.erase(std::unique(found.cells.begin(), found.cells.end()), found.cells.end());
    count_cells(found.cells.size() * paths.size());
    for (const std::map<Cell, Lane>& path : paths) {
      std::vector<Lane>& lanes = found.paths.emplace_back();
      for (const Cell& cell : found.cells) {
        const auto written = path.find(cell);
        lanes.push_back(written != path.end() ? written->second
                                              : lane_of(initial_[cell.buffer], cell));
      }
    }
    // A replay lacks what other units wrote to these cells, as when bytes are stored to ints.
    for (std::size_t i = 0; i < found.cells.size(); ++i) {
      const Lane& alone = found.paths.front()[i];
      const Lane together = outputs_.nominal(found.cells[i]);
      if (alone.is_certain() && (!together.is_certain() || alone.bits != together.bits))
        throw Unexplored{"and other work-items write parts of the same value"};
    }
    return found;
  }

 private:
  /// Runs one route, takes what it wrote, and puts the initial data back.
  std::map<Cell, Lane> follow(std::uint32_t unit, Route& route) {
    std::vector<Write> writes;
    try {
      writes = machine_.replay(unit, route, step_limit_);
    } catch (const Fault& fault) {
      throw Unexplored{"on which the kernel is invalid: " + fault.message};
    } catch (const Refusal&) {
      throw Unexplored{"and the paths take too long to explore"};
    }
    if (machine_.ledger().close())
      throw Unexplored{"and the order of atomic operations matters too"};

    std::map<Cell, Lane> written;
    for (const Write& write : writes) {
      const cases::Shape& shape = outputs_.buffers[write.buffer]->shape;
      const std::uint64_t end = write.span.offset + write.span.size;
      for (Cell cell{write.buffer, shape.cells_in(write.span.offset)};
           cell.index < outputs_.buffers[write.buffer]->cells(); ++cell.index) {
        const lang::Slot slot = shape.slot(cell.index);
        if (slot.offset >= end) break;
        if (slot.offset + byte_size(slot.scalar) > write.span.offset)
          written[cell] = lane_of(machine_.buffer(write.buffer)->contents, cell);
      }
    }
    for (const auto& [id, span] : writes) {
      Object& buffer = *machine_.buffer(id);
      buffer.contents.copy(span.offset, initial_[id], span.offset, span.size);
      buffer.types.forget(span.offset, span.size);
    }
    return written;
  }

  Lane lane_of(const Contents& contents, const Cell& cell) const {
    return lane_at(contents, outputs_.slot(cell));
  }

  void count_cells(std::size_t cells) {
    cells_kept_ += cells;
    if (cells_kept_ > max_fork_cells) throw Unexplored{"and the paths are too many to explore"};
  }

  Machine& machine_;
  const Outputs& outputs_;
  cases::ByBuffer<Contents> initial_;
  std::uint64_t step_limit_;
  std::size_t cells_kept_ = 0;
};

/// Whether two units write parts of one cell, as when bytes are stored to a buffer of ints.
bool share_a_cell(const std::vector<Alternatives>& alternatives) {
  std::vector<Cell> cells;
  for (const Alternatives& unit : alternatives)
    cells.insert(cells.end(), unit.cells.begin(), unit.cells.end());
  std::sort(cells.begin(), cells.end());
  return std::adjacent_find(cells.begin(), cells.end()) != cells.end();
}

}  // namespace

void explore_forks(const Job& job, Machine& machine, Run& run, Outputs& outputs) {
  if (machine.forks().empty()) return;
  const Fork* current = &machine.forks().begin()->second;
  try {
    for (const ObjectPlan& plan : job.code.statics)
      if (plan.type.space == lang::AddressSpace::global)
        throw Unexplored{"which cannot be replayed with program-scope global variables"};
    ForkExplorer explorer(job, machine, run, outputs);
    for (const auto& [unit, fork] : machine.forks()) {
      current = &fork;
      outputs.alternatives.push_back(explorer.explore(unit, fork));
    }
    if (share_a_cell(outputs.alternatives))
      throw Unexplored{"and work-items that may do so write parts of one value"};
  } catch (const Unexplored& stop) {
    const std::uint32_t line = lang::NodeIndex(job.test.program).at(current->node).line;
    run.doubts.push_back(
        {Doubt::Reach::validity, current->node,
         fmt::format("line {}: a device may send {} down another path here, {}", line,
                     job.geometry.describe(current->work_item), stop.reason)});
  }
}

}  // namespace cldelta::reference

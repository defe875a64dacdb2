#include "reference/judge.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "reference/allowed.h"
#include "reference/explain.h"

namespace cldelta::reference {
namespace {

/// Holds the cells that carry one counter's tickets to the values that the counter hands out.
class TicketCheck {
 public:
  /// False if the value is no ticket, or clashes with another cell's.
  bool admits(const Counter& counter, std::uint64_t nominal, std::uint64_t actual) {
    const lang::Scalar bits = lang::integer_scalar(byte_size(counter.type), false);
    if (issued_.empty())
      for (std::uint64_t i = 0; i < counter.tickets; ++i)
        ++issued_[canonical(bits, counter.first + i * counter.step)];
    // A counter that wraps around hands a value out twice, so two tickets cannot be told apart.
    if (issued_.size() < counter.tickets) return issued_.contains(canonical(bits, actual));
    const auto [known, is_new] =
        actual_of_.try_emplace(canonical(bits, nominal), canonical(bits, actual));
    if (!is_new) return known->second == canonical(bits, actual);
    const auto unused = issued_.find(canonical(bits, actual));
    return unused != issued_.end() && std::exchange(unused->second, 0) != 0;
  }

 private:
  std::unordered_map<std::uint64_t, std::uint64_t> issued_;
  std::unordered_map<std::uint64_t, std::uint64_t> actual_of_;
};

class Judge {
 public:
  Judge(const cases::Case& test, const Run& run, const cases::Results& actual)
      : test_(test), run_(run), outputs_(*run.outputs), actual_(actual) {}

  Judgement judge() {
    for (const auto& buffer : outputs_.buffers) cells_ += buffer ? buffer->cells() : 0;
    std::set<Cell> forked;
    for (const Alternatives& unit : outputs_.alternatives) {
      forked.insert(unit.cells.begin(), unit.cells.end());
      judge_unit(unit);
    }
    for (const cases::BufferId id : outputs_.buffers.ids()) {
      if (!outputs_.buffers[id]) continue;
      if (outputs_.counters.empty() && actual_[id] == run_.results[id]) continue;
      for (Cell cell{id, 0}; cell.index < outputs_.buffers[id]->cells(); ++cell.index)
        if (!forked.contains(cell)) judge_cell(cell, outputs_.nominal(cell));
    }
    return conclusion();
  }

 private:
  /// The cells of one agreement.
  struct Tally {
    std::uint64_t count = 0;
    std::vector<Difference> first_few;
  };

  std::uint64_t actual(const Cell& cell) const {
    return cases::read_scalar(actual_[cell.buffer], outputs_.slot(cell));
  }

  bool is_nominal(const Cell& cell, const Lane& lane) const {
    const lang::Scalar type = outputs_.slot(cell).scalar;
    return actual(cell) == lane.bits || (is_nan(type, actual(cell)) && is_nan(type, lane.bits)) ||
           (lane.certainty == Certainty::unspecified && lane.cause == Cause::padding);
  }

  bool is_allowed(const Cell& cell, const Lane& lane) const {
    const lang::Scalar type = outputs_.slot(cell).scalar;
    return is_nominal(cell, lane) || allows(type, outputs_.widened(type, lane), actual(cell));
  }

  void judge_cell(const Cell& cell, const Lane& lane) {
    if (lane.certainty == Certainty::ticket) {
      if (!tickets_[lane.low].admits(outputs_.counters[lane.low], lane.bits, actual(cell)))
        add(wrong_, cell, lane);
    } else if (!is_allowed(cell, lane)) {
      add(wrong_, cell, lane);
    } else if (!is_nominal(cell, lane)) {
      if (permitted_.count == 0) reason_ = outputs_.widened(outputs_.slot(cell).scalar, lane);
      add(permitted_, cell, lane);
    }
  }

  /// Judges by the path that explains most; of equals, the earliest.
  void judge_unit(const Alternatives& unit) {
    std::size_t best = 0;
    std::size_t fewest = SIZE_MAX;
    for (std::size_t path = 0; path < unit.paths.size() && fewest != 0; ++path) {
      std::size_t misses = 0;
      for (std::size_t i = 0; i < unit.cells.size(); ++i)
        misses += !is_allowed(unit.cells[i], unit.paths[path][i]);
      if (misses < fewest) std::tie(best, fewest) = std::pair(path, misses);
    }
    for (std::size_t i = 0; i < unit.cells.size(); ++i) {
      const Cell& cell = unit.cells[i];
      const Lane& lane = unit.paths[best][i];
      if (best == 0 || !is_allowed(cell, lane)) {
        judge_cell(cell, outputs_.widened(outputs_.slot(cell).scalar, lane));
      } else if (!is_nominal(cell, unit.paths[0][i])) {
        if (!fork_) fork_ = &unit.first_fork;
        add(permitted_, cell, unit.paths[0][i]);
      }
    }
  }

  void add(Tally& tally, const Cell& cell, const Lane& lane) const {
    if (tally.count++ >= max_differences) return;
    const lang::Slot slot = outputs_.slot(cell);
    Difference difference{.buffer = cell.buffer,
                          .cell = cell.index,
                          .scalar = slot.scalar,
                          .expected = to_allowed(slot.scalar, outputs_.widened(slot.scalar, lane)),
                          .actual = actual(cell),
                          .origin = lane.is_certain() ? lang::NodeId::none : lane.origin};
    if (lane.certainty == Certainty::ticket)
      difference.expected.kind = cases::Allowed::Kind::unordered;
    if (const auto writer = outputs_.buffers[cell.buffer]->log.last_writer(slot.offset)) {
      difference.writer = outputs_.site_nodes[writer->site];
      difference.work_item = outputs_.geometry.global_id(writer->work_item);
    }
    tally.first_few.push_back(difference);
  }

  Judgement conclusion() const {
    if (wrong_.count != 0) {
      std::string message =
          describe_difference(test_, wrong_.first_few.front(), &outputs_.geometry);
      if (!run_.doubts.empty())
        message = fmt::format("{}\nbut {}", message, run_.doubts.front().message);
      return {run_.doubts.empty() ? Agreement::wrong : Agreement::undecided, cells_, wrong_.count,
              wrong_.first_few, message};
    }
    if (permitted_.count == 0) return {.cells = cells_};
    Judgement judgement{Agreement::permitted, cells_, permitted_.count, permitted_.first_few,
                        explain_freedom(test_, outputs_, fork_ ? fork_->value : reason_, fork_)};
    if (fork_) judgement.differences.front().origin = fork_->value.origin;
    return judgement;
  }

  const cases::Case& test_;
  const Run& run_;
  const Outputs& outputs_;
  const cases::Results& actual_;
  std::uint64_t cells_ = 0;
  Tally wrong_;
  Tally permitted_;
  Lane reason_;                 ///< Of the first permitted cell.
  const Fork* fork_ = nullptr;  ///< The first that the device took another way.
  std::map<std::uint64_t, TicketCheck> tickets_;
};

}  // namespace

Judgement judge(const cases::Case& test, const Run& run, const cases::Results& actual) {
  return Judge(test, run, actual).judge();
}

}  // namespace cldelta::reference

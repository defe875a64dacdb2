#include "reference/judge.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "reference/allowed.h"
#include "reference/explain.h"
#include "reference/values/estimate.h"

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

/// How one cell's value stands to what its lane allows, from best to worst.
enum class Fit : std::uint8_t { nominal, allowed, tolerated, implausible, wrong };

/// Whether it is only the lack of a bound on an error that leaves the lane unspecified.
bool lacks_a_bound(const Lane& lane) {
  return lane.certainty == Certainty::unspecified &&
         (values::has_estimate(lane) || lane.cause == Cause::accuracy ||
          lane.cause == Cause::math_option);
}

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
    Judgement judgement = conclusion();
    for (const cases::BufferId id : outputs_.buffers.ids())
      if (outputs_.buffers[id] && run_.usage[id].written) measure(id, judgement);
    return judgement;
  }

 private:
  /// The cells of one agreement.
  struct Tally {
    std::uint64_t count = 0;
    std::vector<Difference> first_few;
    Lane reason;  ///< Of the first.
  };

  std::uint64_t actual(const Cell& cell) const {
    return cases::read_scalar(actual_[cell.buffer], outputs_.slot(cell));
  }

  bool is_nominal(const Cell& cell, const Lane& lane) const {
    const lang::Scalar type = outputs_.slot(cell).scalar;
    return actual(cell) == lane.bits || (is_nan(type, actual(cell)) && is_nan(type, lane.bits)) ||
           (lane.certainty == Certainty::unspecified && lane.cause == Cause::padding);
  }

  /// Where a lane that lacks a bound is expected: by the user's tolerance, or else by its estimate.
  std::optional<cases::Allowed> plausible_range(lang::Scalar type, const Lane& lane) const {
    if (!lacks_a_bound(lane)) return std::nullopt;
    if (auto range = tolerated_range(type, lane.bits, outputs_.tolerance)) return range;
    if (!values::has_estimate(lane)) return std::nullopt;
    return to_allowed(type, values::assumed(outputs_.widened(type, lane)));
  }

  Fit fit_of(const Cell& cell, const Lane& lane) const {
    if (is_nominal(cell, lane)) return Fit::nominal;
    const lang::Scalar type = outputs_.slot(cell).scalar;
    const std::uint64_t bits = actual(cell);
    const auto tolerated = tolerated_range(type, lane.bits, outputs_.tolerance);
    if (const auto plausible = plausible_range(type, lane)) {
      if (!accepts(type, *plausible, bits)) return Fit::implausible;
      return tolerated ? Fit::tolerated : Fit::allowed;
    }
    if (allows(type, outputs_.widened(type, lane), bits)) return Fit::allowed;
    return tolerated && accepts(type, *tolerated, bits) ? Fit::tolerated : Fit::wrong;
  }

  void judge_cell(const Cell& cell, const Lane& lane) {
    if (lane.certainty == Certainty::ticket) {
      if (!tickets_[lane.low].admits(outputs_.counters[lane.low], lane.bits, actual(cell)))
        add(wrong_, cell, lane);
      return;
    }
    switch (fit_of(cell, lane)) {
      case Fit::nominal: return;
      case Fit::tolerated: add(tolerated_, cell, lane); [[fallthrough]];
      case Fit::allowed: return add(permitted_, cell, lane);
      case Fit::implausible: return add(implausible_, cell, lane);
      case Fit::wrong: return add(wrong_, cell, lane);
    }
  }

  /// Judges by the path that explains most; of equals, the earliest.
  void judge_unit(const Alternatives& unit) {
    using Misses = std::pair<std::size_t, std::size_t>;  // Wrong cells, and implausible ones.
    std::size_t best = 0;
    Misses fewest{SIZE_MAX, 0};
    for (std::size_t path = 0; path < unit.paths.size() && fewest != Misses{}; ++path) {
      Misses misses;
      for (std::size_t i = 0; i < unit.cells.size(); ++i) {
        const Fit fit = fit_of(unit.cells[i], unit.paths[path][i]);
        misses.first += fit == Fit::wrong;
        misses.second += fit == Fit::implausible;
      }
      if (misses < fewest) std::tie(best, fewest) = std::pair(path, misses);
    }
    for (std::size_t i = 0; i < unit.cells.size(); ++i) {
      const Cell& cell = unit.cells[i];
      const Lane& lane = unit.paths[best][i];
      if (best == 0 || fit_of(cell, lane) > Fit::allowed) {
        judge_cell(cell, outputs_.widened(outputs_.slot(cell).scalar, lane));
      } else if (!is_nominal(cell, unit.paths[0][i])) {
        if (!fork_) fork_ = &unit.first_fork;
        add(permitted_, cell, unit.paths[0][i]);
      }
    }
  }

  /// Counts the cells of a buffer that the kernel stores to, and finds their largest error.
  void measure(cases::BufferId id, Judgement& judgement) const {
    const OutputBuffer& buffer = *outputs_.buffers[id];
    const Usage& usage = run_.usage[id];
    const std::uint64_t end = std::min<std::uint64_t>(usage.end, buffer.contents.size());
    const std::uint64_t size = buffer.shape.element_size;
    for (std::uint64_t element = usage.begin / size * size; element < end; element += size) {
      for (lang::Slot slot : buffer.shape.slots) {
        slot.offset += element;
        if (slot.offset + byte_size(slot.scalar) > buffer.contents.size()) break;
        if (!buffer.log.last_writer(slot.offset)) continue;
        const Lane lane = lane_at(buffer.contents, slot);
        const bool is_open = lane.certainty == Certainty::unspecified;
        ++judgement.outputs;
        judgement.judged += !is_open || plausible_range(slot.scalar, lane);
        if (is_float(slot.scalar) && (!is_open || lacks_a_bound(lane)))
          judgement.largest_ulp_error =
              std::max(judgement.largest_ulp_error,
                       ulp_error(slot.scalar, cases::read_scalar(actual_[id], slot), lane.bits));
      }
    }
  }

  void add(Tally& tally, const Cell& cell, const Lane& lane) const {
    if (tally.count++ >= max_differences) return;
    const lang::Slot slot = outputs_.slot(cell);
    const Lane widened = outputs_.widened(slot.scalar, lane);
    if (tally.first_few.empty()) tally.reason = widened;
    Difference difference{
        .buffer = cell.buffer,
        .cell = cell.index,
        .scalar = slot.scalar,
        .expected = plausible_range(slot.scalar, lane).value_or(to_allowed(slot.scalar, widened)),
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
    if (implausible_.count != 0)
      return {.agreement = Agreement::undecided,
              .cells = cells_,
              .differing_cells = implausible_.count,
              .differences = implausible_.first_few,
              .message = explain_implausible(test_, outputs_, implausible_.first_few.front(),
                                             implausible_.reason),
              .is_implausible = true};
    if (permitted_.count == 0) return {.cells = cells_};
    if (tolerated_.count != 0)
      return {Agreement::permitted, cells_, permitted_.count, tolerated_.first_few,
              explain_tolerated(test_, tolerated_.first_few.front())};
    Judgement judgement{
        Agreement::permitted, cells_, permitted_.count, permitted_.first_few,
        explain_freedom(test_, outputs_, fork_ ? fork_->value : permitted_.reason, fork_)};
    if (fork_) judgement.differences.front().origin = fork_->value.origin;
    return judgement;
  }

  const cases::Case& test_;
  const Run& run_;
  const Outputs& outputs_;
  const cases::Results& actual_;
  std::uint64_t cells_ = 0;
  Tally wrong_;
  Tally implausible_;
  Tally permitted_;
  Tally tolerated_;             ///< Those of the permitted that the user's tolerance decided.
  const Fork* fork_ = nullptr;  ///< The first that the device took another way.
  std::map<std::uint64_t, TicketCheck> tickets_;
};

}  // namespace

Judgement judge(const cases::Case& test, const Run& run, const cases::Results& actual) {
  return Judge(test, run, actual).judge();
}

}  // namespace cldelta::reference

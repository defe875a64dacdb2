#include "reference/memory/operand_order.h"

#include <algorithm>

namespace cldelta::reference {
namespace {

struct OperandTouch {
  Touch touch;
  std::size_t operand;
};

std::optional<OrderConflict> conflict_between(const OperandTouch& a, const OperandTouch& b,
                                              std::optional<std::size_t> store,
                                              std::uint16_t call_depth) {
  if (a.operand == b.operand || (!a.touch.writes && !b.touch.writes)) return std::nullopt;
  const bool outside_calls = a.touch.call_depth == call_depth && b.touch.call_depth == call_depth;
  const bool is_of_other_lanes =
      a.touch.begin == b.touch.begin && (a.touch.lane_mask & b.touch.lane_mask) == 0;
  if (a.operand == store || b.operand == store) {
    if (is_of_other_lanes) return std::nullopt;
    const bool both_pending = outside_calls && a.touch.writes && b.touch.writes &&
                              a.touch.sequence_depth == b.touch.sequence_depth;
    if (!both_pending) return std::nullopt;
  }
  return OrderConflict{a.touch.object, outside_calls && !is_of_other_lanes, is_of_other_lanes};
}

}  // namespace

void OperandOrder::begin_operand(std::uint32_t newest_life) {
  operands_.push_back({.first_touch = touches_.size(), .newest_life = newest_life});
}

void OperandOrder::touch(const Touch& touch) {
  Operand& operand = operands_.back();
  if (touch.life > operand.newest_life) return;
  touches_.push_back(touch);
  if (touches_.size() - operand.first_touch >= operand.compact_at) compact(operand);
}

void OperandOrder::compact(Operand& operand) {
  const auto first = touches_.begin() + static_cast<std::ptrdiff_t>(operand.first_touch);
  std::sort(first, touches_.end());
  touches_.erase(std::unique(first, touches_.end()), touches_.end());
  operand.compact_at = 2 * (touches_.size() - operand.first_touch) + 64;
}

std::optional<OrderConflict> OperandOrder::end_operands(std::size_t count, bool ends_in_store,
                                                        std::uint16_t call_depth) {
  if (count == 0) return std::nullopt;
  const std::size_t first = operands_.size() - count;
  const std::optional<std::size_t> store =
      ends_in_store ? std::optional(operands_.size() - 1) : std::nullopt;
  std::optional<std::size_t> with_barrier;
  std::vector<OperandTouch> all;
  for (std::size_t i = first; i < operands_.size(); ++i) {
    if (operands_[i].has_barrier) with_barrier = i;
    const std::size_t end =
        i + 1 < operands_.size() ? operands_[i + 1].first_touch : touches_.size();
    for (std::size_t at = operands_[i].first_touch; at < end; ++at)
      all.push_back({touches_[at], i});
  }
  std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.touch < b.touch; });

  std::optional<OrderConflict> found;
  for (auto a = all.begin(); a != all.end(); ++a) {
    if (!found && with_barrier && a->operand != with_barrier && a->operand != store &&
        a->touch.is_shared)
      found = OrderConflict{};
    for (auto b = a + 1; b != all.end() && b->touch.object == a->touch.object &&
                         b->touch.life == a->touch.life && b->touch.begin < a->touch.end;
         ++b)
      if (const auto conflict = conflict_between(*a, *b, store, call_depth);
          conflict && (!found || conflict->is_undefined))
        found = conflict;
  }

  // What these operands touched, the operand around them touched.
  const auto inner = touches_.begin() + static_cast<std::ptrdiff_t>(operands_[first].first_touch);
  operands_.resize(first);
  const auto is_irrelevant = [&](const Touch& touch) {
    return operands_.empty() || touch.life > operands_.back().newest_life;
  };
  touches_.erase(std::remove_if(inner, touches_.end(), is_irrelevant), touches_.end());
  if (!is_watching()) return found;
  Operand& outer = operands_.back();
  outer.has_barrier |= with_barrier.has_value();
  if (touches_.size() - outer.first_touch >= outer.compact_at) compact(outer);
  return found;
}

void OperandOrder::reset() {
  operands_.clear();
  touches_.clear();
}

}  // namespace cldelta::reference

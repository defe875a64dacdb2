#include "interop/next_guesses.h"

#include <algorithm>
#include <bit>
#include <unordered_set>

namespace cldelta::interop {
namespace {

using reference::FaultKind;

/// Below this a bound or a stride tests next to nothing.
constexpr std::int64_t least_extent = 4;
constexpr std::int64_t largest_number = 1 << 22;

/// Collects guesses that differ from one in a single respect.
class Neighbours {
 public:
  Neighbours(const Gaps& gaps, const Guess& guess) : gaps_(gaps), guess_(guess) {}

  std::vector<Guess> take() { return std::move(found_); }

  void add_other_sizes() {
    for (const LaunchSizes& sizes : gaps_.sizes)
      if (sizes != guess_.sizes) found_.push_back(with_sizes(guess_, sizes));
  }

  void add_extent(std::int64_t extent) {
    if (extent >= least_extent && extent <= largest_number)
      found_.emplace_back(guess_).extent = extent;
  }

  void add_number(std::uint32_t index, std::int64_t value) {
    if (value != number(index) && value <= largest_number)
      found_.emplace_back(guess_).numbers[index] = value;
  }

  void add_fill(std::uint32_t index, Fill fill) { found_.emplace_back(guess_).fills[index] = fill; }

  /// Other values that suit the parameters' roles.
  void add_values(const std::vector<std::uint32_t>& parameters, bool larger_first) {
    for (const bool larger : {larger_first, !larger_first})
      for (const std::uint32_t index : parameters) {
        if (gaps_.is_memory(index)) {
          if (larger && gaps_.uses[index].steers) add_fill(index, Fill::counting);
        } else if (!gaps_.parameter(index).type.is_floating()) {
          larger ? add_larger(index) : add_smaller(index);
        }
      }
  }

  /// Gives each stride of the racing address room for all the values of those before it.
  void add_spread_strides(const std::vector<std::uint32_t>& parameters,
                          const reference::Run& whole) {
    for (const std::int64_t room : {1, 8, 64}) {
      Guess spread = guess_;
      std::int64_t stride = 0;
      for (const std::uint32_t index : parameters) {
        if (!is_free_stride(index)) continue;
        if (stride == 0) stride = room * number(index);
        spread.numbers[index] = std::min(stride, largest_number);
        stride = std::min(stride, largest_number) * multiples_of(index, whole);
      }
      found_.push_back(std::move(spread));
    }
  }

  bool is_free_stride(std::uint32_t index) const {
    const lang::ParameterUse& use = gaps_.uses[index];
    return gaps_.is_value(index) && use.is_stride && !use.is_bound && !use.is_divisor;
  }

  /// The values at which a condition on the parameter may turn.
  void add_turning_points(std::uint32_t index) {
    constexpr std::size_t most_constants = 3;
    const lang::ParameterUse& use = gaps_.uses[index];
    if (gaps_.is_memory(index)) return add_fill(index, use.steers ? Fill::counting : Fill::mixed);
    if (gaps_.parameter(index).type.is_floating()) {
      for (const std::int64_t value : {0, 100, -1}) add_number(index, value);
      return;
    }
    std::size_t taken = 0;
    for (auto constant = use.constants.rbegin();
         constant != use.constants.rend() && taken++ < most_constants; ++constant)
      add_number(index, *constant);
    add_larger(index);
    if (use.is_offset) add_number(index, 0);
    if (use.is_bound) add_number(index, number(index) - 1);
    add_smaller(index);
  }

 private:
  std::int64_t number(std::uint32_t index) const { return number_for(gaps_, guess_, index); }

  void add_larger(std::uint32_t index) {
    const std::int64_t value = number(index);
    if (value <= largest_number) add_number(index, value <= 0 ? least_extent : 4 * value);
  }

  void add_smaller(std::uint32_t index) {
    const lang::ParameterUse& use = gaps_.uses[index];
    if (number(index) > least_extent) add_number(index, std::max(number(index) / 4, least_extent));
    if (use.is_bound) return;
    if (use.is_divisor || use.is_outer_factor || use.is_stride) add_number(index, 1);
    if (use.is_offset && use.steers) add_number(index, 0);
  }

  /// A power of two above all that the stride was multiplied by.
  std::int64_t multiples_of(std::uint32_t index, const reference::Run& run) const {
    std::uint64_t highest = 1;
    for (const lang::Node* multiplier : gaps_.uses[index].multipliers)
      if (const reference::Observation* seen = run.trace.find(multiplier->id))
        highest = std::max(highest, std::min<std::uint64_t>(seen->highest, largest_number));
    return static_cast<std::int64_t>(std::bit_ceil(highest + 1));
  }

  const Gaps& gaps_;
  const Guess& guess_;
  std::vector<Guess> found_;
};

/// Whether the fault is of the kind that a wrong local size causes.
bool concerns_the_group(const Gaps& gaps, const reference::Fault& fault) {
  const lang::Node* node = gaps.flow.index().find(fault.node);
  return fault.kind == FaultKind::barrier_divergence || fault.kind == FaultKind::uninitialized ||
         (node && lang::contains(*node, [](const lang::Node& part) {
            return part.type.space == lang::AddressSpace::local;
          }));
}

}  // namespace

lang::Origins conditions_before(const lang::KernelFlow& flow, const lang::Node& statement) {
  const lang::Node& block = *flow.index().parent(statement);
  lang::Origins origins;
  if (const lang::Node* condition = lang::condition_of(*flow.index().parent(block)))
    origins = flow.value_of(*condition);
  const auto is_jump = [](const lang::Node& node) {
    return node.is<lang::Return>() || node.is<lang::Continue>() || node.is<lang::Break>() ||
           node.is<lang::Goto>();
  };
  for (const lang::NodePtr& earlier : block.children) {
    if (earlier.get() == &statement) break;
    if (earlier->is<lang::If>() && lang::contains(*earlier, is_jump))
      origins.add(flow.value_of(earlier->child(0)));
  }
  return origins;
}

lang::Origins origins_of(const Gaps& gaps, const reference::Fault& fault) {
  const lang::KernelFlow& flow = gaps.flow;
  const lang::Node* node = flow.index().find(fault.node);
  if (!node) return {};
  switch (fault.kind) {
    case FaultKind::out_of_bounds:
    case FaultKind::misaligned:
    case FaultKind::data_race: return flow.address_of(*node);
    case FaultKind::uninitialized: {
      lang::Origins origins = flow.initialization_of(*node);
      if (!node->is<lang::Assign>()) origins.add(flow.address_of(*node));
      return origins;
    }
    case FaultKind::barrier_divergence: {
      lang::Origins origins = flow.conditions_around(*node);
      for (const lang::Node* inner = node; const lang::Node* outer = flow.index().parent(*inner);
           inner = outer)
        if (outer->is<lang::Block>()) origins.add(conditions_before(flow, *inner));
      return origins;
    }
    default: return flow.inputs_of(*node);
  }
}

std::vector<std::uint32_t> guessed_among(const Gaps& gaps, const lang::Origins& origins) {
  std::vector<std::uint32_t> guessed;
  for (const std::uint32_t index : origins.parameters)
    if (gaps.lacks(index) && (gaps.is_value(index) || gaps.is_memory(index)))
      guessed.push_back(index);
  return guessed;
}

std::vector<Guess> guesses_to_cure(const Gaps& gaps, const Attempt& attempt, Attempts& attempts) {
  Neighbours next(gaps, attempt.guess);
  const std::int64_t extent = attempt.guess.extent;
  if (!attempt.run.fault) {
    next.add_extent(std::min<std::int64_t>(extent / 4, 16));
    next.add_extent(least_extent);
    return next.take();
  }
  const reference::Fault& fault = *attempt.run.fault;
  std::vector<std::uint32_t> involved = guessed_among(gaps, origins_of(gaps, fault));
  const bool is_race = fault.kind == FaultKind::data_race;
  const bool sizes_first = concerns_the_group(gaps, fault);
  if (sizes_first) next.add_other_sizes();
  if (is_race &&
      std::ranges::any_of(involved, [&](std::uint32_t i) { return next.is_free_stride(i); }))
    next.add_spread_strides(
        involved,
        attempts.run(attempt.test, {.overlooked = {FaultKind::data_race}, .trace = true}));
  // One sub-group to a group is what many kernels need and do not say.
  if (!sizes_first && attempt.run.sub_groups && is_race) next.add_other_sizes();
  if (!involved.empty()) next.add_extent(is_race ? 4 * extent : least_extent);
  next.add_values(involved, /*larger_first=*/is_race || fault.kind == FaultKind::uninitialized ||
                                fault.kind == FaultKind::barrier_divergence);
  next.add_other_sizes();
  // The bounds of the loops around it decide how far an address runs.
  if (const lang::Node* node = gaps.flow.index().find(fault.node))
    next.add_values(guessed_among(gaps, gaps.flow.conditions_around(*node)), false);
  return next.take();
}

std::vector<Guess> guesses_to_improve(const Gaps& gaps, const Attempt& attempt) {
  Neighbours next(gaps, attempt.guess);
  if (attempt.needs_large_sub_groups) next.add_other_sizes();

  const auto add_for_doubts = [&] {
    for (const reference::Doubt& doubt : attempt.run.doubts) {
      const lang::Node* node = gaps.flow.index().find(doubt.node);
      if (!node || doubt.reach == reference::Doubt::Reach::source) continue;
      const lang::Origins origins = gaps.flow.inputs_of(*node);
      if (attempt.run.sub_groups) next.add_other_sizes();
      next.add_values(guessed_among(gaps, origins), false);
      return;
    }
  };
  if (attempt.stores) add_for_doubts();

  const std::unordered_set<const lang::Node*> unreached(attempt.unreached.begin(),
                                                        attempt.unreached.end());
  lang::Origins conditions;
  for (const lang::Node* statement : attempt.unreached) {
    const lang::NodeIndex& index = gaps.flow.index();
    if (!unreached.contains(index.parent(*index.parent(*statement))))
      conditions.add(conditions_before(gaps.flow, *statement));
  }
  const std::vector<std::uint32_t> deciding = guessed_among(gaps, conditions);
  if (deciding.size() > 1) next.add_extent(4 * attempt.guess.extent);
  for (const std::uint32_t index : deciding) next.add_turning_points(index);
  if (conditions.local_ids || conditions.sizes || !attempt.stores) next.add_other_sizes();
  return next.take();
}

}  // namespace cldelta::interop

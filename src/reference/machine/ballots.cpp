#include "reference/machine/ballots.h"

#include <bitset>

namespace cldelta::reference {
namespace {

using Ballot = std::bitset<128>;

Ballot bits_below(std::uint64_t end) { return ~(Ballot().set() << end); }

/// The bits that an operation looks at, or sets.
Ballot mask_for(lang::Operation operation, std::uint32_t own, std::uint32_t max_size) {
  using enum lang::Operation;
  switch (operation) {
    case sub_group_inverse_ballot:
    case get_sub_group_eq_mask: return Ballot(1) << own;
    case sub_group_ballot_inclusive_scan:
    case get_sub_group_le_mask: return bits_below(own + 1);
    case sub_group_ballot_exclusive_scan:
    case get_sub_group_lt_mask: return bits_below(own);
    case get_sub_group_ge_mask: return bits_below(max_size) & ~bits_below(own);
    case get_sub_group_gt_mask: return bits_below(max_size) & ~bits_below(own + 1);
    default: return bits_below(max_size);
  }
}

}  // namespace

void take_ballot_apart(const ExecutionPoint& here, const Job& job, const AtomicOrder& order) {
  using enum lang::Operation;
  const LibraryCall& call = job.code.calls[here.instruction.extra];
  const lang::Operation operation = call.builtin->operation;
  const lang::NodeId node = here.site.node->id;
  Ballot mask = mask_for(operation, here.item.sub_group_local_id(), job.geometry.sub_groups.size);
  if (call.arguments.empty()) {
    for (std::size_t i = 0; i < call.result.size(); ++i)
      here.lane(call.result[i]) = exact_lane((mask >> 32 * i & bits_below(32)).to_ulong());
    return;
  }

  std::optional<Lane> uncertain;
  const auto read = [&](Register from) {
    const Lane lane = order.resolve(here.lane(from), lang::Scalar::u32);
    if (!lane.is_certain()) uncertain = lane;
    return lane.bits;
  };
  bool is_defined = true;
  if (operation == sub_group_ballot_bit_extract) {
    const std::uint64_t index = read(call.arguments[1][0]);
    mask = Ballot(1) << index;
    is_defined = index < here.item.sub_group->size;
  }
  Ballot set;
  for (std::size_t i = 0; i < call.arguments[0].size(); ++i)
    if ((mask >> 32 * i & bits_below(32)).any())
      set |= mask & Ballot(read(call.arguments[0][i])) << 32 * i;

  Lane result = exact_lane(set.count());
  if (operation == sub_group_ballot_find_lsb || operation == sub_group_ballot_find_msb) {
    is_defined = (set & bits_below(here.item.sub_group->size)).any();
    for (std::size_t i = 0; i < set.size(); ++i)
      if (const std::size_t bit = operation == sub_group_ballot_find_msb ? i : set.size() - 1 - i;
          set[bit])
        result.bits = bit;
  } else if (operation == sub_group_ballot_bit_extract || operation == sub_group_inverse_ballot) {
    result = as_any_truth(result, node);
  }
  here.lane(call.result[0]) =
      uncertain    ? unspecified_lane(result.bits, uncertain->cause, uncertain->origin)
      : is_defined ? result
                   : unspecified_lane(result.bits, Cause::open_result, node);
}

}  // namespace cldelta::reference

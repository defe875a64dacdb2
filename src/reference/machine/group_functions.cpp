#include "reference/machine/group_functions.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "reference/checks/bounds.h"
#include "reference/machine/ballots.h"
#include "reference/refusal.h"

namespace cldelta::reference {

Lane GroupFunctions::argument_of(WorkItem& item, std::size_t argument, std::size_t lane) const {
  return order_.resolve(item.registers[call_->arguments[argument][lane]],
                        node_->child(argument).type.scalar);
}

Lane GroupFunctions::truth_of(WorkItem& item) const {
  if (is_any_truth(item.registers[call_->arguments[0][0]])) return exact_lane(1);
  Evaluation evaluation{.node = node_->id};
  return compare(lang::BinaryOp::not_equal, lang::Scalar::i32, argument_of(item, 0), exact_lane(0),
                 evaluation);
}

void GroupFunctions::answer(WorkItem& item, const Lane& truth) const {
  item.registers[call_->result[0]] = as_any_truth(truth, node_->id);
}

std::uint64_t GroupFunctions::number_from(WorkItem& item, std::size_t argument) {
  return choices_.pin(at(item), call_->arguments[argument][0], node_->child(argument).type.scalar);
}

void GroupFunctions::require_equal(std::size_t argument) {
  WorkItem& first = *active_.front();
  for (WorkItem* item : active_)
    for (const Register lane : call_->arguments[argument]) {
      const Lane& own = item->registers[lane];
      if (own.bits != first.registers[lane].bits ||
          (own.certainty == Certainty::pointer && own.origin != first.registers[lane].origin))
        return reporter_.fault(
            at(*item), FaultKind::bad_argument,
            fmt::format("passes {}() another argument {} than {} does", call_->builtin->name,
                        argument + 1, job_.geometry.describe(first.global_id)));
      if (!own.is_certain() && own.certainty != Certainty::pointer)
        reporter_.doubt(at(*item),
                        "an argument must be equal in all work-items, and a device may compute it "
                        "in many ways");
    }
}

std::uint64_t GroupFunctions::cluster_size() {
  const std::size_t last = call_->arguments.size() - 1;
  const std::uint64_t size = number_from(*active_.front(), last);
  if (std::has_single_bit(size) && size <= job_.geometry.sub_groups.size) return size;
  reporter_.fault(at(*active_.front()), FaultKind::bad_argument,
                  fmt::format("asks for clusters of {}, which must be a power of two, and "
                              "at most the sub-group size of {}",
                              size, job_.geometry.sub_groups.size));
  return 1;
}

void GroupFunctions::fold(std::span<WorkItem* const> items) {
  const lang::Operation operation = call_->builtin->operation;
  const lang::Combiner combiner = call_->builtin->combiner;
  const lang::Scalar type = node_->type.scalar;
  const bool is_logical = combiner >= lang::Combiner::logical_and;
  const bool can_overflow =
      is_signed(type) && byte_size(type) >= 4 && combiner <= lang::Combiner::multiply;
  UnorderedFold fold(combiner, type);
  const auto give = [&](WorkItem& item, const Lane& result) {
    if (is_logical)
      answer(item, result);
    else
      item.registers[call_->result[0]] = result;
  };
  for (WorkItem* item : items) {
    const Lane value = is_logical ? truth_of(*item) : argument_of(*item, 0);
    if (operation == lang::Operation::group_scan_exclusive) give(*item, fold.result(node_->id));
    if (can_overflow) {
      Evaluation evaluation;
      arithmetic(combiner == lang::Combiner::add ? lang::BinaryOp::add : lang::BinaryOp::multiply,
                 type, fold.result(node_->id), type, value, evaluation);
      if (evaluation.signed_overflow == Hazard::certain)
        reporter_.doubt(at(*item),
                        "a reduction or a scan overflows, of which the specification says nothing");
    }
    fold.add(value, node_->id);
    if (operation == lang::Operation::group_scan_inclusive) give(*item, fold.result(node_->id));
  }
  if (operation != lang::Operation::group_reduce &&
      operation != lang::Operation::group_clustered_reduce)
    return;
  const Lane total = fold.result(node_->id);
  for (WorkItem* item : items) give(*item, total);
}

void GroupFunctions::fold_clusters() {
  const std::uint64_t size = cluster_size();
  for (auto first = active_.begin(); first != active_.end();) {
    const auto end = std::find_if(first, active_.end(), [&](const WorkItem* item) {
      return item->sub_group_local_id() / size != (*first)->sub_group_local_id() / size;
    });
    fold({first, end});
    first = end;
  }
}

void GroupFunctions::all_equal() {
  const lang::Scalar type = node_->child(0).type.scalar;
  Evaluation evaluation{.rules = at(*active_.front()).site.rules, .node = node_->id};
  Lane all = exact_lane(1);
  for (WorkItem* item : active_)
    all = combine(lang::Combiner::logical_and, lang::Scalar::i32, all,
                  compare(lang::BinaryOp::equal, type, argument_of(*active_.front(), 0),
                          argument_of(*item, 0), evaluation),
                  node_->id);
  for (WorkItem* item : active_) answer(*item, all);
}

void GroupFunctions::ballot() {
  std::array<Lane, 4> words{};
  if (job_.geometry.sub_groups.size > 32 * words.size())
    refuse(*node_, "a ballot of more than 128 work-items");
  for (WorkItem* item : active_) {
    const Lane truth = truth_of(*item);
    Lane& word = words.at(item->sub_group_local_id() / 32);
    word.bits |= truth.bits << item->sub_group_local_id() % 32;
    if (!truth.is_certain()) word = unspecified_lane(word.bits, truth.cause, truth.origin);
  }
  for (WorkItem* item : active_)
    for (std::size_t i = 0; i < words.size(); ++i) item->registers[call_->result[i]] = words[i];
}

GroupFunctions::Source GroupFunctions::source_for(WorkItem& item) {
  using enum lang::Operation;
  const lang::Operation operation = call_->builtin->operation;
  if (call_->builtin->party == lang::Party::work_group) {
    std::uint64_t position = 0;
    for (std::size_t i = item.group->extent.size(); i-- > 0;) {
      const bool is_given = i + 1 < call_->arguments.size();
      const std::uint64_t id = is_given ? number_from(item, i + 1) : 0;
      if (id >= item.group->extent[i]) return {-1};
      if (!is_given && item.group->extent[i] > 1)
        reporter_.doubt(at(item), "a broadcast names fewer dimensions than the work-group has");
      position = position * item.group->extent[i] + id;
    }
    return {static_cast<std::int64_t>(position)};
  }
  if (operation == group_broadcast_first) return {active_.front()->sub_group_local_id()};
  const std::int64_t own = item.sub_group_local_id();
  const std::int64_t size = job_.geometry.sub_groups.size;
  const bool has_two_values =
      operation == group_shuffle_two_up || operation == group_shuffle_two_down;
  const auto given = static_cast<std::int64_t>(number_from(item, has_two_values ? 2 : 1));
  switch (operation) {
    case group_shuffle_xor: return {own ^ given};
    case group_shuffle_up: return {own - given};
    case group_shuffle_down: return {own + given};
    case group_shuffle_two_up:
      return own >= given ? Source{own - given, 1} : Source{own - given + size, 0};
    case group_shuffle_two_down:
      return own + given < size ? Source{own + given, 0} : Source{own + given - size, 1};
    case group_rotate:
    case group_clustered_rotate: {
      const auto cluster =
          operation == group_rotate ? size : static_cast<std::int64_t>(cluster_size());
      // The remainder of a negative sum is no work-item's id by the letter.
      const std::int64_t place = (own % cluster + given) % cluster;
      return {place < 0 ? -1 : own - own % cluster + place};
    }
    default: return {given};
  }
}

void GroupFunctions::exchange() {
  using enum lang::Operation;
  const lang::Builtin& builtin = *call_->builtin;
  if (builtin.operation == group_broadcast || builtin.operation == group_rotate ||
      builtin.operation == group_clustered_rotate)
    for (std::size_t i = 1; i < call_->arguments.size(); ++i) require_equal(i);
  const WorkItem& first = *active_.front();
  const std::uint32_t base = builtin.party == lang::Party::work_group ? first.group->first_item
                                                                      : first.sub_group->first_item;
  for (WorkItem* item : active_) {
    const Source source = source_for(*item);
    const auto giver = std::partition_point(
        active_.begin(), active_.end(),
        [&](const WorkItem* other) { return other->number - base < source.position; });
    const bool exists = giver != active_.end() && (*giver)->number - base == source.position;
    if (!exists && builtin.party != lang::Party::active_in_sub_group)
      reporter_.fault(at(*item), FaultKind::bad_argument,
                      fmt::format("asks {}() for a work-item that is not there", builtin.name));
    for (std::size_t lane = 0; lane < call_->result.size(); ++lane)
      item->registers[call_->result[lane]] =
          exists ? flushable(node_->type.scalar, argument_of(**giver, source.argument, lane),
                             at(*item).site.rules, node_->id)
                 : unspecified_lane(0, Cause::open_result, node_->id);
  }
}

void GroupFunctions::transfer_block() {
  const bool reads = call_->builtin->operation == lang::Operation::group_block_read;
  const lang::Scalar type = node_->child(0).type.element->scalar;
  const std::vector<Register>& lanes = reads ? call_->result : call_->arguments[1];
  const std::uint32_t size = job_.geometry.sub_groups.size;
  require_equal(0);
  if (active_.size() != size)
    reporter_.fault(at(*active_.front()), FaultKind::bad_argument,
                    "uses a block function in a sub-group that is not full");
  for (WorkItem* item : active_) {
    Instruction typed = at(*item).instruction;
    typed.type = type;
    Site site = at(*item).site;
    const ExecutionPoint here{typed, site, *item};
    const Lane& address = item->registers[call_->arguments[0][0]];
    const AccessKind kind = reads ? AccessKind::read : AccessKind::write;
    if (address.certainty != Certainty::pointer)
      return report_bad_address(reporter_, here, address, kind);
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      Pointer pointer = Pointer::of(address);
      const std::uint64_t element = item->sub_group_local_id() + i * size;
      pointer.offset += static_cast<std::int64_t>(element * byte_size(type));
      // The extension asks this much of the block's start.
      site.alignment = element != 0 ? 1
                       : reads && node_->child(0).type.element->space == lang::AddressSpace::global
                           ? 4
                           : 16;
      const Location place = accesses_.locate(here, pointer, byte_size(type), kind);
      if (reads)
        item->registers[lanes[i]] = accesses_.load_lane(here, place);
      else if (place.object)
        place.object->contents.store(place.offset, type, item->registers[lanes[i]]);
    }
  }
}

void GroupFunctions::perform(std::span<WorkItem* const> active) {
  const ExecutionPoint first = at(*active.front());
  active_ = active;
  call_ = &job_.code.calls[first.instruction.extra];
  node_ = first.site.node;
  using enum lang::Operation;
  switch (call_->builtin->operation) {
    case group_reduce:
    case group_scan_inclusive:
    case group_scan_exclusive: return fold(active);
    case group_clustered_reduce: return fold_clusters();
    case group_all_equal: return all_equal();
    case group_ballot: return ballot();
    case group_block_read:
    case group_block_write: return transfer_block();
    case group_elect:
      for (WorkItem* item : active) answer(*item, exact_lane(item == active.front()));
      return;
    case sub_group_inverse_ballot:
      require_equal(0);
      for (WorkItem* item : active) take_ballot_apart(at(*item), job_, order_);
      return;
    default: return exchange();
  }
}

}  // namespace cldelta::reference

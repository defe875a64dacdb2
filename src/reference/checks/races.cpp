#include "reference/checks/races.h"

#include <fmt/core.h>

namespace cldelta::reference {
namespace {

constexpr std::uint64_t local_fence = 1;
constexpr std::uint64_t global_fence = 2;

}  // namespace

void RaceCheck::start_group(const Group& group) {
  // A new epoch also parts a replayed group from its own first run. A work-item that is replayed
  // alone must stay in the epoch of its neighbours.
  global_ = {.epoch = global_.epoch + job_.code.traits.cooperates,
             .first_peer = group.first_item,
             .peers = group.size};
  local_ = {.epoch = local_.epoch + 1, .peers = UINT32_MAX};
  first_global_epoch_ = global_.epoch;
  first_local_epoch_ = local_.epoch;
}

void RaceCheck::pass_barrier(std::uint64_t flags) {
  local_.epoch += (flags & local_fence) != 0;
  global_.epoch += (flags & global_fence) != 0;
}

std::uint32_t RaceCheck::phase(lang::AddressSpace space) const {
  return space == lang::AddressSpace::global ? global_.epoch - first_global_epoch_
                                             : local_.epoch - first_local_epoch_;
}

void RaceCheck::check(const MemoryAccess& access) {
  const WorkItem& item = access.here.item;
  Object& object = access.object;
  const auto [offset, size] = access.span();
  Accessor accessor = object.space == lang::AddressSpace::local ? local_ : global_;
  // An async copy is by no work-item and, once waited for, is ordered with all of the group.
  const bool is_async = access.here.instruction.op == Op::async_copy;
  accessor.work_item = is_async ? 0 : item.number;
  if (const auto race = object.log.find_race(offset, size, access.kind, accessor)) [[unlikely]]
    report(access, *race, accessor.is_peer(race->earlier.work_item));
  // Each work-item has a restrict pointer of its own, and compilers do carry values across barriers
  // on the strength of it.
  if (job_.code.traits.pauses &&
      (object.is_restricted ||
       (item.restrictions.is_watching() && item.restrictions.covers(access.pointer.object))) &&
      object.log.find_race(offset, size, access.kind, {.work_item = item.number}))
    reporter_.doubt(
        access.here,
        "work-items pass a value to each other through memory that is declared restrict");
  if (is_async) accessor = {item.number, UINT32_MAX, accessor.first_peer, accessor.peers};
  object.log.record(offset, size, access.kind, accessor, access.here.instruction.site);
}

void RaceCheck::report(const MemoryAccess& access, const Race& race, bool is_same_group) {
  const Geometry& geometry = job_.geometry;
  reporter_.fault(
      access.here, FaultKind::data_race,
      fmt::format("{}, which {} {}{}, {}", describe_access(access),
                  geometry.describe(geometry.global_id(race.earlier.work_item)), verb_of(race.kind),
                  describe_place(job_.code, race.earlier.site),
                  is_same_group ? fmt::format("with no barrier on {} memory between them",
                                              name_of(access.object.space))
                                : "in another work-group"),
      &access.object);
}

}  // namespace cldelta::reference

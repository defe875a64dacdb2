#include "reference/checks/races.h"

#include <fmt/format.h>

namespace cldelta::reference {
namespace {

constexpr Fenced synchronized_kinds[] = {Fenced::local, Fenced::global};
constexpr Scope shared_scopes[] = {Scope::sub_group, Scope::work_group, Scope::device};

constexpr std::size_t at(Fenced memory) { return static_cast<std::size_t>(memory); }
constexpr std::size_t at(Scope scope) { return static_cast<std::size_t>(scope); }
constexpr bool fences(std::uint64_t flags, Fenced memory) { return flags >> at(memory) & 1; }

Fenced fenced_as(const Object& object) {
  return object.image                                ? Fenced::image
         : object.space == lang::AddressSpace::local ? Fenced::local
                                                     : Fenced::global;
}

std::uint32_t first_within(const WorkItem& item, Scope scope) {
  if (scope == Scope::device) return 0;
  return scope == Scope::sub_group && item.sub_group ? item.sub_group->first_item
                                                     : item.group->first_item;
}

}  // namespace

void RaceCheck::start_group(const Group& group) {
  // A new time also parts a replayed group from its own first run. A work-item that is replayed
  // alone must stay unordered with its neighbours.
  ++now_;
  group_.fill({group.first_item, group.size, job_.code.traits.cooperates ? now_ : 0});
  group_[at(Fenced::local)] = {0, UINT32_MAX, now_};
  phases_ = {};
}

Accessor RaceCheck::accessor_of(const WorkItem& item, Fenced memory) const {
  const SubGroup* own = item.sub_group;
  return {item.number, now_, group_[at(memory)],
          own ? Peers{own->first_item, own->size, own->fenced_at[at(memory)]} : Peers{}};
}

History RaceCheck::release(const WorkItem& item, Fenced memory) {
  ++now_;
  return happens_before_.release(accessor_of(item, memory),
                                 item.synchronization[at(memory)].acquired);
}

void RaceCheck::pass_barrier(std::span<WorkItem> items, Scope party, std::uint64_t flags,
                             Scope scope) {
  const bool synchronizes = job_.code.traits.synchronizes;
  const Scope fenced_within = std::min(party, scope);
  ++now_;
  for (const Fenced memory : {Fenced::local, Fenced::global, Fenced::image}) {
    if (!fences(flags, memory)) continue;
    if (fenced_within == Scope::work_group) {
      group_[at(memory)].fenced_at = now_;
      ++phases_[at(memory)];
    } else if (fenced_within == Scope::sub_group) {
      for (WorkItem& item : items) item.sub_group->fenced_at[at(memory)] = now_;
    }
  }
  if (!synchronizes && !fences(flags, Fenced::image)) return;
  for (WorkItem& item : items)
    fence(item, flags, {scope > party ? MemoryOrder::acq_rel : MemoryOrder::acquire, scope});
  for (const Fenced memory : synchronized_kinds) {
    if (!fences(flags, memory)) continue;
    History shared{};
    for (const WorkItem& item : items)
      shared = happens_before_.join(shared, item.synchronization[at(memory)].acquired);
    for (WorkItem& item : items) item.synchronization[at(memory)].acquired = shared;
  }
}

void RaceCheck::fence(WorkItem& item, std::uint64_t flags, Ordering ordering) {
  if (fences(flags, Fenced::image) && ordering.order != MemoryOrder::relaxed)
    item.image_fenced_at = ++now_;
  if (!job_.code.traits.has_atomics) return;
  for (const Fenced memory : synchronized_kinds) {
    if (!fences(flags, memory)) continue;
    Synchronization& own = item.synchronization[at(memory)];
    for (const Scope scope : shared_scopes)
      if (ordering.acquires() && scope <= ordering.scope)
        own.acquired =
            happens_before_.join(own.acquired, std::exchange(own.acquirable[at(scope)], {}));
    if (!ordering.releases()) continue;
    const History history = release(item, memory);
    for (const Scope scope : shared_scopes)
      if (scope <= ordering.scope) own.released[at(scope)] = history;
  }
}

void RaceCheck::synchronize(WorkItem& item, const Object& object, std::uint64_t location,
                            AtomicOp op, Ordering ordering) {
  const Scope widest = std::min(
      ordering.scope, fenced_as(object) == Fenced::local ? Scope::work_group : Scope::device);
  for (const Fenced memory : synchronized_kinds) {
    Synchronization& own = item.synchronization[at(memory)];
    const bool is_ordered = memory == fenced_as(object) || ordering.order == MemoryOrder::seq_cst;
    const bool releases = is_ordered && ordering.releases() && op != AtomicOp::load;
    if (!releases && own.released[at(Scope::sub_group)] == History::none &&
        !released_.contains(location))
      continue;
    std::array<Released, 4>& by_scope = released_[location][at(memory)];
    // A store ends the release sequences before it; an update continues them.
    if (op == AtomicOp::store) by_scope = {};
    for (const Scope scope : shared_scopes) {
      Released& passed = by_scope[at(scope)];
      if (passed.party != first_within(item, scope))
        passed = {History::none, first_within(item, scope)};
      History& into = is_ordered && ordering.acquires() ? own.acquired : own.acquirable[at(scope)];
      if (scope <= widest) into = happens_before_.join(into, passed.history);
    }
    if (op == AtomicOp::load) continue;
    const History history = releases ? release(item, memory) : History::none;
    for (const Scope scope : shared_scopes)
      if (Released& passed = by_scope[at(scope)]; scope <= widest)
        passed.history =
            happens_before_.join(passed.history, releases ? history : own.released[at(scope)]);
  }
}

bool RaceCheck::check(const MemoryAccess& access) {
  const WorkItem& item = access.here.item;
  Object& object = access.object;
  const auto [offset, size] = access.span();
  const Fenced memory = fenced_as(object);
  Accessor accessor = accessor_of(item, memory);
  // An async copy is by no work-item and, once waited for, is ordered with all of the group.
  const bool is_async = access.here.instruction.op == Op::async_copy;
  if (is_async) accessor = {.group = accessor.group};
  const bool races = object.log.find_race(offset, size, access.kind, accessor) &&
                     check_unordered(access, accessor, memory);
  // Each work-item has a restrict pointer of its own, and compilers do carry values across barriers
  // on the strength of it.
  if (job_.code.traits.pauses &&
      (object.is_restricted ||
       (item.restrictions.is_watching() && item.restrictions.covers(access.pointer.object))) &&
      object.log.find_race(offset, size, access.kind, {.work_item = item.number}))
    reporter_.doubt(
        access.here,
        "work-items pass a value to each other through memory that is declared restrict");
  if (object.image && !modifies(access.kind))
    if (const auto writer = object.log.last_writer(offset);
        writer && writer->work_item == item.number && writer->time >= item.image_fenced_at)
      reporter_.doubt(
          access.here,
          "a work-item reads a pixel that it wrote, with no CLK_IMAGE_MEM_FENCE between");
  accessor.work_item = item.number;
  object.log.record(offset, size, access.kind, accessor, access.here.instruction.site);
  return races;
}

bool RaceCheck::check_unordered(const MemoryAccess& access, const Accessor& accessor,
                                Fenced memory) {
  const History acquired = memory == Fenced::image
                               ? History::none
                               : access.here.item.synchronization[at(memory)].acquired;
  for (const Race& race :
       access.object.log.find_races(access.span().offset, access.size, access.kind, accessor))
    if (!happens_before_.covers(acquired, race.earlier)) {
      report(access, race, accessor.scope_shared_with(race.earlier.work_item));
      return true;
    }
  reporter_.doubt(access.here,
                  "only a release and an acquisition order this access, and the reference runs "
                  "just one order of them");
  return false;
}

void RaceCheck::report(const MemoryAccess& access, const Race& race, Scope shared) {
  const Geometry& geometry = job_.geometry;
  const Op op = access.here.instruction.op;
  const bool is_weighed =
      op == Op::load || op == Op::store || (op == Op::image && modifies(access.kind));
  const bool are_atomic = std::min(scope_of(access.kind), scope_of(race.kind)) != Scope::work_item;
  reporter_.fault(
      access.here, FaultKind::data_race,
      fmt::format("{}, which {} {}{}, {}", describe_access(access),
                  geometry.describe(geometry.global_id(race.earlier.work_item)), verb_of(race.kind),
                  describe_place(job_.code, race.earlier.site),
                  are_atomic ? "outside the scope of one of them"
                  : shared == Scope::device
                      ? "in another work-group"
                      : fmt::format("with no barrier on {} memory between them",
                                    access.object.image ? "image" : name_of(access.object.space))),
      &access.object, is_weighed ? Harm::if_used : Harm::certain);
}

}  // namespace cldelta::reference

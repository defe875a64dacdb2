#include "reference/machine/collectives.h"

#include <algorithm>
#include <array>

#include "reference/checks/bounds.h"
#include "reference/checks/convergence.h"

namespace cldelta::reference {

bool Collectives::perform(std::span<WorkItem> items) {
  const auto leader = std::find_if(items.begin(), items.end(), [&](const WorkItem& item) {
    return !has_halted(job_.code, item);
  });
  if (leader == items.end()) {
    copies_.check_none_left(items.back());
    return false;
  }
  check_convergence(reporter_, job_, *leader, items);
  const ExecutionPoint first = paused_at(job_.code, *leader);
  if (first.instruction.op == Op::barrier) pass_barrier(first, items, Scope::work_group);
  if (first.instruction.op == Op::async_copy) async_copy(first);
  // Only if their divergence is overlooked do some wait elsewhere.
  active_.clear();
  for (WorkItem& item : items)
    if (item.next == leader->next && first.instruction.op == Op::collective)
      active_.push_back(&item);
  if (!active_.empty()) functions_.perform(active_);
  for (WorkItem& item : items) {
    if (has_halted(job_.code, item)) continue;
    const ExecutionPoint here = paused_at(job_.code, item);
    const Instruction& in = here.instruction;
    if (in.op == Op::wait) {
      wait(here);
    } else if (in.op == Op::async_copy) {
      const std::uint64_t given = here.lane(in.a + 5).bits;
      here.lane(in.out) = exact_lane(given != 0 ? given : events_);
    } else {
      item.order.pass_barrier();
    }
    ++item.next;
  }
  return true;
}

bool Collectives::perform_in_sub_group(std::span<WorkItem> items) {
  const Code& code = job_.code;
  active_.clear();
  for (WorkItem& item : items) {
    if (!waits_for_sub_group(code.instructions[item.next].op)) continue;
    const auto progress = active_.empty() ? std::strong_ordering::less
                                          : compare_progress(code, item, *active_.front());
    if (std::is_lt(progress)) active_.clear();
    if (std::is_lteq(progress)) active_.push_back(&item);
  }
  if (active_.empty()) return false;
  const ExecutionPoint here = paused_at(code, *active_.front());
  const bool is_barrier = here.instruction.op == Op::sub_group_barrier;
  if (is_barrier || code.calls[here.instruction.extra].builtin->party == lang::Party::sub_group)
    check_convergence(reporter_, job_, here.item, items);
  else if (active_.size() != items.size() && waits_in_a_loop(code, here.item))
    reporter_.doubt(here,
                    "only a part of a sub-group is here, in a loop, and which work-items meet is "
                    "then the device's choice");
  if (is_barrier)
    pass_barrier(here, items, Scope::sub_group);
  else
    functions_.perform(active_);
  for (WorkItem* item : active_) {
    if (is_barrier) item->order.pass_barrier();
    ++item->next;
  }
  return true;
}

void Collectives::pass_barrier(const ExecutionPoint& here, std::span<WorkItem> items, Scope party) {
  const std::uint64_t flags = choices_.pin(here, here.instruction.a, lang::Scalar::u32);
  if (flags >> fenced_kinds)
    reporter_.fault(here, FaultKind::bad_argument, "passes a barrier flags that name no memory");
  races_.pass_barrier(items, party, flags, atomics_.scope_in(here, here.instruction.a + 1));
}

void Collectives::async_copy(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  const Site& site = here.site;
  const lang::Scalar size_type = lang::size_type(job_.test.program).scalar;
  const std::uint64_t count = choices_.pin(here, in.a + 2, size_type);
  const std::uint64_t given_event = here.lane(in.a + 5).bits;
  const std::uint64_t event = given_event != 0 ? given_event : ++events_;

  std::array<Transfer, 2> sides;  // The destination, then the source.
  std::array<Pointer, 2> pointers;
  for (int i = 0; i < 2; ++i) {
    const std::uint64_t stride = choices_.pin(here, in.a + 3 + i, size_type);
    if (stride == 0) reporter_.fault(here, FaultKind::async_copy, "copies with a stride of 0");
    if (here.lane(in.a + i).certainty != Certainty::pointer)
      return report_bad_address(reporter_, here, here.lane(in.a + i),
                                i == 0 ? AccessKind::write : AccessKind::read);
    pointers[i] = Pointer::of(here.lane(in.a + i));
    sides[i] = {.event = event,
                .object = pointers[i].object,
                .first = {static_cast<std::uint32_t>(pointers[i].offset), site.extent},
                .stride = std::clamp<std::uint64_t>(stride, 1, UINT32_MAX) * site.extent,
                .count = count,
                .writes = i == 0,
                .site = in.site};
  }
  for (std::uint64_t n = 0; n < count; ++n) {
    const Location from = accesses_.locate(here, pointers[1], site.extent, AccessKind::read);
    const Location to = accesses_.locate(here, pointers[0], site.extent, AccessKind::write);
    if (!from.object || !to.object) break;
    to.object->contents.copy(to.offset, from.object->contents, from.offset, site.extent);
    for (const Span& hole : job_.code.paddings[site.padding])
      to.object->contents.make_unspecified(to.offset + hole.offset, hole.size);
    for (int i = 0; i < 2; ++i) pointers[i].offset += static_cast<std::int64_t>(sides[i].stride);
    budget_.spend_together(1);
  }
  for (const Transfer& side : sides) copies_.add(side);
}

void Collectives::wait(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  const lang::Scalar event_type = lang::size_type(job_.test.program).scalar;
  const auto count = static_cast<std::int64_t>(choices_.pin(here, in.a, lang::Scalar::i32));
  Instruction load = in;
  load.type = event_type;
  const ExecutionPoint read{load, here.site, here.item};
  for (std::int64_t i = 0; i < count; ++i) {
    if (here.lane(in.a + 1).certainty != Certainty::pointer)
      return report_bad_address(reporter_, here, here.lane(in.a + 1), AccessKind::read);
    Pointer list = Pointer::of(here.lane(in.a + 1));
    list.offset += i * byte_size(event_type);
    const Location at = accesses_.locate(read, list, byte_size(event_type), AccessKind::read);
    if (!at.object) return;
    copies_.wait_for(accesses_.load_lane(read, at).bits);
  }
}

}  // namespace cldelta::reference

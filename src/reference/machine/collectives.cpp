#include "reference/machine/collectives.h"

#include <algorithm>
#include <array>

#include "reference/checks/bounds.h"
#include "reference/checks/convergence.h"

namespace cldelta::reference {

bool Collectives::perform(std::span<WorkItem> items) {
  check_convergence(reporter_, job_, items);
  bool any_paused = false;
  for (WorkItem& item : items) {
    if (has_halted(job_.code, item)) continue;
    const ExecutionPoint here = paused_at(job_.code, item);
    const Instruction& in = here.instruction;
    const bool is_first = !any_paused;
    any_paused = true;
    if (in.op == Op::wait) {
      wait(here);
    } else if (in.op == Op::async_copy) {
      if (is_first) async_copy(here);
      const std::uint64_t given = here.lane(in.a + 5).bits;
      here.lane(in.out) = exact_lane(given != 0 ? given : events_);
    } else {
      if (is_first) races_.pass_barrier(choices_.pin(here, in.a, lang::Scalar::u32));
      item.order.pass_barrier();
    }
    ++item.next;
  }
  if (!any_paused) copies_.check_none_left(items.back());
  return any_paused;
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

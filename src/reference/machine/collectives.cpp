#include <fmt/core.h>

#include <algorithm>

#include "reference/machine/machine.h"

namespace cldelta::reference {
namespace {

constexpr std::uint64_t local_fence = 1;
constexpr std::uint64_t global_fence = 2;

bool same_operand(const Lane& a, const Lane& b) {
  const bool is_pointer = a.certainty == Certainty::pointer;
  return a.bits == b.bits && is_pointer == (b.certainty == Certainty::pointer) &&
         (!is_pointer || a.origin == b.origin);
}

}  // namespace

void Machine::check_convergence() {
  const auto is_paused = [&](const WorkItem& item) {
    return code_.instructions[item.next].op != Op::halt;
  };
  const auto leader = std::find_if(items_.begin(), items_.end(), is_paused);
  if (leader == items_.end()) return;
  item_ = &*leader;
  const Instruction& in = code_.instructions[leader->next];

  const auto in_same_iteration = [&](const WorkItem& other, std::uint32_t instruction) {
    const auto& counters = code_.loop_counters[site_of(code_.instructions[instruction]).loops];
    return std::all_of(counters.begin(), counters.end(), [&](Register counter) {
      return other.registers[counter].bits == lane(counter).bits;
    });
  };
  const auto difference = [&](const WorkItem& other) -> std::string {
    if (!is_paused(other)) return "ends without reaching";
    if (other.next != leader->next)
      return fmt::format("passes by, to wait{}",
                         describe_place(code_.instructions[other.next].site));
    if (other.calls != leader->calls) return "reaches through other calls";
    bool agrees = in_same_iteration(other, other.next);
    for (const std::uint32_t call : other.calls) agrees &= in_same_iteration(other, call);
    if (!agrees) return "reaches in another iteration of a loop";
    // Each work-item has a list of events of its own.
    const int compared = in.op == Op::wait ? 1 : in.detail;
    for (int i = 0; i < compared; ++i)
      if (!same_operand(other.registers[in.a + i], lane(in.a + i)))
        return "reaches with other arguments";
    return {};
  };
  for (const WorkItem& other : items_)
    if (const std::string what = difference(other); !what.empty())
      fault(in, in.op == Op::barrier ? FaultKind::barrier_divergence : FaultKind::async_copy,
            fmt::format("waits at {}(), which {} of the same group {}",
                        site_of(in).node->as<lang::BuiltinCall>().name,
                        job_.geometry.describe(other.global_id), what));
}

bool Machine::perform_collective() {
  const Instruction* pause = nullptr;
  for (WorkItem& item : items_) {
    const Instruction& in = code_.instructions[item.next];
    if (in.op == Op::halt) continue;
    item_ = &item;
    const bool is_first = !pause;
    pause = &in;
    if (in.op == Op::wait) {
      wait(in);
    } else if (in.op == Op::async_copy) {
      if (is_first) async_copy(in);
      const std::uint64_t given = lane(in.a + 5).bits;
      lane(in.out) = exact_lane(given != 0 ? given : events_);
    } else {
      const std::uint64_t flags = is_first ? pin(in, in.a, lang::Scalar::u32) : 0;
      local_accessor_.epoch += (flags & local_fence) != 0;
      global_accessor_.epoch += (flags & global_fence) != 0;
      item.order.pass_barrier();
    }
    ++item.next;
  }
  if (!pause && !transfers_.empty()) {
    const Instruction copy{.site = transfers_.front().site};
    transfers_.clear();
    fault(copy, FaultKind::async_copy, "ends without waiting for this copy");
  }
  return pause != nullptr;
}

void Machine::async_copy(const Instruction& in) {
  const Site& site = site_of(in);
  const lang::Scalar size_type = lang::size_type(job_.test.program).scalar;
  const std::uint64_t count = pin(in, in.a + 2, size_type);
  const std::uint64_t given_event = lane(in.a + 5).bits;
  const std::uint64_t event = given_event != 0 ? given_event : ++events_;

  std::array<Transfer, 2> sides;  // The destination, then the source.
  std::array<Pointer, 2> pointers;
  for (int i = 0; i < 2; ++i) {
    const std::uint64_t stride = pin(in, in.a + 3 + i, size_type);
    if (stride == 0) fault(in, FaultKind::async_copy, "copies with a stride of 0");
    if (lane(in.a + i).certainty != Certainty::pointer)
      return report_bad_address(in, lane(in.a + i), i == 0 ? AccessKind::write : AccessKind::read);
    pointers[i] = Pointer::of(lane(in.a + i));
    sides[i] = {.event = event,
                .object = pointers[i].object,
                .first = {static_cast<std::uint32_t>(pointers[i].offset), site.extent},
                .stride = std::clamp<std::uint64_t>(stride, 1, UINT32_MAX) * site.extent,
                .count = count,
                .writes = i == 0,
                .site = in.site};
  }
  for (std::uint64_t n = 0; n < count; ++n) {
    const Location from = locate(in, pointers[1], site.extent, AccessKind::read);
    const Location to = locate(in, pointers[0], site.extent, AccessKind::write);
    if (!from.object || !to.object) break;
    to.object->contents.copy(to.offset, from.object->contents, from.offset, site.extent);
    for (const Span& hole : code_.paddings[site.padding])
      to.object->contents.make_unspecified(to.offset + hole.offset, hole.size);
    for (int i = 0; i < 2; ++i) pointers[i].offset += static_cast<std::int64_t>(sides[i].stride);
    ++steps_;
  }
  transfers_.insert(transfers_.end(), sides.begin(), sides.end());
}

void Machine::wait(const Instruction& in) {
  const lang::Scalar event_type = lang::size_type(job_.test.program).scalar;
  const auto count = static_cast<std::int64_t>(pin(in, in.a, lang::Scalar::i32));
  Instruction read = in;
  read.type = event_type;
  for (std::int64_t i = 0; i < count; ++i) {
    if (lane(in.a + 1).certainty != Certainty::pointer)
      return report_bad_address(in, lane(in.a + 1), AccessKind::read);
    Pointer list = Pointer::of(lane(in.a + 1));
    list.offset += i * byte_size(event_type);
    const Location at = locate(read, list, byte_size(event_type), AccessKind::read);
    if (!at.object) return;
    const std::uint64_t event = load_lane(read, at).bits;
    std::erase_if(transfers_, [&](const Transfer& transfer) { return transfer.event == event; });
  }
}

void Machine::check_transfers(const Instruction& in, std::uint32_t object, Span span,
                              AccessKind kind) {
  for (const Transfer& transfer : transfers_) {
    if (transfer.object != object || (!transfer.writes && !modifies(kind))) continue;
    // The last element that starts before the access ends is the one that can overlap it.
    const std::uint64_t end = span.offset + span.size;
    if (end <= transfer.first.offset || transfer.count == 0) continue;
    const std::uint64_t element =
        std::min((end - 1 - transfer.first.offset) / transfer.stride, transfer.count - 1);
    if (transfer.first.offset + element * transfer.stride + transfer.first.size > span.offset)
      fault(in, FaultKind::data_race,
            fmt::format("accesses byte {} of {} before waiting for the async copy{}", span.offset,
                        describe(objects_[object]), describe_place(transfer.site)),
            &objects_[object]);
  }
}

}  // namespace cldelta::reference

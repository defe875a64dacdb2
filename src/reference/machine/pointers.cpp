#include "reference/machine/pointers.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "reference/checks/aliasing.h"

namespace cldelta::reference {
namespace {

/// Farther than any object is long, and far from overflow.
constexpr std::int64_t farthest_offset = std::int64_t{1} << 60;

}  // namespace

void PointerArithmetic::advance(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  std::uint64_t index = choices_.pin(here, in.b, in.type);
  // An index as wide as an address wraps like one, so a huge unsigned index is a negative one.
  const unsigned address_size = job_.test.program.address_bits / 8;
  if (byte_size(in.type) >= address_size)
    index = canonical(lang::integer_scalar(address_size, true), index);
  const __int128 distance =
      __int128{static_cast<std::int64_t>(index)} * in.extra * (in.detail ? -1 : 1);
  Lane moved = here.lane(in.a);
  moved.bits = static_cast<std::int64_t>(std::clamp<__int128>(
      static_cast<std::int64_t>(moved.bits) + distance, -farthest_offset, farthest_offset));
  const bool is_inside =
      moved.certainty == Certainty::pointer ? Pointer::of(moved).covers(0) : distance == 0;
  // A run that weighs faults judges the access, if there is one.
  if (!is_inside && !reporter_.weighs_faults())
    reporter_.doubt(here, "a pointer is moved out of its object, which compilers assume away");
  here.lane(in.out) = moved;
}

void PointerArithmetic::rebound(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  if (here.lane(in.a).certainty != Certainty::pointer) {
    if (in.op == Op::narrow)
      reporter_.doubt(here, "a member is reached through a pointer to no object");
    here.lane(in.out) = exact_lane(here.lane(in.a).bits + in.extra);
    return;
  }
  Pointer pointer = Pointer::of(here.lane(in.a));
  if (in.op == Op::narrow) {
    pointer.offset += in.extra;
    if (!pointer.covers(0))
      reporter_.doubt(here, "a pointer is moved out of its object, which compilers assume away");
    const auto bounded = [&](std::int64_t offset) {
      return std::clamp<std::int64_t>(offset, pointer.begin, pointer.end);
    };
    std::tie(pointer.begin, pointer.end) =
        std::pair(bounded(pointer.offset), bounded(pointer.offset + here.site.extent));
  } else {
    check_record_cast(reporter_, here, job_.layout, memory_[pointer.object]);
    pointer.begin = 0;
    pointer.end = memory_[pointer.object].contents.size();
  }
  here.lane(in.out) = pointer.lane();
}

void PointerArithmetic::relate(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  const auto op = static_cast<lang::BinaryOp>(in.detail);
  const Lane left = here.lane(in.a);
  const Lane right = here.lane(in.b);
  unsigned real = 0;
  bool is_at_end = false;
  for (const Lane& side : {left, right}) {
    if (side.certainty != Certainty::pointer) continue;
    const Pointer pointer = Pointer::of(side);
    const Object& object = memory_[pointer.object];
    ++real;
    is_at_end |= pointer.offset == object.contents.size();
    if (pointer.life != object.life)
      reporter_.fault(here, FaultKind::bad_pointer,
                      fmt::format("compares a pointer to {}, whose lifetime has ended",
                                  describe_object(object)));
  }

  if (real == 1 || (real == 2 && left.origin != right.origin)) {
    if (op != lang::BinaryOp::equal && op != lang::BinaryOp::not_equal)
      reporter_.fault(here, FaultKind::bad_pointer,
                      "orders or subtracts pointers to different objects");
    if (real == 2 &&
        memory_[Pointer::of(left).object].space != memory_[Pointer::of(right).object].space)
      reporter_.fault(here, FaultKind::bad_pointer,
                      "compares generic pointers into different address spaces");
    // Objects may be adjacent, and equal constants may be merged.
    const auto is_constant = [&](const Lane& side) {
      return memory_[Pointer::of(side).object].is_read_only;
    };
    if (real == 2 && (is_at_end || (is_constant(left) && is_constant(right))))
      reporter_.doubt(here, "whether these pointers are equal depends on where their objects lie");
    here.lane(in.out) = exact_lane(op == lang::BinaryOp::not_equal);
  } else if (op == lang::BinaryOp::subtract) {
    here.lane(in.out) =
        exact_lane(canonical(in.type, static_cast<std::int64_t>(left.bits - right.bits) /
                                          std::max<std::int64_t>(in.extra, 1)));
  } else {
    Evaluation evaluation;
    here.lane(in.out) =
        compare(op, lang::Scalar::i64, exact_lane(left.bits), exact_lane(right.bits), evaluation);
  }
}

void PointerArithmetic::check_space(const ExecutionPoint& here) {
  const Lane& pointer = here.lane(here.instruction.a);
  if (pointer.certainty != Certainty::pointer) return;
  const Object& object = memory_[Pointer::of(pointer).object];
  if (const auto space = static_cast<lang::AddressSpace>(here.instruction.detail);
      object.space != space)
    reporter_.fault(here, FaultKind::bad_pointer,
                    fmt::format("casts a pointer to {}, which is in {} memory, to a {} pointer",
                                describe_object(object), name_of(object.space), name_of(space)),
                    &object);
}

void PointerArithmetic::find_space(const ExecutionPoint& here) {
  const LibraryCall& call = job_.code.calls[here.instruction.extra];
  const Lane pointer = here.lane(call.arguments[0][0]);
  const lang::AddressSpace space = pointer.certainty == Certainty::pointer
                                       ? memory_[Pointer::of(pointer).object].space
                                       : lang::AddressSpace::generic;
  Lane& result = here.lane(call.result[0]);
  if (call.builtin->operation != lang::Operation::get_fence) {
    const bool fits = space == here.site.node->type.element->space;
    // The specification asks for null unless the function "can cast" the pointer.
    if (!fits && pointer.certainty == Certainty::pointer)
      reporter_.doubt(here,
                      "a pointer is tried in another address space than its own, which a device "
                      "with one memory may grant");
    result = fits ? pointer : exact_lane(0);
    return;
  }
  // The flags must fence the pointer's memory, and may fence more.
  const std::uint64_t own =
      1 << static_cast<unsigned>(space == lang::AddressSpace::local ? Fenced::local
                                                                    : Fenced::global);
  const bool is_shared = space == lang::AddressSpace::local || space == lang::AddressSpace::global;
  result = {.bits = own,
            .certainty = Certainty::integer_range,
            .cause = Cause::open_result,
            .origin = here.site.node->id,
            .low = is_shared ? own : 0,
            .high = 3};
}

}  // namespace cldelta::reference

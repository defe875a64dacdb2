#include <fmt/core.h>

#include <algorithm>

#include "reference/machine/machine.h"

namespace cldelta::reference {
namespace {

/// Farther than any object is long, and far from overflow.
constexpr std::int64_t farthest_offset = std::int64_t{1} << 60;

/// Whether `inner` is `outer`, or the type of a member of it at any depth.
bool holds_record(const lang::Layout& layout, lang::NodeId outer, lang::NodeId inner) {
  if (outer == inner) return true;
  std::vector<lang::NodeId> found{outer};
  for (std::size_t i = 0; i < found.size(); ++i)
    for (const lang::NodePtr& field : layout.record(lang::record_type(found[i])).children) {
      const lang::Type& type = innermost_element(field->type);
      if (type.record == inner) return true;
      if (type.is_record() && std::find(found.begin(), found.end(), type.record) == found.end())
        found.push_back(type.record);
    }
  return false;
}

}  // namespace

void Machine::enter(const Instruction& in) {
  const std::uint32_t index = item_->first_object + in.extra;
  Object& object = objects_[index];
  object.life = ++newest_life_;
  object.contents.make_uninitialized();
  object.types.forget_all();
  lane(in.out) =
      Pointer{.object = index, .end = object.contents.size(), .life = object.life}.lane();
}

void Machine::advance(const Instruction& in) {
  std::uint64_t index = pin(in, in.b, in.type);
  // An index as wide as an address wraps like one, so a huge unsigned index is a negative one.
  const unsigned address_size = job_.test.program.address_bits / 8;
  if (byte_size(in.type) >= address_size)
    index = canonical(lang::integer_scalar(address_size, true), index);
  const __int128 distance =
      __int128{static_cast<std::int64_t>(index)} * in.extra * (in.detail ? -1 : 1);
  Lane moved = lane(in.a);
  moved.bits = static_cast<std::int64_t>(std::clamp<__int128>(
      static_cast<std::int64_t>(moved.bits) + distance, -farthest_offset, farthest_offset));
  const bool is_inside =
      moved.certainty == Certainty::pointer ? Pointer::of(moved).covers(0) : distance == 0;
  if (!is_inside) doubt(in, "a pointer is moved out of its object, which compilers assume away");
  lane(in.out) = moved;
}

void Machine::rebound(const Instruction& in) {
  if (lane(in.a).certainty != Certainty::pointer) {
    if (in.op == Op::narrow) doubt(in, "a member is reached through a pointer to no object");
    lane(in.out) = exact_lane(lane(in.a).bits + in.extra);
    return;
  }
  Pointer pointer = Pointer::of(lane(in.a));
  if (in.op == Op::narrow) {
    pointer.offset += in.extra;
    if (!pointer.covers(0))
      doubt(in, "a pointer is moved out of its object, which compilers assume away");
    const auto bounded = [&](std::int64_t offset) {
      return std::clamp<std::int64_t>(offset, pointer.begin, pointer.end);
    };
    std::tie(pointer.begin, pointer.end) =
        std::pair(bounded(pointer.offset), bounded(pointer.offset + site_of(in).extent));
  } else {
    view_as_record(in, objects_[pointer.object]);
    pointer.begin = 0;
    pointer.end = objects_[pointer.object].contents.size();
  }
  lane(in.out) = pointer.lane();
}

// Compilers take members of unrelated structs for different objects, whatever casts lay between.
void Machine::view_as_record(const Instruction& in, Object& object) {
  const lang::NodeId record = site_of(in).node->type.element->record;
  if (record == lang::NodeId::none) return;
  if (object.record == lang::NodeId::none) object.record = record;
  if (in.detail || !holds_record(job_.layout, object.record, record))
    doubt(in, "one struct type is reached through a pointer to another");
}

bool Machine::is_of_another_work_item(const Pointer& pointer) const {
  return pointer.object >= items_.front().first_object &&
         pointer.object - item_->first_object >= code_.privates.size();
}

void Machine::relate_pointers(const Instruction& in) {
  const auto op = static_cast<lang::BinaryOp>(in.detail);
  const Lane left = lane(in.a);
  const Lane right = lane(in.b);
  unsigned real = 0;
  bool is_at_end = false;
  for (const Lane& side : {left, right}) {
    if (side.certainty != Certainty::pointer) continue;
    const Pointer pointer = Pointer::of(side);
    const Object& object = objects_[pointer.object];
    ++real;
    is_at_end |= pointer.offset == object.contents.size();
    if (pointer.life != object.life)
      fault(in, FaultKind::bad_pointer,
            fmt::format("compares a pointer to {}, whose lifetime has ended", describe(object)));
  }

  if (real == 1 || (real == 2 && left.origin != right.origin)) {
    if (op != lang::BinaryOp::equal && op != lang::BinaryOp::not_equal)
      fault(in, FaultKind::bad_pointer, "orders or subtracts pointers to different objects");
    // Objects may be adjacent, and equal constants may be merged.
    const auto is_constant = [&](const Lane& side) {
      return objects_[Pointer::of(side).object].is_read_only;
    };
    if (real == 2 && (is_at_end || (is_constant(left) && is_constant(right))))
      doubt(in, "whether these pointers are equal depends on where their objects lie");
    lane(in.out) = exact_lane(op == lang::BinaryOp::not_equal);
  } else if (op == lang::BinaryOp::subtract) {
    lane(in.out) = exact_lane(canonical(in.type, static_cast<std::int64_t>(left.bits - right.bits) /
                                                     std::max<std::int64_t>(in.extra, 1)));
  } else {
    Evaluation evaluation;
    lane(in.out) =
        compare(op, lang::Scalar::i64, exact_lane(left.bits), exact_lane(right.bits), evaluation);
  }
}

std::uint64_t Machine::expose(const Instruction& in, const Lane& pointer_lane) {
  if (pointer_lane.certainty != Certainty::pointer) return pointer_lane.bits;
  doubt(in, "an address is read as a number, and devices place objects as they like");
  constexpr std::uint64_t gap = 4096;
  const Pointer pointer = Pointer::of(pointer_lane);
  auto found = std::find_if(exposed_.begin(), exposed_.end(), [&](const auto& entry) {
    return entry.second.object == pointer.object;
  });
  if (found == exposed_.end()) {
    const std::uint64_t used =
        exposed_.empty() ? 0 : exposed_.back().first + exposed_.back().second.end;
    found = exposed_.emplace(
        found, (used / gap + 2) * gap,
        Pointer{.object = pointer.object, .end = objects_[pointer.object].contents.size()});
  }
  found->second.life = pointer.life;
  return found->first + pointer.offset;
}

Lane Machine::recover_pointer(std::uint64_t address) const {
  for (auto [base, pointer] : exposed_) {
    if (address - base > pointer.end) continue;
    pointer.offset = static_cast<std::int64_t>(address - base);
    return pointer.lane();
  }
  return exact_lane(address);
}

}  // namespace cldelta::reference

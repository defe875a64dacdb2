#include "reference/outputs.h"
#include "reference/values/float_operation.h"
#include "reference/values/float_set.h"
#include "reference/values/half_arithmetic.h"

namespace cldelta::reference {

namespace {

/// What one byte of an inexact float may be, as when floats are stored through a `uchar *`. The
/// bounds of the float are bounds of its highest bytes, down to the first in which they differ.
std::optional<Lane> byte_of_float(const Contents& contents, lang::Slot slot, const Lane& byte) {
  const std::optional<Contents::Fragment> part = contents.fragment_at(slot.offset);
  if (!part || (part->type != lang::Scalar::f32 && part->type != lang::Scalar::f64))
    return std::nullopt;
  const unsigned size = byte_size(part->type), position = slot.offset % size;
  if (slot.offset - position + size > contents.size()) return std::nullopt;
  const Lane whole = contents.load(slot.offset - position, part->type);
  if (whole.certainty != Certainty::float_range || whole.may_be_nan) return std::nullopt;
  // Near zero, a store may flush the value or change its sign.
  const values::Format& format = values::format_of(part->type);
  if (values::floats_of(format, whole).least_magnitude() < format.least_normal) return std::nullopt;

  const auto [low, high] = std::minmax({whole.low >> 8 * position, whole.high >> 8 * position});
  // A `char` wraps around in the middle of its bits.
  const unsigned free_bits = lang::is_signed(slot.scalar) ? 7 : 8;
  if (low >> free_bits != high >> free_bits) return std::nullopt;
  if (low == high) return exact_lane(byte.bits);
  return Lane{.bits = byte.bits,
              .certainty = Certainty::integer_range,
              .cause = whole.cause,
              .origin = whole.origin,
              .low = canonical(slot.scalar, low),
              .high = canonical(slot.scalar, high)};
}

}  // namespace

Lane lane_at(const Contents& contents, lang::Slot slot) {
  const Lane lane = contents.load(slot.offset, slot.scalar);
  if (lane.certainty == Certainty::unspecified && byte_size(slot.scalar) == 1)
    return byte_of_float(contents, slot, lane).value_or(lane);
  if (lane.certainty != Certainty::uninitialized && lane.certainty != Certainty::pointer)
    return lane;
  return unspecified_lane(lane.bits, Cause::padding, lang::NodeId::none);
}

std::uint64_t OutputBuffer::cells() const {
  std::uint64_t count = whole_cells();
  for (const lang::Slot& slot : shape.slots) {
    if (slot.offset + byte_size(slot.scalar) > contents.size() % shape.element_size) break;
    ++count;
  }
  return count;
}

Lane Outputs::nominal(const Cell& cell) const {
  return lane_at(buffers[cell.buffer]->contents, slot(cell));
}

Lane Outputs::widened(lang::Scalar type, const Lane& lane) const {
  if (lane.certainty == Certainty::ticket) return counters[lane.low].range(type, lane);
  const Lane stored = flushable(type, values::rounded_by_store(lane), rules, lang::NodeId::none);
  return values::with_either_zero(type, stored, rules, lang::NodeId::none);
}

}  // namespace cldelta::reference

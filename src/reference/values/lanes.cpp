#include <algorithm>
#include <cassert>

#include "reference/values/arithmetic.h"
#include "reference/values/estimate.h"
#include "reference/values/float_operation.h"

namespace cldelta::reference {
namespace {

using lang::Scalar;
using values::FloatSet;
using values::Format;
using values::IntegerRange;
using values::Wide;

bool holds_floats(const Lane& lane) {
  return lane.certainty == Certainty::float_range || lane.certainty == Certainty::nan;
}

values::Provenance provenance_of(const Lane& lane) {
  values::Provenance provenance;
  provenance.take(lane);
  return provenance;
}

Lane integer_range_as_float(Scalar from, const Format& format, const Lane& operand) {
  FloatSet set;
  for (const IntegerRange& range : values::integers_of(from, operand)) {
    // Within one sign, a float's magnitude grows with its bits.
    for (const std::uint64_t sign : {std::uint64_t{0}, format.sign_bit}) {
      const Wide first = values::wrapped(from, sign);
      const Wide low = std::max(range.low - first, Wide{0});
      const Wide high = std::min(range.high - first, Wide{format.sign_bit - 1});
      if (low > high) continue;
      set.nan |= high > format.infinity_bits;
      if (low > format.infinity_bits) continue;
      for (const Wide magnitude : {low, std::min(high, Wide{format.infinity_bits})})
        set.add(values::decode(format, sign | static_cast<std::uint64_t>(magnitude)));
    }
  }
  const std::uint64_t bits = lang::canonical(format.scalar, operand.bits);
  Lane lane = values::float_lane(format, values::decode(format, bits), set, provenance_of(operand));
  lane.bits = bits;
  return lane;
}

Lane joined_lanes(Scalar from, std::span<const Lane> parts, Scalar to) {
  const Scalar part_type = lang::integer_scalar(lang::byte_size(from), false);
  const Scalar whole_type = lang::integer_scalar(lang::byte_size(to), false);
  values::Provenance provenance;
  Wide nominal = 0;
  IntegerRange range;
  unsigned shift = 0;
  for (const Lane& part : parts) {
    provenance.take(part);
    const Lane bits = reinterpret(from, part_type, part);
    const IntegerRange hull = values::integers_of(part_type, bits).hull();
    nominal += Wide{bits.bits} << shift;
    range = {range.low + (hull.low << shift), range.high + (hull.high << shift)};
    shift += lang::bit_width(from);
  }
  return reinterpret(whole_type, to, values::integer_lane(whole_type, nominal, range, provenance));
}

void split_lane(Scalar from, const Lane& whole, Scalar to, std::span<Lane> parts) {
  const Scalar whole_type = lang::integer_scalar(lang::byte_size(from), false);
  const Scalar part_type = lang::integer_scalar(lang::byte_size(to), false);
  const Lane bits = reinterpret(from, whole_type, whole);
  Evaluation evaluation;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Lane shifted = values::with_constant(lang::BinaryOp::shift_right, whole_type, bits,
                                               i * lang::bit_width(to));
    parts[i] = reinterpret(part_type, to, cast(whole_type, part_type, shifted, evaluation));
  }
}

}  // namespace

Lane reinterpret(Scalar from, Scalar to, const Lane& operand) {
  assert(lang::byte_size(from) == lang::byte_size(to));
  if (from == to) return operand;
  if (values::has_estimate(operand) && !operand.estimates_floats)
    return values::with_estimate(
        to, unspecified_lane(lang::canonical(to, operand.bits), operand.cause, operand.origin),
        reinterpret(from, to, values::assumed(operand)));
  Lane lane = operand;
  lane.bits = lang::canonical(to, operand.bits);
  if (operand.certainty != Certainty::integer_range) return lane;
  if (lang::is_float(to)) return integer_range_as_float(from, values::format_of(to), operand);
  lane.low = lang::canonical(to, operand.low);
  lane.high = lang::canonical(to, operand.high);
  if (values::value_of(to, lane.low) > values::value_of(to, lane.high))
    return unspecified_lane(lane.bits, operand.cause, operand.origin);
  return lane;
}

void repack(Scalar from, std::span<const Lane> lanes, Scalar to, std::span<Lane> results) {
  assert(lanes.size() * lang::byte_size(from) == results.size() * lang::byte_size(to));
  if (lanes.size() == results.size()) {
    for (std::size_t i = 0; i < lanes.size(); ++i) results[i] = reinterpret(from, to, lanes[i]);
  } else if (lanes.size() > results.size()) {
    const std::size_t parts = lanes.size() / results.size();
    for (std::size_t i = 0; i < results.size(); ++i)
      results[i] = joined_lanes(from, lanes.subspan(i * parts, parts), to);
  } else {
    const std::size_t parts = results.size() / lanes.size();
    for (std::size_t i = 0; i < lanes.size(); ++i)
      split_lane(from, lanes[i], to, results.subspan(i * parts, parts));
  }
}

Lane flushable(Scalar type, const Lane& lane, const FloatRules& rules, lang::NodeId node) {
  const bool flushes = type == Scalar::f32   ? rules.flush_float
                       : type == Scalar::f64 ? rules.flush_double
                                             : type == Scalar::f16 && rules.flush_half;
  if (!flushes) return lane;
  if (values::has_estimate(lane))
    return values::with_estimate(type, lane, flushable(type, values::assumed(lane), rules, node));
  const Format& format = values::format_of(type);
  FloatSet set = values::floats_of(format, lane);
  if (lane.certainty > Certainty::float_range ||
      !set.reaches(format.least, format.least_normal - format.least))
    return lane;
  set.add_both(0);
  values::Provenance provenance(node);
  provenance.take(lane);
  provenance.note(Cause::denormal);
  values::PassedTerms terms;
  terms.take(format, lane);
  return terms.given_to(
      format, values::float_lane(format, values::decode(format, lane.bits), set, provenance));
}

Lane either(Scalar type, const Lane& first, const Lane& second) {
  if (first.is_certain() && second.is_certain() && first.bits == second.bits)
    return second.certainty == Certainty::product ? second : first;
  // Between two certain values there is no cause to inherit: the caller knows it.
  values::Provenance provenance;
  provenance.take(first);
  provenance.take(second);
  if (values::has_estimate(first) || values::has_estimate(second))
    return values::with_estimate(type, provenance.unspecified(first.bits, Cause::none),
                                 either(type, values::assumed(first), values::assumed(second)));
  if (first.certainty >= Certainty::unspecified || second.certainty >= Certainty::unspecified)
    return provenance.unspecified(first.bits, Cause::none);
  const Format& format = values::format_of(type);
  if (lang::is_integer(type) && (holds_floats(first) || holds_floats(second)))
    return reinterpret(format.scalar, type,
                       either(format.scalar, reinterpret(type, format.scalar, first),
                              reinterpret(type, format.scalar, second)));
  if (lang::is_integer(type)) {
    IntegerRange range = values::integers_of(type, first).hull();
    range.add(values::integers_of(type, second).hull());
    return values::integer_lane(type, values::value_of(type, first.bits), range, provenance);
  }
  FloatSet set;
  values::PassedTerms terms;
  for (const Lane* lane : {&first, &second}) {
    terms.take(format, *lane);
    set.add(values::floats_of(format, *lane));
    if (lane->certainty != Certainty::product) continue;
    // A range stands in for a product by holding its unrounded value, which a float's product
    // has even after it was widened.
    const values::Real product =
        values::Real{values::decode(format, lane->low)} * values::decode(format, lane->high);
    for (const int step : {-1, 1})
      set.add(values::stepped(format, values::round_to(format, product), step));
  }
  Lane lane = values::float_lane(format, values::decode(format, first.bits), set, provenance);
  lane.bits = first.bits;
  return terms.given_to(format, lane);
}

Lane select_lane(Scalar condition_type, const Lane& condition, Scalar type, const Lane& if_set,
                 const Lane& if_clear) {
  const unsigned top = lang::bit_width(condition_type) - 1;
  const bool is_set = condition.bits >> top & 1;
  const Lane& chosen = is_set ? if_set : if_clear;
  if (condition.is_certain() ||
      values::with_constant(lang::BinaryOp::shift_right, condition_type, condition, top)
          .is_certain())
    return chosen;
  return values::chosen_by(condition, either(type, chosen, is_set ? if_clear : if_set));
}

bool allows(Scalar type, const Lane& lane, std::uint64_t bits) {
  if (bits == lane.bits || lane.certainty >= Certainty::unspecified) return true;
  if (lang::is_float(type) || holds_floats(lane)) {
    const Format& format = values::format_of(type);
    const FloatSet set = values::floats_of(format, lane);
    const double value = values::decode(format, lang::canonical(format.scalar, bits));
    if (std::isnan(value)) return set.nan;
    return !values::precedes(value, set.low) && !values::precedes(set.high, value);
  }
  return values::integers_of(type, lane).hull().contains(values::value_of(type, bits));
}

std::optional<std::vector<std::uint64_t>> possible_values(Scalar type, const Lane& lane,
                                                          std::size_t most) {
  const Scalar as_integer =
      lang::is_float(type) ? lang::integer_scalar(lang::byte_size(type), false) : type;
  const values::IntegerSet set =
      values::integers_of(as_integer, reinterpret(type, as_integer, lane));
  Wide count = 0;
  for (const IntegerRange& range : set) count += range.high - range.low + 1;
  if (count > most) return std::nullopt;
  std::vector<std::uint64_t> all{lane.bits};
  for (const IntegerRange& range : set)
    for (Wide value = range.low; value <= range.high; ++value)
      if (const std::uint64_t bits = values::wrapped_bits(type, value); bits != lane.bits)
        all.push_back(bits);
  return all;
}

Extent extent_of(Scalar type, const Lane& lane) {
  if (lang::is_integer(type)) {
    const IntegerRange hull = values::integers_of(type, lane).hull();
    return {values::wrapped_bits(type, hull.low), values::wrapped_bits(type, hull.high)};
  }
  const Format& format = values::format_of(type);
  const FloatSet set = values::floats_of(format, lane);
  if (!set.has_numbers()) return {lane.bits, lane.bits, false, true};
  return {values::encode(format, set.low), values::encode(format, set.high), true, set.nan};
}

}  // namespace cldelta::reference

#include "reference/values/integer_set.h"

#include "reference/values/float_set.h"

namespace cldelta::reference::values {
namespace {

void add_split_by_sign(IntegerSet& set, Wide low, Wide high) {
  if (low < 0) set.ranges.at(set.count++) = {low, std::min<Wide>(high, -1)};
  if (low <= 0 && high >= 0) set.ranges.at(set.count++) = {0, 0};
  if (high > 0) set.ranges.at(set.count++) = {std::max<Wide>(low, 1), high};
}

void add_float_bits(IntegerSet& set, Scalar type, const Lane& lane) {
  const Format& format = format_of(type);
  const auto add_magnitudes = [&](std::uint64_t sign, std::uint64_t low, std::uint64_t high) {
    add_split_by_sign(set, wrapped(type, sign | low), wrapped(type, sign | high));
  };
  if (lane.certainty == Certainty::nan || lane.may_be_nan)
    for (const std::uint64_t sign : {std::uint64_t{0}, format.sign_bit})
      add_magnitudes(sign, format.infinity_bits + 1, format.sign_bit - 1);
  if (lane.certainty == Certainty::nan) return;
  const bool starts_negative = lane.low & format.sign_bit;
  const bool ends_negative = lane.high & format.sign_bit;
  const std::uint64_t low = magnitude_bits(format, lane.low);
  const std::uint64_t high = magnitude_bits(format, lane.high);
  if (starts_negative) add_magnitudes(format.sign_bit, ends_negative ? high : 0, low);
  if (!ends_negative) add_magnitudes(0, starts_negative ? 0 : low, high);
}

}  // namespace

IntegerRange IntegerSet::hull() const {
  IntegerRange all = ranges[0];
  for (const IntegerRange& range : *this) all.add(range);
  return all;
}

IntegerSet integers_of(Scalar type, const Lane& lane) {
  IntegerSet set{.count = 0};
  if (lane.is_certain()) {
    add_split_by_sign(set, value_of(type, lane.bits), value_of(type, lane.bits));
  } else if (lane.certainty == Certainty::integer_range) {
    add_split_by_sign(set, value_of(type, lane.low), value_of(type, lane.high));
  } else if (lane.certainty == Certainty::float_range || lane.certainty == Certainty::nan) {
    add_float_bits(set, type, lane);
  } else {
    add_split_by_sign(set, limits_of(type).low, limits_of(type).high);
  }
  return set;
}

Lane integer_lane(Scalar type, Wide nominal, IntegerRange range, const Provenance& provenance) {
  const std::uint64_t bits = wrapped_bits(type, nominal);
  range.add({nominal, nominal});
  if (range.is_point()) return exact_lane(bits);
  if (type != Scalar::boolean && range.contains(limits_of(type)))
    return provenance.explained({.bits = bits, .certainty = Certainty::unspecified});
  return provenance.explained({.bits = bits,
                               .certainty = Certainty::integer_range,
                               .low = wrapped_bits(type, range.low),
                               .high = wrapped_bits(type, range.high)});
}

Lane truth_lane(bool nominal, bool may_be_true, bool may_be_false, const Provenance& provenance) {
  return integer_lane(Scalar::i32, nominal, {may_be_false ? 0 : 1, may_be_true ? 1 : 0},
                      provenance);
}

}  // namespace cldelta::reference::values

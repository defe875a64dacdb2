#include "reference/values/half_arithmetic.h"

#include <algorithm>
#include <cmath>

#include "reference/values/float_operation.h"

namespace cldelta::reference::values {
namespace {

/// `at` is exact in Real, and monotonic in each operand alone. `c` is null if it has only two.
template <class Function>
Lane rounded_late(Function at, const Lane& a, const Lane& b, const Lane* c,
                  Evaluation& evaluation) {
  const Format& format = half_format;
  FloatOperation operation(evaluation);
  const FloatSet x = operation.read(format, a);
  const FloatSet y = operation.read(format, b);
  const FloatSet z = c ? operation.read(format, *c) : only(0);
  Real low = infinity;
  Real high = -infinity;
  FloatSet set;
  for_each_box(pieces_of(format, x), pieces_of(format, y), pieces_of(format, z),
               [&](const Box& box) {
                 for_each_corner(box, [&](double p, double q, double r) {
                   const Real value = at(p, q, r);
                   if (value == 0 || !std::isfinite(value))
                     return set.add(static_cast<double>(value));
                   low = std::min(low, value);
                   high = std::max(high, value);
                 });
               });
  if (low <= high) {
    const FloatSet around{round_to(format, low, Rounding::toward_negative),
                          round_to(format, high, Rounding::toward_positive)};
    if (!around.is_point() && low == high) operation.provenance().note(Cause::excess_precision);
    set.add(around);
  }
  const Real nominal =
      at(decode(format, a.bits), decode(format, b.bits), c ? decode(format, c->bits) : 0);
  Lane result = operation.result(format, round_to(format, nominal), set);
  // Rounding to float first changes no sum or product of two halves, but may change an fma.
  if (!c && x.is_point() && y.is_point() && !operation.may_truncate(format) &&
      result.certainty == Certainty::float_range && result.cause == Cause::excess_precision)
    result.roundings = 1;
  return result;
}

}  // namespace

Lane half_add(const Lane& left, const Lane& right, Evaluation& evaluation) {
  return rounded_late([](double x, double y, double) { return x + y; }, left, right, nullptr,
                      evaluation);
}

Lane half_multiply(const Lane& left, const Lane& right, Evaluation& evaluation) {
  return rounded_late([](double x, double y, double) { return x * y; }, left, right, nullptr,
                      evaluation);
}

Lane half_fma(const Lane& a, const Lane& b, const Lane& c, Evaluation& evaluation) {
  return rounded_late([](double x, double y, double z) { return Real{x * y} + z; }, a, b, &c,
                      evaluation);
}

Lane rounded_by_store(const Lane& lane) {
  if (!has_terms(lane) || lane.cause != Cause::excess_precision) return lane;
  // A wider range has another freedom too, such as flushing.
  const bool is_one_step =
      ordinal_of_bits(half_format, lane.high) - ordinal_of_bits(half_format, lane.low) == 1;
  return is_one_step ? exact_lane(lane.bits) : lane;
}

}  // namespace cldelta::reference::values

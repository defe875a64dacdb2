#include "reference/values/rearranged.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

#include "reference/values/estimate.h"
#include "reference/values/float_set.h"

namespace cldelta::reference::values {
namespace {

using lang::BinaryOp;

constexpr int coarsest_grain = 127;
constexpr std::uint32_t most_roundings = (1 << 22) - 1;  // What Lane::roundings holds.
/// A reciprocal may be off by 3 ULP, and one more leaves room to split a divisor into factors.
constexpr std::uint32_t reciprocal_roundings = 4;
/// An estimate assumes that no compiler rearranges more operations than this at once. The count
/// would otherwise double in each round of a loop that uses a value twice.
constexpr std::uint32_t plausible_roundings = 64;

/// Three factors between this and its reciprocal neither overflow nor underflow in any order. The
/// limit for doubles is that of the specification's relaxed division.
constexpr double factor_limit(const Format& format) {
  return format.scalar == Scalar::f16 ? 0x1p4 : format.scalar == Scalar::f32 ? 0x1p40 : 0x1p62;
}

std::uint32_t packed_magnitude(double magnitude) {
  return static_cast<std::uint32_t>((std::bit_cast<std::uint64_t>(magnitude) + UINT32_MAX) >> 32);
}

double unpacked_magnitude(const Lane& lane) {
  return std::bit_cast<double>(std::uint64_t{lane.magnitude} << 32);
}

/// The exponent of a value's lowest bit.
int grain_of(double value) {
  if (value == 0) return coarsest_grain;
  const auto bits = std::bit_cast<std::uint64_t>(value);
  return static_cast<int>(bits >> 52 & 0x7ff) - 1075 + std::countr_zero(bits | 1ULL << 52);
}

double two_to_the(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

/// An operand or a result, as its lane describes it.
struct Term {
  double nominal = 0;
  double low = 0;
  double high = 0;
  double magnitude = 0;
  std::uint32_t roundings = 0;
  int grain = no_grain;
  bool is_exact = false;  ///< In every order.
  bool is_estimate = false;

  double least_magnitude() const { return std::max({low, -high, 0.0}); }
  void widen(double radius) {
    low -= radius;
    high += radius;
  }
};

template <const Format& format>
class Rearranger {
 public:
  [[gnu::flatten]] static bool apply(BinaryOp op, const Lane& left, const Lane& right,
                                     lang::NodeId node, Lane& out) {
    Term a;
    Term b;
    if (!read(left, a) || !read(right, b)) return false;
    if (op == BinaryOp::subtract) negate(b);
    const double nominal = rounded(op == BinaryOp::multiply ? a.nominal * b.nominal
                                   : op == BinaryOp::divide ? a.nominal / b.nominal
                                                            : a.nominal + b.nominal);
    if (op == BinaryOp::divide && !invert(b)) return false;
    Term result = op <= BinaryOp::subtract ? sum(a, b) : product(a, b);
    result.nominal = nominal;
    result.is_estimate |= a.is_estimate || b.is_estimate || result.roundings > rounding_limit ||
                          result.magnitude > format.greatest / 2;

    const bool prefers_right = has_estimate(right) > has_estimate(left) || left.is_certain();
    const Lane& source = prefers_right ? right : left;
    const bool inherits = result.is_estimate
                              ? has_estimate(source)
                              : !source.is_certain() && source.cause != Cause::signed_zero;
    return write(result, inherits ? source.cause : Cause::math_option,
                 inherits ? source.origin : node, out);
  }

 private:
  static constexpr double epsilon = format.epsilon;
  static constexpr auto rounding_limit =
      static_cast<std::uint32_t>(std::min<double>(most_roundings, 1 / epsilon));
  static constexpr int finest_grain = format.scalar == Scalar::f16 ? -14 : -126;

  static double rounded(double value) {
    if constexpr (format.scalar == Scalar::f32) return static_cast<float>(value);
    return format.scalar == Scalar::f64 ? value : round_to(format, value);
  }

  /// Subnormals may be flushed, and a zero may have either sign.
  static void include_zeros(Term& term) {
    if (term.low >= format.least_normal || term.high <= -format.least_normal) return;
    if (term.low >= 0) term.low = -0.0;
    if (term.high <= 0) term.high = 0.0;
  }

  static bool read(const Lane& lane, Term& term) {
    term.low = term.high = term.nominal = decode(format, lane.bits);
    if (!lane.is_certain()) {
      term.is_estimate = has_estimate(lane) && lane.estimates_floats;
      if ((lane.certainty != Certainty::float_range && !term.is_estimate) || lane.may_be_nan)
        return false;
      term.low = decode(format, lane.low);
      term.high = decode(format, lane.high);
      term.roundings = lane.roundings;
    }
    if (!(term.low >= -format.greatest && term.high <= format.greatest)) return false;
    include_zeros(term);
    term.magnitude = term.roundings ? unpacked_magnitude(lane) : std::max(-term.low, term.high);
    term.magnitude = std::fabs(term.magnitude);
    term.grain = term.roundings ? lane.grain : coarsest_grain;
    term.is_exact = term.low == term.high && term.grain != no_grain;
    if (term.is_exact)
      term.grain = std::max(std::min(term.grain, grain_of(term.low)), no_grain + 1);
    return true;
  }

  static bool write(Term term, Cause cause, lang::NodeId node, Lane& out) {
    if (term.is_exact) {
      term.low = term.high = term.nominal;
    } else {
      // Makes up for rounding the ends.
      term.widen(epsilon * std::max(-term.low, term.high));
      term.low = std::min(rounded(term.low), term.nominal);
      term.high = std::max(rounded(term.high), term.nominal);
    }
    if (!(term.low >= -format.greatest && term.high <= format.greatest &&
          term.magnitude < double_format.greatest / 2))
      return false;
    include_zeros(term);
    if (term.is_estimate) term.roundings = std::min(term.roundings, plausible_roundings);
    out = {.bits = encode(format, term.nominal),
           .certainty = term.is_estimate ? Certainty::unspecified : Certainty::float_range,
           .cause = cause,
           .origin = node,
           .low = encode(format, term.low),
           .high = encode(format, term.high),
           .magnitude = packed_magnitude(term.magnitude),
           .roundings = term.roundings,
           .grain = term.is_exact ? std::min(term.grain, coarsest_grain) : no_grain,
           .is_estimated = term.is_estimate,
           .estimates_floats = true};
    return true;
  }

  /// Adds the error that the range of a term with a grain still lacks.
  static void add_own_error(Term& term) {
    if (term.grain != no_grain) term.widen(term.roundings * epsilon * term.magnitude);
    term.grain = no_grain;
  }

  /// Whether no order rounds.
  static bool fits(const Term& term) {
    return term.grain >= finest_grain &&
           term.magnitude <= two_to_the(term.grain + format.precision);
  }

  static bool is_extreme(double magnitude) {
    return magnitude > factor_limit(format) ||
           (magnitude != 0 && magnitude < 1 / factor_limit(format));
  }

  static void negate(Term& term) {
    term.nominal = -term.nominal;
    term.low = -std::exchange(term.high, -term.low);
  }

  /// The divisor's error is all in the range of its reciprocal, which so starts afresh.
  static bool invert(Term& term) {
    add_own_error(term);
    if (term.least_magnitude() == 0) return false;
    term = {.low = 1 / term.high,
            .high = 1 / term.low,
            .magnitude = 1 / term.least_magnitude(),
            .roundings = reciprocal_roundings,
            .is_estimate = term.is_estimate || is_extreme(term.magnitude)};
    term.widen(reciprocal_roundings * epsilon * term.magnitude);
    return true;
  }

  // The operands' ranges hold their own errors, so these two add only the rest of n * epsilon * M.
  static Term sum(Term a, Term b) {
    Term result{.magnitude = a.magnitude + b.magnitude,
                .roundings = a.roundings + b.roundings + 1,
                .grain = std::min(a.grain, b.grain)};
    result.is_exact = a.is_exact && b.is_exact && fits(result);
    if (result.is_exact) return result;
    add_own_error(a);
    add_own_error(b);
    result.low = a.low + b.low;
    result.high = a.high + b.high;
    result.widen(epsilon * a.magnitude * (b.roundings + 1) +
                 epsilon * b.magnitude * (a.roundings + 1) + format.least_normal);
    return result;
  }

  static Term product(Term a, Term b) {
    if (a.magnitude == 0 || b.magnitude == 0) return {.grain = coarsest_grain, .is_exact = true};
    Term result{.magnitude = a.magnitude * b.magnitude,
                .roundings = a.roundings + b.roundings + 1,
                .grain = a.grain + b.grain,
                .is_estimate = is_extreme(a.magnitude) || is_extreme(b.magnitude)};
    result.is_exact = a.is_exact && b.is_exact && fits(result);
    if (result.is_exact) return result;
    add_own_error(a);
    add_own_error(b);
    std::tie(result.low, result.high) =
        std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    // Distributing a factor exposes it to the terms that cancelled in the other.
    const double cancelled_a = std::max(a.magnitude - a.least_magnitude(), 0.0);
    const double cancelled_b = std::max(b.magnitude - b.least_magnitude(), 0.0);
    result.widen(epsilon * result.magnitude + epsilon * b.roundings * b.magnitude * cancelled_a +
                 epsilon * a.roundings * a.magnitude * cancelled_b +
                 result.roundings * format.least_normal);
    return result;
  }
};

}  // namespace

bool rearranged(BinaryOp op, const Format& format, const Lane& left, const Lane& right,
                lang::NodeId node, Lane& out) {
  if (format.scalar == Scalar::f32)
    return Rearranger<float_format>::apply(op, left, right, node, out);
  if (format.scalar == Scalar::f64)
    return Rearranger<double_format>::apply(op, left, right, node, out);
  return Rearranger<half_format>::apply(op, left, right, node, out);
}

void PassedTerms::take(const Format& format, const Lane& operand) {
  if (!has_terms(operand) || operand.cause == Cause::excess_precision) {
    const FloatSet set = floats_of(format, operand);
    if (set.has_numbers()) plain_magnitude_ = std::max(plain_magnitude_, set.greatest_magnitude());
    return;
  }
  magnitude_ = std::max(magnitude_, unpacked_magnitude(operand));
  roundings_ = std::max<std::uint32_t>(roundings_, operand.roundings);
  if (operand.grain != no_grain)
    grain_ = grain_ == no_grain ? operand.grain : std::min<int>(grain_, operand.grain);
}

Lane PassedTerms::given_to(const Format& format, Lane result) const {
  if (roundings_ == 0 || result.certainty > Certainty::float_range) return result;
  const FloatSet set = floats_of(format, result);
  // One value, where every operand with terms has many, is that of another operand.
  if (!set.is_finite() || (set.low == set.high && grain_ == no_grain)) return result;
  if (result.is_certain())
    result = {.bits = result.bits,
              .certainty = Certainty::float_range,
              .cause = Cause::math_option,
              .low = result.bits,
              .high = result.bits};
  // A bound such as FLT_MAX counts only as far as the result reaches it.
  result.magnitude =
      packed_magnitude(std::max(magnitude_, std::min(plain_magnitude_, set.greatest_magnitude())));
  result.roundings = roundings_;
  result.grain = grain_;
  return result;
}

}  // namespace cldelta::reference::values

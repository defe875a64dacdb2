#include <gtest/gtest.h>
#include <mpfr.h>

#include <random>

#include "callables.h"
#include "reference/values/bounded_function.h"
#include "reference/values/half_arithmetic.h"

namespace cldelta::reference::values {
namespace {

/// Values that favour the places where functions change their behaviour.
class Sampler {
 public:
  std::uint64_t below(std::uint64_t count) { return random_() % count; }

  std::uint64_t bits(Scalar type) {
    if (is_float(type)) return encode(format_of(type), real(format_of(type)));
    const std::uint64_t small = below(9) - 4;
    switch (below(4)) {
      case 0: return canonical(type, small);
      case 1: return canonical(type, (1ULL << below(bit_width(type))) + small);
      case 2: return canonical(type, below(300) - 150);
      default: return canonical(type, random_());
    }
  }

  double real(const Format& format) {
    const double landmarks[] = {0,
                                0,
                                0.5,
                                1,
                                1,
                                1.5,
                                2,
                                3,
                                10,
                                88.7,
                                128,
                                709.8,
                                1.4616321449683623,
                                M_PI / 2,
                                M_PI,
                                1 / format.epsilon,
                                0x1p31,
                                0x1p64,
                                format.least,
                                format.least_normal,
                                format.greatest,
                                infinity,
                                quiet_nan};
    const double sign = below(3) ? 1 : -1;
    const double fraction = std::ldexp(static_cast<double>(random_() >> 11), -53);
    switch (below(5)) {
      case 0: return round_to(format, sign * landmarks[below(std::size(landmarks))]);
      case 1:
        return stepped(format, round_to(format, sign * landmarks[below(std::size(landmarks) - 1)]),
                       static_cast<int>(below(9)) - 4);
      case 2: return decode(format, canonical(format.scalar, random_()));
      case 3:
        return round_to(format, sign * std::ldexp(fraction, static_cast<int>(below(40)) - 20));
      default: return round_to(format, sign * 4 * fraction);
    }
  }

  /// A lane of any certainty.
  Lane lane(Scalar type) {
    const std::uint64_t kind = below(20);
    if (kind == 0) return unspecified_lane(bits(type), Cause::accuracy, {});
    if (kind == 1 && is_integer(type) && byte_size(type) > 1)
      return reinterpret(format_of(type).scalar, type, lane(format_of(type).scalar));
    const std::uint64_t first = bits(type);
    if (kind < 8) return exact_lane(first);
    const std::uint64_t near = canonical(type, first + below(2ULL << below(kind < 14 ? 3 : 22)));
    Lane range = either(type, exact_lane(first), exact_lane(kind < 18 ? near : bits(type)));
    if (!range.is_certain()) range.cause = Cause::accuracy;
    return range;
  }

  /// One of the values that a lane allows.
  std::uint64_t within(Scalar type, const Lane& lane) {
    if (lane.is_certain()) return lane.bits;
    if (const std::uint64_t guess = bits(type); allows(type, lane, guess)) return guess;
    if (lane.certainty == Certainty::integer_range) return between(type, lane.low, lane.high);
    if (lane.certainty != Certainty::float_range) return lane.bits;
    const Format& format = format_of(type);
    const std::uint64_t ordinal =
        between(Scalar::i64, ordinal_of_bits(format, lane.low), ordinal_of_bits(format, lane.high));
    return canonical(type, bits_of_ordinal(format, static_cast<std::int64_t>(ordinal)));
  }

  FloatRules rules() {
    if (below(2)) return {};
    const bool flushes = below(2);
    return {below(2) == 0, flushes,       flushes,       below(2) == 0,
            below(4) == 0, below(8) == 0, below(8) == 0, below(8) == 0,
            below(2) == 0, flushes,       below(8) == 0};
  }

 private:
  std::uint64_t between(Scalar type, std::uint64_t low, std::uint64_t high) {
    if (below(3) == 0) return below(2) ? low : high;
    return canonical(type, low + below(std::max(high - low + 1, high - low)));
  }

  std::mt19937_64 random_{20240229 + static_cast<std::uint64_t>(GTEST_FLAG_GET(random_seed))};
};

bool covers(Scalar type, const Lane& outer, const Lane& inner) {
  if (outer.certainty == Certainty::unspecified) return true;
  const Extent extent = extent_of(type, inner);
  if (extent.may_be_nan && !extent_of(type, outer).may_be_nan) return false;
  if (is_integer(type) && inner.certainty >= Certainty::float_range && byte_size(type) > 1 &&
      outer.certainty >= Certainty::float_range) {
    const Scalar real = format_of(type).scalar;
    return covers(real, reinterpret(type, real, outer), reinterpret(type, real, inner));
  }
  return allows(type, outer, extent.low) && allows(type, outer, extent.high);
}

void check_ranges_cover_points(const Callable& callable, int rounds, Sampler& sampler) {
  for (int round = 0; round < rounds; ++round) {
    std::vector<Lane> ranges;
    for (const Scalar type : callable.inputs) ranges.push_back(sampler.lane(type));
    Evaluation whole{.rules = sampler.rules()};
    const std::vector<Lane> allowed = callable(ranges, whole);
    for (int sample = 0; sample < 6; ++sample) {
      std::vector<Lane> points;
      for (std::size_t i = 0; i < ranges.size(); ++i)
        points.push_back(exact_lane(sample == 0 ? ranges[i].bits
                                                : sampler.within(callable.inputs[i], ranges[i])));
      Evaluation part{.rules = whole.rules};
      const std::vector<Lane> results = callable(points, part);
      bool holds =
          (part.signed_overflow == Hazard::none || whole.signed_overflow != Hazard::none) &&
          (part.bad_division == Hazard::none || whole.bad_division != Hazard::none) &&
          (part.conversion_overflow == Hazard::none || whole.conversion_overflow != Hazard::none);
      for (std::size_t i = 0; i < results.size(); ++i)
        // Unsafe math promises nothing for a tiny factor alone, but does for a range around it.
        holds = holds &&
                covers(callable.outputs[i], allowed[i],
                       whole.rules.unsafe ? assumed(results[i]) : results[i]) &&
                (sample > 0 || allowed[i].bits == results[i].bits);
      const FloatRules& rules = whole.rules;
      ASSERT_TRUE(holds) << callable.name << shown(callable.inputs, ranges) << " ->"
                         << shown(callable.outputs, allowed) << "\nbut"
                         << shown(callable.inputs, points) << " ->"
                         << shown(callable.outputs, results) << "\nsample " << sample << ", flush "
                         << rules.flush_float << ", unsafe " << rules.unsafe << ", embedded "
                         << rules.embedded_profile;
    }
  }
}

TEST(Ranges, OfOperatorsCoverTheirPoints) {
  Sampler sampler;
  for (const Callable& callable : all_operators())
    check_ranges_cover_points(callable, is_float(callable.inputs[0]) ? 400 : 100, sampler);
}

TEST(Ranges, OfBuiltinsCoverTheirPoints) {
  Sampler sampler;
  for (const lang::Builtin& builtin : lang::all_builtins()) {
    if (!computes_values(builtin)) continue;
    const bool is_lanewise = builtin.family != lang::Family::geometric &&
                             builtin.family != lang::Family::shuffle &&
                             builtin.operation != lang::Operation::as;
    const int rounds = builtin.family == lang::Family::math            ? 400
                       : builtin.operation == lang::Operation::convert ? 20
                                                                       : 60;
    for (const Callable& callable : overloads_of(builtin, is_lanewise ? 1 : 4))
      check_ranges_cover_points(callable, rounds, sampler);
  }
}

/// A real number of ample precision.
class Precise {
 public:
  explicit Precise(double value = 0) {
    mpfr_init2(number_, 256);
    mpfr_set_d(number_, value, MPFR_RNDN);
  }
  Precise(const Precise&) = delete;
  Precise& operator=(const Precise&) = delete;
  ~Precise() { mpfr_clear(number_); }

  mpfr_ptr get() { return number_; }
  double rounded(const Format& format, mpfr_rnd_t rounding) const {
    if (format.scalar == Scalar::f16) return rounded_to_half(rounding);
    return format.scalar == Scalar::f32 ? mpfr_get_flt(number_, rounding)
                                        : mpfr_get_d(number_, rounding);
  }

 private:
  double rounded_to_half(mpfr_rnd_t rounding) const {
    // Rounding to odd keeps the second rounding from meeting a tie that was none.
    double odd = mpfr_get_d(number_, MPFR_RNDZ);
    if (std::isfinite(odd) && mpfr_cmp_d(number_, odd) != 0)
      odd = std::bit_cast<double>(std::bit_cast<std::uint64_t>(odd) | 1);
    return round_to(half_format, odd,
                    rounding == MPFR_RNDD   ? Rounding::toward_negative
                    : rounding == MPFR_RNDU ? Rounding::toward_positive
                                            : Rounding::nearest_even);
  }

  mpfr_t number_;
};

struct TrueFunction {
  const char* name;
  int (*unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t) = nullptr;
  int (*binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t) = nullptr;
};

int true_rootn(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t rounding) {
  return mpfr_rootn_si(result, x, mpfr_get_si(n, rounding), rounding);
}

const TrueFunction true_functions[] = {
    // clang-format off
    {"acos", mpfr_acos}, {"acosh", mpfr_acosh}, {"acospi", mpfr_acospi}, {"asin", mpfr_asin},
    {"asinh", mpfr_asinh}, {"asinpi", mpfr_asinpi}, {"atan", mpfr_atan}, {"atanh", mpfr_atanh},
    {"atanpi", mpfr_atanpi}, {"cbrt", mpfr_cbrt}, {"cos", mpfr_cos}, {"cosh", mpfr_cosh},
    {"cospi", mpfr_cospi}, {"erf", mpfr_erf}, {"erfc", mpfr_erfc}, {"exp", mpfr_exp},
    {"exp10", mpfr_exp10}, {"exp2", mpfr_exp2}, {"expm1", mpfr_expm1}, {"log", mpfr_log},
    {"log10", mpfr_log10}, {"log1p", mpfr_log1p}, {"log2", mpfr_log2}, {"sin", mpfr_sin},
    {"sinh", mpfr_sinh}, {"sinpi", mpfr_sinpi}, {"sqrt", mpfr_sqrt}, {"tan", mpfr_tan},
    {"tanh", mpfr_tanh}, {"tanpi", mpfr_tanpi}, {"tgamma", mpfr_gamma}, {"half_exp", mpfr_exp},
    {"ceil", mpfr_rint_ceil}, {"round", mpfr_rint_round}, {"rint", mpfr_rint_roundeven},
    {"atan2", nullptr, mpfr_atan2}, {"atan2pi", nullptr, mpfr_atan2pi},
    {"hypot", nullptr, mpfr_hypot}, {"pow", nullptr, mpfr_pow}, {"pown", nullptr, mpfr_pow},
    {"rootn", nullptr, true_rootn}, {"fmod", nullptr, mpfr_fmod}, {"fdim", nullptr, mpfr_dim},
    {"remainder", nullptr, mpfr_remainder}, {"half_divide", nullptr, mpfr_div},
    // clang-format on
};

/// The furthest value in one direction that lies within `ulps` of a finite truth.
double furthest_from(Precise& truth, const Format& format, double ulps) {
  Precise end(ulp_at(format, truth.rounded(double_format, MPFR_RNDZ)));
  mpfr_mul_d(end.get(), end.get(), ulps, MPFR_RNDN);
  mpfr_add(end.get(), end.get(), truth.get(), MPFR_RNDN);
  return end.rounded(format, ulps > 0 ? MPFR_RNDD : MPFR_RNDU);
}

void check_against_truth(const TrueFunction& function, const Callable& callable, double bound,
                         const std::vector<Lane>& arguments) {
  const Scalar type = callable.outputs[0];
  const Format& format = format_of(type);
  const auto operand = [&](std::size_t i) -> double {
    if (i >= arguments.size()) return 0;
    if (is_float(callable.inputs[i])) return decode(format, arguments[i].bits);
    return static_cast<std::int32_t>(arguments[i].bits);
  };
  Precise x(operand(0)), y(operand(1)), truth;
  const bool is_inexact = function.unary
                              ? function.unary(truth.get(), x.get(), MPFR_RNDZ)
                              : function.binary(truth.get(), x.get(), y.get(), MPFR_RNDZ);
  // Keeps a value just past a tie from being taken for the tie.
  if (is_inexact && mpfr_min_prec(truth.get()) < 256)
    (mpfr_signbit(truth.get()) ? mpfr_nextbelow : mpfr_nextabove)(truth.get());
  Evaluation evaluation;
  const Lane result = callable(arguments, evaluation)[0];
  const double nearest = truth.rounded(format, MPFR_RNDN);
  const auto context = [&] {
    return callable.name + shown(callable.inputs, arguments) + " -> " + shown(type, result);
  };
  ASSERT_EQ(result.bits, encode(format, nearest)) << context();
  const FloatSet set = floats_of(format, result);
  // The half_ functions, with their wide bound, may flush.
  if (!std::isfinite(nearest) || (std::fabs(nearest) < 2 * format.least_normal && bound > 16) ||
      result.cause == Cause::denormal)
    return;
  if (result.is_certain()) {
    ASSERT_TRUE(bound == 0 || !is_inexact) << context();
    return;
  }
  for (const double direction : {-1, 1}) {
    const double end = direction < 0 ? set.low : set.high;
    ASSERT_TRUE(set.contains(furthest_from(truth, format, direction * bound))) << context();
    // Next to a power of two, the wider gap may count.
    const double slack = ulp_at(format, nearest * (1 + Real{format.epsilon})) /
                         ulp_at(format, nearest * (1 - Real{format.epsilon}));
    const double limit = furthest_from(truth, format, direction * (bound * slack + 0.05));
    ASSERT_TRUE(direction * end <= direction * limit || std::fabs(limit) == format.greatest)
        << context();
  }
}

TEST(Math, AllowsWhatLiesWithinTheBoundOfTheTrueValueAndNoMore) {
  Sampler sampler;
  for (const TrueFunction& function : true_functions) {
    const lang::Builtin& builtin = *lang::find_builtin(function.name);
    for (const Callable& callable : overloads_of(builtin, 1)) {
      const double bound = ulp_bound(builtin.accuracy, callable.outputs[0], false);
      for (int round = 0; round < 500 && !HasFatalFailure(); ++round) {
        std::vector<Lane> arguments;
        for (const Scalar type : callable.inputs)
          arguments.push_back(exact_lane(sampler.bits(type)));
        // MPFR takes very long over a root of high degree.
        if (builtin.name == "rootn") arguments[1].bits = canonical(Scalar::i8, arguments[1].bits);
        check_against_truth(function, callable, bound, arguments);
      }
    }
  }
}

template <class T>
void check_contraction(const Format& format, Sampler& sampler) {
  const Scalar type = format.scalar;
  for (int round = 0; round < 20000; ++round) {
    const std::vector<Lane> lanes = {sampler.lane(type), sampler.lane(type), sampler.lane(type)};
    Evaluation evaluation;
    const Lane product =
        arithmetic(lang::BinaryOp::multiply, type, lanes[0], type, lanes[1], evaluation);
    // An addend next to the product shows the difference that fusing makes.
    const Lane addend = round % 2 ? lanes[2] : exact_lane(product.bits);
    const Lane sum = arithmetic(lang::BinaryOp::subtract, type, addend, type, product, evaluation);
    const auto a = static_cast<T>(decode(format, sampler.within(type, lanes[0])));
    const auto b = static_cast<T>(decode(format, sampler.within(type, lanes[1])));
    const auto c = static_cast<T>(decode(format, sampler.within(type, addend)));
    for (const T result : {c - a * b, std::fma(-a, b, c)})
      ASSERT_TRUE(allows(type, sum, encode(format, result)))
          << fmt::format("{:a} - {:a} * {:a} is not in {}", c, a, b, shown(type, sum));
  }
}

TEST(Contraction, AllowsBothTheFusedAndTheUnfusedResult) {
  Sampler sampler;
  check_contraction<float>(float_format, sampler);
  check_contraction<double>(double_format, sampler);
}

template <class T>
T computed(lang::BinaryOp op, T x, T y) {
  using enum lang::BinaryOp;
  return op == add ? x + y : op == subtract ? x - y : op == multiply ? x * y : x / y;
}

TEST(Half, AllowsRoundingAtEachStepOrOnlyAtTheEnd) {
  Sampler sampler;
  for (int round = 0; round < 5000; ++round) {
    Lane lane = exact_lane(sampler.bits(Scalar::f16));
    double early = decode(half_format, lane.bits);
    auto late = static_cast<float>(early);
    for (int step = 0; step < 3; ++step) {
      const Lane operand = exact_lane(sampler.bits(Scalar::f16));
      const auto op = static_cast<lang::BinaryOp>(sampler.below(4));
      const double y = decode(half_format, operand.bits);
      Evaluation evaluation;
      lane = arithmetic(op, Scalar::f16, lane, Scalar::f16, operand, evaluation);
      early = round_to(half_format, computed(op, early, y));
      late = computed(op, late, static_cast<float>(y));
      ASSERT_EQ(lane.bits, encode(half_format, early));
      ASSERT_TRUE(allows(Scalar::f16, rounded_by_store(lane),
                         encode(half_format, round_to(half_format, late))))
          << late << " is not in " << shown(Scalar::f16, lane) << " after " << spelling(op) << y;
    }
  }
}

/// (x1 + ... + xn) * (y1 + ... + ym) / z, as written and multiplied out in a random order.
template <class T>
void check_any_order(const Format& format, Sampler& sampler) {
  using enum lang::BinaryOp;
  const auto lane_of = [&](T value) { return exact_lane(encode(format, value)); };
  for (int round = 0; round < 1000; ++round) {
    Evaluation evaluation{.rules = {.unsafe = true}};
    const auto apply = [&](lang::BinaryOp op, const Lane& a, const Lane& b) {
      return arithmetic(op, format.scalar, a, format.scalar, b, evaluation);
    };
    const std::uint64_t mantissas = 2ULL << sampler.below(format.precision);
    const auto number = [&] {
      const T fraction = static_cast<T>(1 + sampler.below(mantissas)) / static_cast<T>(mantissas);
      return std::ldexp(sampler.below(2) ? fraction : -fraction,
                        static_cast<int>(sampler.below(12)));
    };
    std::vector<T> factors[2];
    Lane sums[2];
    for (int side = 0; side < 2; ++side) {
      for (std::uint64_t count = 1 + sampler.below(12); count > 0; --count) {
        const bool cancels = !factors[side].empty() && sampler.below(3) == 0;
        factors[side].push_back(cancels ? -factors[side].back() : number());
        sums[side] = apply(add, sums[side], lane_of(factors[side].back()));
      }
    }
    const bool divides = round % 2;
    const T divisor = number();
    Lane allowed = apply(multiply, sums[0], sums[1]);
    if (divides) allowed = apply(divide, allowed, lane_of(divisor));
    ASSERT_EQ(allowed.certainty, Certainty::float_range);
    std::vector<T> terms;
    for (const T x : factors[0])
      for (const T y : factors[1]) terms.push_back(x * (divides ? y * (1 / divisor) : y));
    while (terms.size() > 1) {
      std::swap(terms[sampler.below(terms.size())], terms.back());
      terms[sampler.below(terms.size() - 1)] += terms.back();
      terms.pop_back();
    }
    ASSERT_TRUE(allows(format.scalar, allowed, encode(format, terms[0])))
        << terms[0] << " is not in " << shown(format.scalar, allowed);
  }
}

TEST(UnsafeMath, AllowsEveryOrderOfSumsAndProducts) {
  Sampler sampler;
  check_any_order<float>(float_format, sampler);
  check_any_order<double>(double_format, sampler);
}

TEST(UnsafeMath, HoldsALongSumToAFewPercent) {
  Evaluation evaluation{.rules = {.unsafe = true}};
  const auto total = [&](float term) {
    Lane sum;
    for (int i = 0; i < 100'000; ++i)
      sum = arithmetic(lang::BinaryOp::add, Scalar::f32, sum, Scalar::f32,
                       exact_lane(encode(float_format, term)), evaluation);
    return floats_of(float_format, sum);
  };
  EXPECT_TRUE(total(1).is_point());
  const FloatSet tenths = total(0.1F);
  EXPECT_TRUE(tenths.contains(10'000));
  EXPECT_LT(tenths.high - tenths.low, 400);
}

TEST(Half, EveryValueSurvivesTheWayThroughFloat) {
  double previous = -1;
  for (std::uint64_t bits = 0; bits <= half_format.infinity_bits; ++bits) {
    Evaluation evaluation;
    const Lane wide = half_to_float(exact_lane(bits), evaluation);
    ASSERT_EQ(to_half(Scalar::f32, wide, Rounding::toward_zero, evaluation).bits, bits);
    ASSERT_GT(decode(float_format, wide.bits), previous);
    previous = decode(float_format, wide.bits);
  }
}

}  // namespace
}  // namespace cldelta::reference::values

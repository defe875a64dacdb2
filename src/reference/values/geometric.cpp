#include "reference/values/arithmetic.h"
#include "reference/values/families.h"
#include "reference/values/float_operation.h"
#include "reference/values/tolerance.h"

namespace cldelta::reference::values {
namespace {

struct RealRange {
  Real low = 0;
  Real high = 0;

  Real least_magnitude() const { return std::max({low, -high, Real{0}}); }
  Real greatest_magnitude() const { return std::max(-low, high); }
};

RealRange operator+(const RealRange& a, const RealRange& b) {
  return {a.low + b.low, a.high + b.high};
}
RealRange operator-(const RealRange& a, const RealRange& b) {
  return {a.low - b.high, a.high - b.low};
}
RealRange operator*(const RealRange& a, const RealRange& b) {
  const auto [low, high] =
      std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return {low, high};
}

/// One call of a geometric function: its operands' lanes, one vector after the other.
class GeometricCall {
 public:
  GeometricCall(const Format& format, bool is_fast, std::span<const Lane> arguments, unsigned lanes,
                Evaluation& evaluation)
      : format_(format),
        is_fast_(is_fast),
        is_unscaled_(is_fast || evaluation.rules.unsafe),
        lanes_(lanes),
        operation_(evaluation) {
    if (is_fast) operation_.always_flush();
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const FloatSet set = operation_.read(format, arguments[i]);
      nominals_.at(i) = decode(format, arguments[i].bits);
      ranges_[i] = {set.low, set.high};
      are_finite_ &= set.is_finite();
      has_sure_nan_ |= !set.has_numbers();
      may_be_infinite_ |= set.has_infinity();
      are_points_ &= set.is_point();
      largest_ = std::max<Real>(largest_, set.greatest_magnitude());
    }
  }

  Lane dot() {
    RealRange sum;
    Real nominal = nominals_[0] * nominals_[lanes_];
    for (unsigned i = 0; i < lanes_; ++i) {
      sum = sum + ranges_[i] * ranges_[lanes_ + i];
      if (i > 0) nominal += nominals_[i] * nominals_[lanes_ + i];
    }
    if (has_sure_nan_) return finished(nominal, {.nan = true});
    return sum_of_products(nominal, sum, lanes_);
  }

  Lane cross(unsigned lane) {
    if (lane == 3) return finished(0, {-0.0, 0.0});
    const unsigned next = (lane + 1) % 3;
    const unsigned last = (lane + 2) % 3;
    return sum_of_products(
        nominals_[next] * nominals_[lanes_ + last] - nominals_[last] * nominals_[lanes_ + next],
        ranges_[next] * ranges_[lanes_ + last] - ranges_[last] * ranges_[lanes_ + next], 2);
  }

  Lane length() {
    return length_within(
        by_precision(0.25 + lanes_ / 2.0, 2.75 + lanes_ / 2.0, 5.5 + lanes_, 8191.5 + lanes_));
  }

  Lane distance() {
    for (unsigned i = 0; i < lanes_; ++i) {
      nominals_[i] -= nominals_[lanes_ + i];
      ranges_[i] = ranges_[i] - ranges_[lanes_ + i];
      if (operation_.flushes(format_) && ranges_[i].least_magnitude() < format_.least_normal)
        ranges_[i] = {std::min<Real>(ranges_[i].low, 0), std::max<Real>(ranges_[i].high, 0)};
    }
    return length_within(by_precision(0, 2.5, 5.5, 8191.5) + 2 * lanes_);
  }

  void normalize(std::span<Lane> results) {
    if (std::isinf(nominal_squares()) && !is_fast_) count_infinities_as_ones();
    const Real norm = std::sqrt(nominal_squares());
    for (unsigned i = 0; i < lanes_; ++i)
      results[i] = normalized(i, norm == 0 ? nominals_[i] : nominals_[i] / norm);
  }

 private:
  double by_precision(double for_half, double for_float, double for_double, double for_fast) const {
    if (format_.scalar == Scalar::f16) return for_half;
    return is_fast_ ? for_fast : format_.scalar == Scalar::f32 ? for_float : for_double;
  }

  /// Why the specification sets no bound; `none` if it does.
  Cause unbounded_cause() const {
    const FloatRules& rules = operation_.rules();
    if (rules.unsafe && !(rules.relaxed_bounds && format_.scalar == Scalar::f32))
      return Cause::math_option;
    return rules.embedded_profile && format_.scalar != Scalar::f64 ? Cause::accuracy : Cause::none;
  }

  Lane open(Real nominal) {
    return operation_.unspecified(format_, round_to(format_, nominal), Cause::accuracy);
  }

  Lane finished(Real nominal, const FloatSet& set) {
    if (const Cause cause = unbounded_cause(); cause != Cause::none)
      return operation_.estimated(format_, round_to(format_, nominal), set, cause);
    operation_.provenance().note(Cause::accuracy);
    return operation_.result(format_, round_to(format_, nominal), set);
  }

  Lane bounded(Real nominal, const RealRange& range, Tolerance tolerance) {
    if (unbounded_cause() != Cause::none)
      tolerance.ulp += plausible_error(format_) / format_.epsilon;
    // The slack covers the rounding of the few operations in Real that gave the range.
    constexpr Real slack = 0x1p-60L;
    return finished(nominal,
                    within_tolerance(format_, range.low - std::fabs(range.low) * slack,
                                     range.high + std::fabs(range.high) * slack, tolerance));
  }

  Lane sum_of_products(Real nominal, const RealRange& range, unsigned terms) {
    const Real square = largest_ * largest_;
    if (!are_finite_ || square * terms > format_.greatest) return open(nominal);
    // The specification has FLT_EPSILON for doubles too. Each step may also underflow.
    const Real underflow = operation_.flushes(format_) ? format_.least_normal : format_.least;
    const Real per_step =
        square * std::max(float_format.epsilon, format_.epsilon) + (largest_ > 0 ? underflow : 0);
    return bounded(nominal, range, {.absolute = (2 * terms - 1) * per_step});
  }

  Real nominal_squares() const {
    Real sum = 0;
    for (unsigned i = 0; i < lanes_; ++i) sum += nominals_[i] * nominals_[i];
    return sum;
  }

  /// The sum of the squares of the first vector's lanes, but for `skipped`.
  RealRange squares(unsigned skipped = 4) const {
    RealRange sum;
    for (unsigned i = 0; i < lanes_; ++i) {
      if (i == skipped) continue;
      const Real least = ranges_[i].least_magnitude();
      const Real greatest = ranges_[i].greatest_magnitude();
      RealRange square{least * least, greatest * greatest};
      if (is_unscaled_ && square.low < format_.least_normal)
        square = {0, square.high + (greatest > 0 ? format_.least : 0)};
      sum = sum + square;
    }
    return sum;
  }

  Lane length_within(double ulp) {
    const Real nominal = std::sqrt(nominal_squares());
    if (has_sure_nan_ && !may_be_infinite_) return finished(nominal, {.nan = true});
    if (are_points_ && std::isinf(nominal)) return finished(nominal, {});
    if (!are_finite_) return open(nominal);
    const RealRange sum = squares();
    if (is_unscaled_ && sum.high > format_.greatest / 2) return open(nominal);
    if (sum.high == 0) return finished(nominal, {-0.0, 0.0});
    return bounded(nominal, {std::sqrt(sum.low), std::sqrt(sum.high)}, {ulp});
  }

  void count_infinities_as_ones() {
    for (unsigned i = 0; i < lanes_; ++i) {
      nominals_[i] = std::copysign(std::isinf(nominals_[i]) ? 1 : 0, nominals_[i]);
      if (are_points_) ranges_[i] = {nominals_[i], nominals_[i]};
    }
    are_finite_ = are_points_;
  }

  Lane normalized(unsigned lane, Real nominal) {
    if (has_sure_nan_ && !is_fast_) return finished(nominal, {.nan = true});
    if (!are_finite_) return open(nominal);
    const RealRange all = squares();
    const RealRange own = ranges_[lane];
    // The way to a vector of zeros may lead through an infinity.
    if (all.low == 0 && (operation_.rules().finite_only || operation_.rules().unsafe))
      return operation_.unspecified(format_, round_to(format_, nominal), Cause::math_option);
    // Only normalize must return its zeros as they are; fast_normalize has just its error bound.
    if (all.high == 0 && is_fast_) return finished(nominal, {-0.0, 0.0});
    if (all.high == 0)
      return finished(nominal, {static_cast<double>(own.low), static_cast<double>(own.high)});
    if (is_unscaled_ && (all.high > format_.greatest / 2 || all.low < 2 * format_.least_normal))
      return open(nominal);
    const RealRange others = squares(lane);
    Real low = infinity;
    Real high = -infinity;
    for (const Real x : {own.low, own.high}) {
      for (const Real rest : {others.low, others.high}) {
        const Real value = x == 0 ? 0 : x / std::sqrt(x * x + rest);
        low = std::min(low, value);
        high = std::max(high, value);
      }
    }
    if (is_unscaled_ && own.least_magnitude() * own.least_magnitude() < format_.least_normal) {
      // The lane may be flushed, or only its square.
      low = std::min<Real>(own.low / std::sqrt(all.low), 0);
      high = std::max<Real>(own.high / std::sqrt(all.low), 0);
    }
    return bounded(nominal, {low, high}, {by_precision(1, 2, 4.5, 8192) + lanes_});
  }

  const Format& format_;
  bool is_fast_;
  /// Whether it may square the lanes as they are, so that a square may overflow or underflow.
  bool is_unscaled_;
  unsigned lanes_;
  FloatOperation operation_;
  std::array<Real, 8> nominals_{};
  std::array<RealRange, 8> ranges_;
  Real largest_ = 0;
  bool are_finite_ = true;
  bool are_points_ = true;
  bool has_sure_nan_ = false;
  bool may_be_infinite_ = false;
};

/// Unsafe math may rearrange the formulas of dot and cross with the operations around them.
void add_rearrangements(Operation operation, const Format& format, std::span<const Lane> arguments,
                        std::span<Lane> results, Evaluation& evaluation) {
  const std::size_t lanes = arguments.size() / 2;
  const auto product = [&](std::size_t first, std::size_t second) {
    return float_multiply(format, arguments[first], arguments[lanes + second], evaluation);
  };
  if (operation == Operation::dot) {
    Lane sum = product(0, 0);
    for (std::size_t i = 1; i < lanes; ++i) sum = float_add(format, sum, product(i, i), evaluation);
    results[0] = either(format.scalar, results[0], sum);
  }
  for (std::size_t i = 0; operation == Operation::cross && i < 3; ++i) {
    const std::size_t next = (i + 1) % 3;
    const std::size_t last = (i + 2) % 3;
    results[i] =
        either(format.scalar, results[i],
               float_subtract(format, product(next, last), product(last, next), evaluation));
  }
}

using GeometricFunction = void (*)(GeometricCall& call, std::span<Lane> results);

constexpr std::pair<Operation, GeometricFunction> geometric_functions[] = {
    {Operation::dot, [](GeometricCall& call, std::span<Lane> results) { results[0] = call.dot(); }},
    {Operation::length,
     [](GeometricCall& call, std::span<Lane> results) { results[0] = call.length(); }},
    {Operation::distance,
     [](GeometricCall& call, std::span<Lane> results) { results[0] = call.distance(); }},
    {Operation::normalize,
     [](GeometricCall& call, std::span<Lane> results) { call.normalize(results); }},
    {Operation::cross,
     [](GeometricCall& call, std::span<Lane> results) {
       for (unsigned i = 0; i < results.size(); ++i) results[i] = call.cross(i);
     }},
};

}  // namespace

ValueFunction bind_geometric(const lang::Builtin& builtin, const lang::Signature& signature) {
  const Format& format = format_of(signature.result.scalar);
  const unsigned lanes = signature.parameters[0].lanes;
  const bool is_fast = builtin.precision == lang::Precision::fast;
  for (const auto& row : geometric_functions) {
    if (builtin.operation != row.first || lanes > 4) continue;
    return [&format, operation = row.first, function = row.second, is_fast, lanes](
               std::span<const Lane> arguments, std::span<Lane> results, Evaluation& evaluation) {
      GeometricCall call(format, is_fast, arguments, lanes, evaluation);
      function(call, results);
      if (evaluation.rules.unsafe)
        add_rearrangements(operation, format, arguments, results, evaluation);
    };
  }
  return {};
}

}  // namespace cldelta::reference::values

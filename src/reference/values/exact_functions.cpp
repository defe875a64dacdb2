#include <climits>

#include "reference/values/exact_function.h"

namespace cldelta::reference::values {
namespace {

double below_one(const Format& format) { return 1 - format.epsilon / 2; }

double greater_number(const Format&, double x, double y) { return x < y || std::isnan(x) ? y : x; }
double lesser_number(const Format&, double x, double y) { return y < x || std::isnan(x) ? y : x; }

double greater_magnitude(const Format& format, double x, double y) {
  if (std::fabs(x) > std::fabs(y)) return x;
  return std::fabs(y) > std::fabs(x) ? y : greater_number(format, x, y);
}

double lesser_magnitude(const Format& format, double x, double y) {
  if (std::fabs(x) < std::fabs(y)) return x;
  return std::fabs(y) < std::fabs(x) ? y : lesser_number(format, x, y);
}

double positive_difference(const Format& format, double x, double y) {
  return x <= y ? 0 : round_to(format, x - y);
}

double fraction_above_floor(const Format& format, double x, double) {
  if (x == 0 || std::isinf(x)) return std::copysign(0, x);
  return std::min(round_to(format, x - std::floor(x)), below_one(format));
}

double signed_fraction(const Format&, double x, double) {
  return std::copysign(std::isinf(x) ? 0 : x - std::trunc(x), x);
}

double binary_exponent(const Format&, double x, double) {
  return x == 0 || !std::isfinite(x) ? 0 : std::ilogb(x) + 1;
}

double binary_mantissa(const Format&, double x, double) {
  int exponent = 0;
  return std::frexp(x, &exponent);
}

double integer_logarithm(const Format&, double x, double) {
  return x == 0 ? INT_MIN : std::isfinite(x) ? std::ilogb(x) : INT_MAX;
}

double scaled_by_power(const Format& format, double x, double n) {
  return round_to(format, std::ldexp(Real{x}, static_cast<int>(std::clamp(n, -4000.0, 4000.0))));
}

double next_toward(const Format& format, double x, double y) {
  if (std::isnan(x) || std::isnan(y)) return quiet_nan;
  if (x == y) return y;
  return x == 0 ? std::copysign(format.least, y) : stepped(format, x, x < y ? 1 : -1);
}

double nearest_remainder(double x, double y) {
  // glibc gives some zeros the wrong sign.
  const double rest = std::remainder(x, y);
  return rest == 0 ? std::copysign(0, x) : rest;
}

double low_quotient_bits(const Format&, double x, double y) {
  if (std::isnan(std::remainder(x, y)) || std::isinf(y)) return 0;
  const Real divisor = std::fabs(y);
  const Real rest = std::fmod(Real{std::fabs(x)}, 128 * divisor);
  const auto quotient = std::llrint((rest - std::remainder(rest, divisor)) / divisor) % 128;
  return static_cast<double>(std::signbit(x) == std::signbit(y) ? quotient : -quotient);
}

double sign_of_gamma(const Format&, double x, double) {
  if (x > 0) return 1;
  if (x == std::floor(x) || std::isnan(x)) return 0;
  return std::fmod(std::floor(x), 2) == 0 ? 1 : -1;
}

double sign_of_number(const Format&, double x, double) {
  return std::isnan(x) ? 0 : x == 0 ? x : std::copysign(1, x);
}

void add_either_zero(const Format&, const Box& box, FloatOperation& operation, FloatSet& set) {
  if (box[0].low != 0 || box[1].low != 0) return;
  set.add(box[0].low);
  set.add(box[1].low);
  if (std::signbit(box[0].low) != std::signbit(box[1].low))
    operation.provenance().note(Cause::signed_zero);
}

void add_either_magnitude(const Format& format, const Box& box, FloatOperation& operation,
                          FloatSet& set) {
  add_either_zero(format, box, operation, set);
  const FloatSet x{box[0].low, box[0].high};
  const FloatSet y{box[1].low, box[1].high};
  if (box[0].is_point() && box[1].is_point()) return;
  if (y.has_numbers() && x.reaches(y.least_magnitude(), y.greatest_magnitude())) {
    set.add(x);
    set.add(y);
  }
}

/// A result that the embedded profile may round toward zero instead.
void add_truncated(const Format& format, const Box&, FloatOperation& operation, FloatSet& set) {
  operation.add_truncations(format, set);
}

void add_other_fractions(const Format& format, const Box& box, FloatOperation& operation,
                         FloatSet& set) {
  if (box[0].low < 0) add_truncated(format, box, operation, set);
  if (!box[0].is_point() && std::floor(box[0].low) != std::floor(box[0].high))
    set.add({0, below_one(format)});
}

void add_other_signed_fractions(const Format& format, const Box& box, FloatOperation&,
                                FloatSet& set) {
  if (box[0].is_point() || std::trunc(box[0].low) == std::trunc(box[0].high)) return;
  set.add(std::copysign(0, box[0].low));
  set.add(std::copysign(below_one(format), box[0].low));
}

void add_other_mantissas(const Format& format, const Box& box, FloatOperation&, FloatSet& set) {
  if (box[0].is_point() || std::ilogb(box[0].low) == std::ilogb(box[0].high)) return;
  set.add(std::copysign(0.5, box[0].low));
  set.add(std::copysign(below_one(format), box[0].low));
}

void add_other_logarithms(const Format&, const Box& box, FloatOperation& operation, FloatSet& set) {
  if (box[0].low != 0 && !std::isnan(box[0].low)) return;
  set.add(box[0].low == 0 ? -INT_MAX : INT_MIN);
  operation.provenance().note(Cause::accuracy);
}

void add_other_scalings(const Format& format, const Box& box, FloatOperation& operation,
                        FloatSet& set) {
  if (!box[0].is_ordinary()) return;
  for_each_corner(box, [&](double x, double n, double) {
    operation.add_rounded(format, set, scaled_by_power(format, x, n));
  });
  if (set.reaches(0, format.least_normal)) add_truncated(format, box, operation, set);
}

void add_skipped_subnormals(const Format& format, const Box& box, FloatOperation& operation,
                            FloatSet& set) {
  if (!operation.flushes(format) || box[0].low != 0) return;
  for (const double y : {box[1].low, box[1].high})
    if (y < 0 || y > 0) set.add(std::copysign(format.least_normal, y));
}

/// Whether `rest` takes the same multiple of y from x throughout a box, and so is linear there.
bool has_one_quotient(const Box& box, double (*rest)(double, double)) {
  if ((box[0].is_point() && box[1].is_point()) || !box[0].is_ordinary() || !box[1].is_ordinary())
    return true;
  FloatSet quotients;
  for_each_corner(box, [&](double x, double y, double) {
    quotients.add(static_cast<double>(std::fabs(std::rint((Real{x} - rest(x, y)) / y))));
  });
  return quotients.is_point() && quotients.high < 0x1p40;
}

void add_other_moduli(const Format&, const Box& box, FloatOperation&, FloatSet& set) {
  if (has_one_quotient(box, std::fmod)) return;
  set.add(std::copysign(0, box[0].low));
  set.add(std::copysign(FloatSet{box[1].low, box[1].high}.greatest_magnitude(), box[0].low));
}

void add_other_remainders(const Format& format, const Box& box, FloatOperation&, FloatSet& set) {
  if (has_one_quotient(box, std::remainder)) return;
  const Real divisor = FloatSet{box[1].low, box[1].high}.greatest_magnitude();
  set.add_both(round_to(format, divisor / 2, Rounding::toward_positive));
}

// The conformance tests look only at a quotient's low seven bits, so a device may store more.
void add_other_quotients(const Format&, const Box& box, FloatOperation& operation, FloatSet& set) {
  if (!box[0].is_ordinary() || !box[1].is_ordinary()) return;
  const double sign = std::signbit(box[0].low) == std::signbit(box[1].low) ? 1 : -1;
  const Real greatest = Real{FloatSet{box[0].low, box[0].high}.greatest_magnitude()} /
                        FloatSet{box[1].low, box[1].high}.least_magnitude();
  if (greatest < 127.5) return;
  set.add(sign * INT_MAX);
  if (!has_one_quotient(box, std::remainder)) set.add(0);
  operation.provenance().note(Cause::accuracy);
}

void add_other_gamma_signs(const Format&, const Box& box, FloatOperation& operation,
                           FloatSet& set) {
  const auto [low, high] = box[0];
  if (std::isnan(low) || low == -infinity) {
    set.add({INT_MIN, INT_MAX});
    operation.provenance().note(Cause::accuracy);
  } else if (low < 0 && std::floor(low) != std::floor(high)) {
    set.add_both(1);
  }
}

constexpr ExactFunction elementary(Operation operation, std::string_view operands,
                                   decltype(ExactFunction::at) at,
                                   decltype(ExactFunction::add_others) add_others = nullptr) {
  return {operation, operands, at, add_others, false, true};
}

constexpr ExactFunction choosing(Operation operation, std::string_view operands,
                                 decltype(ExactFunction::at) at,
                                 decltype(ExactFunction::add_others) add_others = nullptr) {
  return {operation, operands, at, add_others, false, true, true};
}

constexpr ExactFunction exact_functions[] = {
    elementary(Operation::ceil, "f", [](const Format&, double x, double) { return std::ceil(x); }),
    elementary(Operation::floor, "f",
               [](const Format&, double x, double) { return std::floor(x); }),
    elementary(Operation::rint, "f", [](const Format&, double x, double) { return std::rint(x); }),
    elementary(Operation::trunc, "f",
               [](const Format&, double x, double) { return std::trunc(x); }),
    choosing(Operation::fabs, "f", [](const Format&, double x, double) { return std::fabs(x); }),
    choosing(Operation::copysign, "ff",
             [](const Format&, double x, double y) { return std::copysign(x, y); }),
    choosing(Operation::fmax, "ff", greater_number, add_either_zero),
    choosing(Operation::fmin, "ff", lesser_number, add_either_zero),
    choosing(Operation::maxmag, "ff", greater_magnitude, add_either_magnitude),
    choosing(Operation::minmag, "ff", lesser_magnitude, add_either_magnitude),
    elementary(Operation::sign, "f", sign_of_number),
    elementary(Operation::step, "ff",
               [](const Format&, double edge, double x) { return x < edge ? 0.0 : 1.0; }),
    {Operation::round, "f", [](const Format&, double x, double) { return std::round(x); }},
    {Operation::sqrt, "f",
     [](const Format& format, double x, double) { return round_to(format, std::sqrt(x)); }},
    {Operation::fdim, "ff", positive_difference, add_truncated},
    {Operation::logb, "f", [](const Format&, double x, double) { return std::logb(x); }},
    {Operation::ilogb, "f", integer_logarithm, add_other_logarithms, true},
    {Operation::ldexp, "fi", scaled_by_power, add_other_scalings},
    {Operation::nextafter, "ff", next_toward, add_skipped_subnormals},
    {Operation::fract, "f", fraction_above_floor, add_other_fractions},
    {Operation::modf, "f", signed_fraction, add_other_signed_fractions},
    {Operation::frexp, "f", binary_mantissa, add_other_mantissas},
    {Operation::fmod, "ff", [](const Format&, double x, double y) { return std::fmod(x, y); },
     add_other_moduli},
    {Operation::remainder, "ff",
     [](const Format&, double x, double y) { return nearest_remainder(x, y); },
     add_other_remainders},
};

constexpr ExactFunction stored_functions[] = {
    {Operation::fract, "f", [](const Format&, double x, double) { return std::floor(x); }},
    {Operation::modf, "f", [](const Format&, double x, double) { return std::trunc(x); }},
    {Operation::frexp, "f", binary_exponent, nullptr, true},
    {Operation::remquo, "ff", low_quotient_bits, add_other_quotients, true},
    {Operation::lgamma_r, "f", sign_of_gamma, add_other_gamma_signs, true},
};

const ExactFunction* find_among(std::span<const ExactFunction> functions, Operation operation) {
  for (const ExactFunction& function : functions)
    if (function.operation == operation) return &function;
  return nullptr;
}

}  // namespace

const ExactFunction* find_exact_function(Operation operation) {
  return find_among(exact_functions, operation);
}

const ExactFunction* find_stored_function(Operation operation) {
  return find_among(stored_functions, operation);
}

}  // namespace cldelta::reference::values

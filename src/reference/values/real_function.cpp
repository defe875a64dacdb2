#include "reference/values/real_function.h"

#include <mpfr.h>

#include <numbers>

#include "reference/values/interiors.h"

namespace cldelta::reference::values {
namespace {

template <class T>
constexpr T pi_as = std::numbers::pi_v<T>;

bool is_odd_integer(double value) { return std::fabs(std::fmod(value, 2.0)) == 1; }

template <class T>
T sin_of_half_turns(T x) {
  // Both reductions are exact, so the result keeps its relative precision near each zero.
  const T turn = std::remainder(x, T{2});
  const T folded = std::fabs(turn) > T{0.5} ? std::copysign(T{1}, turn) - turn : turn;
  return folded == 0 ? std::copysign(T{0}, x) : std::sin(pi_as<T> * folded);
}

template <class T>
T cos_of_half_turns(T x) {
  return std::sin(pi_as<T> * (T{0.5} - std::fabs(std::remainder(x, T{2}))));
}

template <class T>
T power_of_positive(T x, T y) {
  const bool is_indeterminate = (y == 0 && (x == 0 || std::isinf(x))) || (x == 1 && std::isinf(y));
  if (x < 0 || std::isnan(x) || std::isnan(y) || is_indeterminate) return quiet_nan;
  return std::pow(std::fabs(x), y);
}

template <class T>
T whole_root(T x, T n) {
  const bool is_odd = is_odd_integer(static_cast<double>(n));
  if (n == 0 || (x < 0 && !is_odd)) return quiet_nan;
  const T magnitude = std::fabs(x);
  T root = std::pow(magnitude, 1 / n);
  // One step of Newton's method makes up for the rounding of 1 / n.
  if (magnitude != 0 && std::isfinite(magnitude))
    root += root * (magnitude / std::pow(root, n) - 1) / n;
  return is_odd ? std::copysign(root, x) : root;
}

double log_gamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);
}
Real log_gamma(Real x) {
  int sign = 0;
  return lgammal_r(x, &sign);
}

/// MPFR keeps constants for each thread, until it is told to let go of them.
struct MpfrCaches {
  MpfrCaches() = default;
  MpfrCaches(const MpfrCaches&) = delete;
  MpfrCaches& operator=(const MpfrCaches&) = delete;
  ~MpfrCaches() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
};

using MpfrUnary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
using MpfrBinary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

double rounded_by_mpfr(MpfrBinary function, const Format& format, double x, double y) {
  thread_local const MpfrCaches caches;
  MPFR_DECL_INIT(first, 53);
  MPFR_DECL_INIT(second, 53);
  MPFR_DECL_INIT(result, 64);
  mpfr_set_d(first, x, MPFR_RNDN);
  mpfr_set_d(second, y, MPFR_RNDN);
  // Rounding to odd first makes the second rounding give what a single one would.
  if (function(result, first, second, MPFR_RNDZ) != 0 && mpfr_min_prec(result) < 64)
    (mpfr_signbit(result) ? mpfr_nextbelow : mpfr_nextabove)(result);
  if (format.scalar == Scalar::f16) return round_to(format, mpfr_get_ld(result, MPFR_RNDN));
  return format.scalar == Scalar::f32 ? mpfr_get_flt(result, MPFR_RNDN)
                                      : mpfr_get_d(result, MPFR_RNDN);
}

template <MpfrBinary function>
double precise_binary(const Format& format, double x, double y) {
  return rounded_by_mpfr(function, format, x, y);
}

template <MpfrUnary function>
int ignoring_second(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr, mpfr_rnd_t rounding) {
  return function(result, x, rounding);
}

int precise_lgamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  int sign = 0;
  return mpfr_lgamma(result, &sign, x, rounding);
}

int precise_reciprocal(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  return mpfr_ui_div(result, 1, x, rounding);
}

int precise_rootn(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t rounding) {
  return mpfr_rootn_si(result, x, mpfr_get_si(n, MPFR_RNDN), rounding);
}

template <bool to_degrees>
int precise_angle(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  MPFR_DECL_INIT(degree, 256);
  mpfr_const_pi(degree, MPFR_RNDN);
  mpfr_div_ui(degree, degree, 180, MPFR_RNDN);
  return (to_degrees ? mpfr_div : mpfr_mul)(result, x, degree, rounding);
}

bool is_special_operand(double x) { return x == 0 || !std::isfinite(x); }

// Which finite results C99's Annex F and OpenCL's additions to it prescribe.
bool at_special_operand(double x, double, Real) { return is_special_operand(x); }
bool at_special_operand_or_root(double x, double, Real value) {
  return is_special_operand(x) || value == 0;
}
bool at_root(double, double, Real value) { return value == 0; }
bool at_infinity(double x, double, Real) { return std::isinf(x); }
bool at_either_special_operand(double x, double y, Real) {
  return is_special_operand(x) || is_special_operand(y);
}
bool at_special_power(double x, double y, Real) {
  return x == 1 || is_special_operand(x) || is_special_operand(y);
}

using Interior = decltype(RealFunction::add_interior);
using Prescription = decltype(RealFunction::is_prescribed);

template <MpfrUnary precise, class Fast>
constexpr RealFunction unary(Operation operation, Fast, Interior interior = nullptr,
                             Prescription prescription = at_special_operand) {
  constexpr auto fast = [](auto x, auto) -> decltype(x) { return Fast{}(x); };
  return {operation, SecondOperand::none, fast, fast, precise_binary<ignoring_second<precise>>,
          interior,  prescription};
}

template <MpfrBinary precise, class Fast>
constexpr RealFunction binary(Operation operation, SecondOperand second, Fast fast,
                              Interior interior = nullptr,
                              Prescription prescription = at_either_special_operand) {
  return {operation, second, fast, fast, precise_binary<precise>, interior, prescription};
}

constexpr RealFunction real_functions[] = {
    // clang-format off
    unary<mpfr_acos>(Operation::acos, [](auto x) { return std::acos(x); },
                     add_unit_domain_interior, at_root),
    unary<mpfr_acosh>(Operation::acosh,
                      [](auto x) { return std::acosh(x); }, add_acosh_interior, at_root),
    unary<mpfr_acospi>(Operation::acospi, [](auto x) { return std::acos(x) / pi_as<decltype(x)>; },
                       add_unit_domain_interior, at_root),
    unary<mpfr_asin>(Operation::asin,
                     [](auto x) { return std::asin(x); }, add_unit_domain_interior),
    unary<mpfr_asinh>(Operation::asinh, [](auto x) { return std::asinh(x); }),
    unary<mpfr_asinpi>(Operation::asinpi, [](auto x) { return std::asin(x) / pi_as<decltype(x)>; },
                       add_unit_domain_interior),
    unary<mpfr_atan>(Operation::atan, [](auto x) { return std::atan(x); }),
    unary<mpfr_atanh>(Operation::atanh,
                      [](auto x) { return std::atanh(x); }, add_unit_domain_interior),
    unary<mpfr_atanpi>(Operation::atanpi, [](auto x) { return std::atan(x) / pi_as<decltype(x)>; }),
    unary<mpfr_cbrt>(Operation::cbrt, [](auto x) { return std::cbrt(x); }),
    unary<mpfr_cos>(Operation::cos, [](auto x) { return std::cos(x); }, add_cos_interior),
    unary<mpfr_cosh>(Operation::cosh, [](auto x) { return std::cosh(x); }),
    unary<mpfr_cospi>(Operation::cospi, [](auto x) { return cos_of_half_turns(x); },
                      add_cospi_interior, at_special_operand_or_root),
    unary<precise_angle<true>>(Operation::degrees,
                               [](auto x) { return x * (180 / pi_as<decltype(x)>); }),
    unary<mpfr_erf>(Operation::erf, [](auto x) { return std::erf(x); }),
    unary<mpfr_erfc>(Operation::erfc, [](auto x) { return std::erfc(x); }, nullptr, at_infinity),
    unary<mpfr_exp>(Operation::exp, [](auto x) { return std::exp(x); }),
    unary<mpfr_exp10>(Operation::exp10, [](auto x) { return std::pow(decltype(x){10}, x); },
                      nullptr, at_infinity),
    unary<mpfr_exp2>(Operation::exp2, [](auto x) { return std::exp2(x); }),
    unary<mpfr_expm1>(Operation::expm1, [](auto x) { return std::expm1(x); }),
    unary<precise_lgamma>(Operation::lgamma, [](auto x) { return log_gamma(x); }, nullptr, at_root),
    unary<mpfr_log>(Operation::log, [](auto x) { return std::log(x); }, nullptr, at_root),
    unary<mpfr_log10>(Operation::log10, [](auto x) { return std::log10(x); }, nullptr, at_root),
    unary<mpfr_log1p>(Operation::log1p, [](auto x) { return std::log1p(x); }, add_log1p_interior),
    unary<mpfr_log2>(Operation::log2, [](auto x) { return std::log2(x); }, nullptr, at_root),
    unary<precise_angle<false>>(Operation::radians,
                                [](auto x) { return x * (pi_as<decltype(x)> / 180); }),
    unary<precise_reciprocal>(Operation::recip, [](auto x) { return 1 / x; }),
    unary<mpfr_rec_sqrt>(Operation::rsqrt, [](auto x) { return 1 / std::sqrt(x); }),
    unary<mpfr_sin>(Operation::sin, [](auto x) { return std::sin(x); }, add_sin_interior),
    unary<mpfr_sinh>(Operation::sinh, [](auto x) { return std::sinh(x); }),
    unary<mpfr_sinpi>(Operation::sinpi, [](auto x) { return sin_of_half_turns(x); },
                      add_sinpi_interior, at_root),
    unary<mpfr_sqrt>(Operation::sqrt, [](auto x) { return std::sqrt(x); }),
    unary<mpfr_tan>(Operation::tan, [](auto x) { return std::tan(x); }, add_tan_interior),
    unary<mpfr_tanh>(Operation::tanh, [](auto x) { return std::tanh(x); }),
    unary<mpfr_tanpi>(Operation::tanpi,
                      [](auto x) { return sin_of_half_turns(x) / cos_of_half_turns(x); },
                      add_tanpi_interior, at_root),
    unary<mpfr_gamma>(Operation::tgamma,
                      [](auto x) { return std::tgamma(x); }, add_tgamma_interior),

    binary<mpfr_atan2>(Operation::atan2, SecondOperand::real,
                       [](auto y, auto x) { return std::atan2(y, x); }),
    binary<mpfr_atan2pi>(Operation::atan2pi, SecondOperand::real,
                         [](auto y, auto x) { return std::atan2(y, x) / pi_as<decltype(x)>; }),
    binary<mpfr_div>(Operation::divide, SecondOperand::real, [](auto x, auto y) { return x / y; }),
    binary<mpfr_hypot>(Operation::hypot, SecondOperand::real,
                       [](auto x, auto y) { return std::hypot(x, y); }),
    binary<mpfr_pow>(Operation::pow, SecondOperand::real,
                     [](auto x, auto y) { return std::pow(x, y); },
                     add_pow_interior, at_special_power),
    binary<mpfr_pow>(Operation::pown, SecondOperand::integer,
                     [](auto x, auto n) { return std::pow(x, n); }),
    binary<mpfr_powr>(Operation::powr, SecondOperand::real,
                      [](auto x, auto y) { return power_of_positive(x, y); },
                      add_powr_interior, at_special_power),
    binary<precise_rootn>(Operation::rootn, SecondOperand::integer,
                          [](auto x, auto n) { return whole_root(x, n); }),
    // clang-format on
};

}  // namespace

Real Approximation::operator()(double x, double y) const {
  return format.scalar == Scalar::f64 ? function.for_doubles(x, y) : function.for_floats(x, y);
}

double Approximation::rounded(Real approximate, double x, double y) const {
  const double below = round_to(format, approximate * (1 - relative_error()));
  const double above = round_to(format, approximate * (1 + relative_error()));
  return below == above || std::isnan(approximate) ? below : function.precise(format, x, y);
}

const RealFunction* find_real_function(Operation operation) {
  for (const RealFunction& function : real_functions)
    if (function.operation == operation) return &function;
  return nullptr;
}

}  // namespace cldelta::reference::values

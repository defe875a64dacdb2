#include "lang/builtins/families.h"

namespace cldelta::lang {
namespace {

constexpr std::string_view math_unary = "real any : T T";
constexpr std::string_view math_binary = "real any : T T T";
constexpr std::string_view math_with_int = "real any : T T intT";
constexpr std::string_view math_stores_real = "real any : T T pgl*T";
constexpr std::string_view math_stores_int = "real any : T T pgl*intT";

constexpr double least_normal_float = 0x1p-126;
constexpr Domain any_real{};
constexpr Domain positive_reals{.low = least_normal_float};
constexpr Domain nonnegative_reals{.low = 0};
constexpr Domain unit_reals{-1, 1};
constexpr Domain power_bases{0x1p-10, 0x1p10};
constexpr Domain power_exponents{-12, 12};

struct MathRow {
  Operation operation;
  std::string_view overloads;
  /// In ULP, in the order of Accuracy's fields; all 0 for an exact function.
  double ulp[5] = {};
  Domain first, second;
};

constexpr MathRow math_rows[] = {
    {Operation::acos, math_unary, {4, 4, 4, 2, 3}, unit_reals},
    {Operation::acosh, math_unary, {4, 4, 4, 2, 3}, {.low = 1}},
    {Operation::acospi, math_unary, {5, 5, 5, 2, 3}, unit_reals},
    {Operation::asin, math_unary, {4, 4, 4, 2, 3}, unit_reals},
    {Operation::asinh, math_unary, {4, 4, 4, 2, 3}},
    {Operation::asinpi, math_unary, {5, 5, 5, 2, 3}, unit_reals},
    {Operation::atan, math_unary, {5, 5, 5, 2, 3}},
    {Operation::atan2, math_binary, {6, 6, 6, 2, 3}},
    {Operation::atan2pi, math_binary, {6, 6, 6, 2, 3}},
    {Operation::atanh, math_unary, {5, 5, 5, 2, 3}, unit_reals},
    {Operation::atanpi, math_unary, {5, 5, 5, 2, 3}},
    {Operation::cbrt, math_unary, {2, 2, 4, 2, 2}},
    {Operation::ceil, math_unary},
    {Operation::copysign, math_binary},
    {Operation::cos, math_unary, {4, 4, 4, 2, 2}},
    {Operation::cosh, math_unary, {4, 4, 4, 2, 3}, {-88, 88}},
    {Operation::cospi, math_unary, {4, 4, 4, 2, 2}},
    {Operation::erf, math_unary, {16, 16, 16, 4, 4}},
    {Operation::erfc, math_unary, {16, 16, 16, 4, 4}},
    {Operation::exp, math_unary, {3, 3, 4, 2, 3}, {-87, 88}},
    {Operation::exp10, math_unary, {3, 3, 4, 2, 3}, {-37, 38}},
    {Operation::exp2, math_unary, {3, 3, 4, 2, 3}, {-126, 127}},
    {Operation::expm1, math_unary, {3, 3, 4, 2, 3}, {.high = 88}},
    {Operation::fabs, math_unary},
    {Operation::fdim, math_binary},
    {Operation::floor, math_unary},
    {Operation::fma, "real any : T T T T"},
    {Operation::fmax, math_binary},
    {Operation::fmin, math_binary},
    {Operation::fmod, math_binary},
    {Operation::fract, math_stores_real},
    {Operation::frexp, math_stores_int},
    {Operation::hypot, math_binary, {4, 4, 4, 2, 3}},
    {Operation::ilogb, "real any : intT T"},
    {Operation::ldexp, math_with_int, {}, {-0x1p60, 0x1p60}, {-60, 60}},
    {Operation::lgamma, math_unary, {}, {least_normal_float, 1e36}},
    {Operation::lgamma_r, math_stores_int, {}, {least_normal_float, 1e36}},
    {Operation::log, math_unary, {3, 3, 4, 2, 3}, positive_reals},
    {Operation::log10, math_unary, {3, 3, 4, 2, 3}, positive_reals},
    {Operation::log1p, math_unary, {2, 2, 4, 2, 3}, {.low = -1}},
    {Operation::log2, math_unary, {3, 3, 4, 2, 3}, positive_reals},
    {Operation::logb, math_unary},
    {Operation::mad, "real any : T T T T"},
    {Operation::maxmag, math_binary},
    {Operation::minmag, math_binary},
    {Operation::modf, math_stores_real},
    {Operation::nan, "real any : T U"},
    {Operation::nextafter, math_binary},
    {Operation::pow, math_binary, {16, 16, 16, 4, 5}, power_bases, power_exponents},
    {Operation::pown, math_with_int, {16, 16, 16, 4, 5}, {-0x1p10, 0x1p10}, power_exponents},
    {Operation::powr, math_binary, {16, 16, 16, 4, 5}, power_bases, power_exponents},
    {Operation::remainder, math_binary},
    {Operation::remquo, "real any : T T T pgl*intT"},
    {Operation::rint, math_unary},
    {Operation::rootn, math_with_int, {16, 16, 16, 4, 5}, positive_reals},
    {Operation::round, math_unary},
    {Operation::rsqrt, math_unary, {2, 2, 4, 1, 1}, positive_reals},
    {Operation::sin, math_unary, {4, 4, 4, 2, 2}},
    {Operation::sincos, math_stores_real, {4, 4, 4, 2, 2}},
    {Operation::sinh, math_unary, {4, 4, 4, 2, 3}, {-88, 88}},
    {Operation::sinpi, math_unary, {4, 4, 4, 2, 2}},
    {Operation::sqrt, math_unary, {3, 0, 4, 1.5, 1.5}, nonnegative_reals},
    {Operation::tan, math_unary, {5, 5, 5, 2.5, 3}},
    {Operation::tanh, math_unary, {5, 5, 5, 2, 3}},
    {Operation::tanpi, math_unary, {6, 6, 6, 2, 3}},
    {Operation::tgamma, math_unary, {16, 16, 16, 4, 4}, {least_normal_float, 35}},
    {Operation::trunc, math_unary},
};

constexpr Operation operations_with_fast_forms[] = {
    Operation::cos,   Operation::divide, Operation::exp,  Operation::exp10, Operation::exp2,
    Operation::log,   Operation::log10,  Operation::log2, Operation::powr,  Operation::recip,
    Operation::rsqrt, Operation::sin,    Operation::sqrt, Operation::tan};

std::vector<Domain> domains_of_math(Operation operation) {
  for (const MathRow& row : math_rows) {
    if (row.operation != operation) continue;
    if (row.second.high != any_real.high) return {row.first, row.second};
    if (row.first.low != any_real.low || row.first.high != any_real.high) return {row.first};
  }
  return {};
}

void add_full_precision_math(BuiltinTable& table, const MathRow& row) {
  Builtin& builtin = table.add(row.operation, {row.overloads});
  builtin.is_pure = row.overloads.find('*') == std::string_view::npos;
  builtin.domains = domains_of_math(row.operation);
  if (row.ulp[0] > 0)
    builtin.accuracy = {Accuracy::Kind::ulp, row.ulp[0], row.ulp[1],
                        row.ulp[2],          row.ulp[3], row.ulp[4]};
  switch (row.operation) {
    case Operation::mad: builtin.accuracy.kind = Accuracy::Kind::composite; break;
    case Operation::lgamma:
    case Operation::lgamma_r: builtin.accuracy.kind = Accuracy::Kind::unbounded; break;
    case Operation::fmax:
    case Operation::fmin: builtin.overloads.push_back("real vector : T T E"); break;
    case Operation::ldexp: builtin.overloads.push_back("real vector : T T int"); break;
    case Operation::maxmag:
    case Operation::minmag: builtin.since_version = 110; break;
    default: break;
  }
}

Builtin& add_fast_math(BuiltinTable& table, Precision precision, Operation operation) {
  const bool is_binary = operation == Operation::divide || operation == Operation::powr;
  Builtin& builtin = table.add(operation, {is_binary ? "float any : T T T" : "float any : T T"});
  builtin.name.insert(0, precision == Precision::native ? "native_" : "half_");
  builtin.precision = precision;
  builtin.domains = domains_of_math(operation);
  return builtin;
}

}  // namespace

void add_math_builtins(BuiltinTable& table) {
  table.begin(Family::math);
  for (const MathRow& row : math_rows) add_full_precision_math(table, row);
  for (const Operation operation : operations_with_fast_forms) {
    add_fast_math(table, Precision::native, operation).accuracy.kind = Accuracy::Kind::unbounded;
    Builtin& half = add_fast_math(table, Precision::half, operation);
    half.accuracy = {Accuracy::Kind::ulp, 8192, 8192, 8192};
    if (operation == Operation::sin || operation == Operation::cos || operation == Operation::tan) {
      half.precondition = Precondition::in_domain;
      half.domains = {{-0x1p16, 0x1p16}};
    }
  }
}

}  // namespace cldelta::lang

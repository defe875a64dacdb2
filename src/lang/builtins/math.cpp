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
  std::string_view name;
  std::string_view overloads;
  /// In ULP, for float, double and the embedded profile's float; all 0 for an exact function.
  double ulp[3] = {};
  Domain first, second;
};

constexpr MathRow math_rows[] = {
    {"acos", math_unary, {4, 4, 4}, unit_reals},
    {"acosh", math_unary, {4, 4, 4}, {.low = 1}},
    {"acospi", math_unary, {5, 5, 5}, unit_reals},
    {"asin", math_unary, {4, 4, 4}, unit_reals},
    {"asinh", math_unary, {4, 4, 4}},
    {"asinpi", math_unary, {5, 5, 5}, unit_reals},
    {"atan", math_unary, {5, 5, 5}},
    {"atan2", math_binary, {6, 6, 6}},
    {"atan2pi", math_binary, {6, 6, 6}},
    {"atanh", math_unary, {5, 5, 5}, unit_reals},
    {"atanpi", math_unary, {5, 5, 5}},
    {"cbrt", math_unary, {2, 2, 4}},
    {"ceil", math_unary},
    {"copysign", math_binary},
    {"cos", math_unary, {4, 4, 4}},
    {"cosh", math_unary, {4, 4, 4}, {-88, 88}},
    {"cospi", math_unary, {4, 4, 4}},
    {"erf", math_unary, {16, 16, 16}},
    {"erfc", math_unary, {16, 16, 16}},
    {"exp", math_unary, {3, 3, 4}, {-87, 88}},
    {"exp10", math_unary, {3, 3, 4}, {-37, 38}},
    {"exp2", math_unary, {3, 3, 4}, {-126, 127}},
    {"expm1", math_unary, {3, 3, 4}, {.high = 88}},
    {"fabs", math_unary},
    {"fdim", math_binary},
    {"floor", math_unary},
    {"fma", "real any : T T T T"},
    {"fmax", math_binary},
    {"fmin", math_binary},
    {"fmod", math_binary},
    {"fract", math_stores_real},
    {"frexp", math_stores_int},
    {"hypot", math_binary, {4, 4, 4}},
    {"ilogb", "real any : intT T"},
    {"ldexp", math_with_int, {}, {-0x1p60, 0x1p60}, {-60, 60}},
    {"lgamma", math_unary, {}, {least_normal_float, 1e36}},
    {"lgamma_r", math_stores_int, {}, {least_normal_float, 1e36}},
    {"log", math_unary, {3, 3, 4}, positive_reals},
    {"log10", math_unary, {3, 3, 4}, positive_reals},
    {"log1p", math_unary, {2, 2, 4}, {.low = -1}},
    {"log2", math_unary, {3, 3, 4}, positive_reals},
    {"logb", math_unary},
    {"mad", "real any : T T T T"},
    {"maxmag", math_binary},
    {"minmag", math_binary},
    {"modf", math_stores_real},
    {"nan", "real any : T U"},
    {"nextafter", math_binary},
    {"pow", math_binary, {16, 16, 16}, power_bases, power_exponents},
    {"pown", math_with_int, {16, 16, 16}, {-0x1p10, 0x1p10}, power_exponents},
    {"powr", math_binary, {16, 16, 16}, power_bases, power_exponents},
    {"remainder", math_binary},
    {"remquo", "real any : T T T pgl*intT"},
    {"rint", math_unary},
    {"rootn", math_with_int, {16, 16, 16}, positive_reals},
    {"round", math_unary},
    {"rsqrt", math_unary, {2, 2, 4}, positive_reals},
    {"sin", math_unary, {4, 4, 4}},
    {"sincos", math_stores_real, {4, 4, 4}},
    {"sinh", math_unary, {4, 4, 4}, {-88, 88}},
    {"sinpi", math_unary, {4, 4, 4}},
    {"sqrt", math_unary, {3, 0, 4}, nonnegative_reals},
    {"tan", math_unary, {5, 5, 5}},
    {"tanh", math_unary, {5, 5, 5}},
    {"tanpi", math_unary, {6, 6, 6}},
    {"tgamma", math_unary, {16, 16, 16}, {least_normal_float, 35}},
    {"trunc", math_unary},
};

constexpr std::string_view stems_with_fast_forms[] = {"cos",   "divide", "exp",  "exp10", "exp2",
                                                      "log",   "log10",  "log2", "powr",  "recip",
                                                      "rsqrt", "sin",    "sqrt", "tan"};

std::vector<Domain> domains_of_math(std::string_view stem) {
  for (const MathRow& row : math_rows) {
    if (row.name != stem) continue;
    if (row.second.high != any_real.high) return {row.first, row.second};
    if (row.first.low != any_real.low || row.first.high != any_real.high) return {row.first};
  }
  return {};
}

void add_full_precision_math(BuiltinTable& table, const MathRow& row) {
  Builtin& builtin = table.add(row.name, {row.overloads});
  builtin.is_pure = row.overloads.find('*') == std::string_view::npos;
  builtin.domains = domains_of_math(row.name);
  if (row.ulp[0] > 0) builtin.accuracy = {Accuracy::Kind::ulp, row.ulp[0], row.ulp[1], row.ulp[2]};
  if (row.name == "mad") builtin.accuracy.kind = Accuracy::Kind::composite;
  if (row.name.starts_with("lgamma")) builtin.accuracy.kind = Accuracy::Kind::unbounded;
  if (row.name == "fmax" || row.name == "fmin") builtin.overloads.push_back("real vector : T T E");
  if (row.name == "ldexp") builtin.overloads.push_back("real vector : T T int");
  if (row.name.ends_with("mag")) builtin.since_version = 110;
}

Builtin& add_fast_math(BuiltinTable& table, std::string prefix, std::string_view stem) {
  const bool is_binary = stem == "divide" || stem == "powr";
  Builtin& builtin =
      table.add(prefix.append(stem), {is_binary ? "float any : T T T" : "float any : T T"});
  builtin.stem = stem;
  builtin.domains = domains_of_math(stem);
  return builtin;
}

}  // namespace

void add_math_builtins(BuiltinTable& table) {
  table.begin(Family::math);
  for (const MathRow& row : math_rows) add_full_precision_math(table, row);
  for (const std::string_view stem : stems_with_fast_forms) {
    add_fast_math(table, "native_", stem).accuracy.kind = Accuracy::Kind::unbounded;
    Builtin& half = add_fast_math(table, "half_", stem);
    half.accuracy = {Accuracy::Kind::ulp, 8192, 8192, 8192};
    if (stem == "sin" || stem == "cos" || stem == "tan") {
      half.precondition = Precondition::in_domain;
      half.domains = {{-0x1p16, 0x1p16}};
    }
  }
}

}  // namespace cldelta::lang

#include "reducer/workarounds/identities.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

namespace cldelta::reducer {
namespace {

using lang::Operation;
using lang::Scalar;

// In these formulas {T} is the first argument's type, {U} its unsigned kin and {W} its 64-bit kin.
// {F} is the builtin. None may overflow.

std::string_view integer_formula(Operation operation, Scalar type) {
  const bool is_wide = lang::byte_size(type) == 8;
  switch (operation) {
    case Operation::abs: return "return a < 0 ? ({U})0 - ({U})a : ({U})a;";
    case Operation::abs_diff: return "return a > b ? ({U})a - ({U})b : ({U})b - ({U})a;";
    case Operation::add_sat:
      return "if (b > 0 && a > {MAX} - b) return {MAX};\n"
             "return b < 0 && a < {MIN} - b ? {MIN} : a + b;";
    case Operation::sub_sat:
      return "if (b < 0 && a > {MAX} + b) return {MAX};\n"
             "return b > 0 && a < {MIN} + b ? {MIN} : a - b;";
    case Operation::hadd: return "return (a >> 1) + (b >> 1) + (a & b & 1);";
    case Operation::rhadd: return "return (a >> 1) + (b >> 1) + ((a | b) & 1);";
    case Operation::min: return "return b < a ? b : a;";
    case Operation::max: return "return a < b ? b : a;";
    case Operation::clamp: return "return a < b ? b : a > c ? c : a;";
    case Operation::mul24: return "return ({U})a * ({U})b;";
    case Operation::mad24: return "return ({U})a * ({U})b + ({U})c;";
    case Operation::mul_hi: return is_wide ? "" : "return ({W})a * b >> {BITS};";
    case Operation::mad_hi: return "return ({U})mul_hi(a, b) + ({U})c;";
    case Operation::mad_sat:
      if (!is_wide) return "return clamp(({W})a * b + c, ({W}){MIN}, ({W}){MAX});";
      if (!lang::is_signed(type))
        return "return mul_hi(a, b) || a * b + c < c ? {MAX} : a * b + c;";
      return "ulong low = (ulong)a * (ulong)b + (ulong)c;\n"
             "long high = mul_hi(a, b) - (c < 0) + (low < (ulong)c);\n"
             "return high == (long)low >> 63 ? (long)low : high < 0 ? {MIN} : {MAX};";
    case Operation::rotate:
      return "uint n = b & ({BITS} - 1);\n"
             "return n ? ({U})a << n | ({U})a >> ({BITS} - n) : ({U})a;";
    case Operation::bitselect: return "return (a & ~c) | (b & c);";
    default: return "";
  }
}

std::string_view float_formula(Operation operation) {
  switch (operation) {
    case Operation::mad: return "return a * b + c;";
    case Operation::mix: return "return a + (b - a) * c;";
    case Operation::fabs: return "return copysign(a, ({T})1);";
    case Operation::min:
    case Operation::fmin: return "return isnan(a) || b < a ? b : a;";
    case Operation::max:
    case Operation::fmax: return "return isnan(a) || a < b ? b : a;";
    case Operation::clamp: return "return fmin(fmax(a, b), c);";
    case Operation::step: return "return b < a ? 0 : 1;";
    case Operation::sign: return "return isnan(a) ? 0 : a == 0 ? a : copysign(({T})1, a);";
    case Operation::fract:
      return "*b = floor(a);\n"
             "if (isinf(a)) return copysign(({T})0, a);\n"
             "return isnan(a) || a == 0 ? a : fmin(a - floor(a), nextafter(({T})1, ({T})0));";
    default: return "";
  }
}

/// The builtin is called only where the specification does not name the result.
std::string_view guarded_formula(Operation operation) {
  switch (operation) {
    // From 20 on, both round to 1 in every type.
    case Operation::tanh:
    case Operation::erf:
      return "return isnan(a) || a == 0 ? a : fabs(a) > 20 ? copysign(({T})1, a) : {F}(a);";
    case Operation::asin:
    case Operation::asinh:
    case Operation::asinpi:
    case Operation::atan:
    case Operation::atanh:
    case Operation::atanpi:
    case Operation::cbrt:
    case Operation::expm1:
    case Operation::log1p:
    case Operation::sin:
    case Operation::sinh:
    case Operation::sinpi:
    case Operation::sqrt:
    case Operation::tan:
    case Operation::tanpi: return "return isnan(a) || a == 0 ? a : {F}(a);";
    case Operation::cos:
    case Operation::cosh:
    case Operation::cospi:
    case Operation::exp:
    case Operation::exp10:
    case Operation::exp2: return "return isnan(a) ? a : a == 0 ? 1 : {F}(a);";
    case Operation::ceil:
    case Operation::floor:
    case Operation::rint:
    case Operation::round:
    case Operation::trunc: return "return fabs(a) < 1 / {EPSILON} ? copysign({F}(a), a) : a;";
    case Operation::pow: return "return b == 0 || a == 1 ? 1 : {F}(a, b);";
    case Operation::pown: return "return b == 0 ? 1 : {F}(a, b);";
    default: return "";
  }
}

std::string filled_formula(std::string_view formula, const lang::Builtin& builtin, Scalar type) {
  const std::string_view name = lang::name_of(type);
  const std::string macro = type == Scalar::i16   ? "SHRT"
                            : type == Scalar::u16 ? "USHRT"
                                                  : boost::to_upper_copy(std::string(name));
  return fmt::format(
      fmt::runtime(formula), fmt::arg("T", name), fmt::arg("F", builtin.name),
      fmt::arg("U", lang::name_of(lang::integer_scalar(lang::byte_size(type), false))),
      fmt::arg("W", lang::name_of(lang::integer_scalar(8, lang::is_signed(type)))),
      fmt::arg("BITS", lang::bit_width(type)), fmt::arg("MAX", macro + "_MAX"),
      fmt::arg("MIN", lang::is_signed(type) ? macro + "_MIN" : "0"),
      fmt::arg("EPSILON", type == Scalar::f64   ? "DBL_EPSILON"
                          : type == Scalar::f32 ? "FLT_EPSILON"
                                                : "HALF_EPSILON"));
}

/// The call with its float arguments converted to a wider type.
std::string widened_call(const lang::Node& call, std::string_view wider) {
  std::vector<std::string> arguments;
  for (std::size_t at = 0; at < call.children.size(); ++at)
    arguments.push_back(call.child(at).type.is_floating() ? fmt::format("({}){}", wider, "abc"[at])
                                                          : std::string(1, "abc"[at]));
  return fmt::format("return {}({});", call.as<lang::BuiltinCall>().name,
                     fmt::join(arguments, ", "));
}

}  // namespace

std::vector<Identity> identities_for(const lang::Builtin& builtin, const lang::Node& call,
                                     const lang::Target& target) {
  std::vector<Identity> identities;
  if (call.children.empty() || !call.child(0).type.is_numeric()) return identities;
  const Scalar type = call.child(0).type.scalar;
  const auto offer = [&](const char* description, std::string_view formula) {
    if (!formula.empty())
      identities.push_back({description, filled_formula(formula, builtin, type)});
  };
  if (lang::is_integer(type)) {
    offer("by its definition", integer_formula(builtin.operation, type));
    return identities;
  }
  offer("by its definition", float_formula(builtin.operation));
  offer("with its special values handled apart", guarded_formula(builtin.operation));
  // An exact function may give another answer in a wider type, as nextafter does.
  if (builtin.accuracy.kind == lang::Accuracy::Kind::ulp && builtin.is_pure &&
      builtin.precision == lang::Precision::full && builtin.operation != Operation::fma) {
    if (type == Scalar::f16) offer("in `float`", widened_call(call, "float"));
    if (type == Scalar::f32 && target.has("cl_khr_fp64"))
      offer("in `double`", widened_call(call, "double"));
  }
  return identities;
}

}  // namespace cldelta::reducer

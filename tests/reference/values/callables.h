#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "reference/values/estimate.h"
#include "reference/values/float_set.h"
#include "reference/values/integer_set.h"
#include "reference/values/operations.h"

namespace cldelta::reference::values {

/// One overload of a builtin, operator or cast, with the type of each lane going in and out.
struct Callable {
  std::string name;
  std::vector<Scalar> inputs;
  std::vector<Scalar> outputs;
  ValueFunction function;

  std::vector<Lane> operator()(const std::vector<Lane>& arguments, Evaluation& evaluation) const {
    std::vector<Lane> results(outputs.size());
    function(arguments, results, evaluation);
    return results;
  }
};

inline std::vector<Callable> overloads_of(const lang::Builtin& builtin, unsigned widest) {
  const lang::Target target{
      .language_version = 300,
      .extensions = {"cl_khr_fp16", "cl_khr_fp64", "cl_khr_extended_bit_ops",
                     "cl_khr_integer_dot_product", "__opencl_c_integer_dot_product_input_4x8bit"}};
  std::vector<Callable> callables;
  for (const lang::Signature& signature : signatures_of(builtin, target)) {
    if (signature.result.lanes > widest) continue;
    Callable callable{builtin.name, {}, {}, bind_builtin(builtin, signature)};
    callable.outputs.assign(signature.result.lanes, signature.result.scalar);
    for (const lang::Type& parameter : signature.parameters) {
      const lang::Type& value = parameter.is_pointer() ? *parameter.element : parameter;
      auto& lanes = parameter.is_pointer() ? callable.outputs : callable.inputs;
      lanes.insert(lanes.end(), value.lanes, value.scalar);
    }
    const lang::Type& last = signature.parameters.back();
    if (!last.is_pointer() || last.element->space == lang::AddressSpace::private_)
      callables.push_back(std::move(callable));
  }
  return callables;
}

inline bool computes_values(const lang::Builtin& builtin) {
  return (builtin.family >= lang::Family::integer && builtin.family <= lang::Family::reinterpret) ||
         builtin.family == lang::Family::shuffle;
}

inline constexpr Scalar number_types[] = {Scalar::i8,  Scalar::u8,  Scalar::i16, Scalar::u16,
                                          Scalar::i32, Scalar::u32, Scalar::i64, Scalar::u64,
                                          Scalar::f16, Scalar::f32, Scalar::f64};

/// The operators under their spellings, `negate`, casts as `to_int`, and the conversions of
/// vload_half and vstore_half as `from_half` and `to_half_rtz`.
inline std::vector<Callable> all_operators() {
  std::vector<Callable> all;
  const auto add = [&](std::string name, std::vector<Scalar> inputs, Scalar output, auto function) {
    all.push_back({name, inputs, {output}, [=](auto in, auto out, Evaluation& evaluation) {
                     out[0] = function(in.data(), evaluation);
                   }});
  };
  for (const Scalar type : number_types) {
    for (int i = 0; i <= static_cast<int>(lang::BinaryOp::not_equal); ++i) {
      const auto op = static_cast<lang::BinaryOp>(i);
      if (is_comparison(op))
        add(std::string(spelling(op)), {type, type}, Scalar::i32,
            [=](const Lane* x, Evaluation& e) { return compare(op, type, x[0], x[1], e); });
      else if (is_integer(type) || op <= lang::BinaryOp::divide)
        add(std::string(spelling(op)), {type, type}, type, [=](const Lane* x, Evaluation& e) {
          return arithmetic(op, type, x[0], type, x[1], e);
        });
    }
    for (const lang::UnaryOp op : {lang::UnaryOp::negate, lang::UnaryOp::bit_not})
      if (is_integer(type) || op == lang::UnaryOp::negate)
        add(op == lang::UnaryOp::negate ? "negate" : "~", {type}, type,
            [=](const Lane* x, Evaluation& e) { return arithmetic(op, type, x[0], e); });
    for (int i = 0; i <= static_cast<int>(Scalar::f64); ++i) {
      const auto to = static_cast<Scalar>(i);
      add("to_" + std::string(name_of(to)), {type}, to,
          [=](const Lane* x, Evaluation& e) { return cast(type, to, x[0], e); });
    }
    int mode = 0;
    for (const char* name : {"to_half_rte", "to_half_rtz", "to_half_rtp", "to_half_rtn"})
      if (const auto rounding = static_cast<Rounding>(mode++); type > Scalar::f16)
        add(name, {type}, Scalar::f16,
            [=](const Lane* x, Evaluation& e) { return to_half(type, x[0], rounding, e); });
  }
  add("from_half", {Scalar::f16}, Scalar::f32,
      [](const Lane* x, Evaluation& e) { return half_to_float(x[0], e); });
  return all;
}

inline std::string shown_bits(Scalar type, std::uint64_t bits) {
  if (is_float(type)) return fmt::format("{:a}", decode(format_of(type), bits));
  return is_signed(type) ? std::to_string(static_cast<std::int64_t>(bits)) : std::to_string(bits);
}

/// What a lane allows: "int:1..3", "float:nan", "float:0x1p+0..0x1p+1|nan", "uint:any".
inline std::string shown(Scalar type, const Lane& lane) {
  const Extent extent = extent_of(type, lane);
  std::string text = std::string(name_of(type)) + ":";
  if (lane.certainty == Certainty::unspecified) return text + "any";
  if (!extent.has_numbers) return text + "nan";
  text += shown_bits(type, extent.low);
  if (extent.low != extent.high) text += ".." + shown_bits(type, extent.high);
  return extent.may_be_nan ? text + "|nan" : text;
}

inline std::string shown(const std::vector<Scalar>& types, const std::vector<Lane>& lanes) {
  std::string text;
  for (std::size_t i = 0; i < lanes.size(); ++i) text += " " + shown(types[i], lanes[i]);
  return text;
}

}  // namespace cldelta::reference::values

#include "reference/values/families.h"

#include <algorithm>
#include <array>

#include "reference/values/estimate.h"

namespace cldelta::reference {

ValueFunction values::lanewise(const lang::Signature& signature, LaneFunction returned,
                               LaneFunction stored) {
  if (!returned) return {};
  std::array<unsigned, 3> widths{};
  unsigned count = 0;
  for (const lang::Type& parameter : signature.parameters)
    if (!parameter.is_pointer()) widths.at(count++) = parameter.lanes;
  const unsigned lanes = signature.result.lanes;
  return [=](std::span<const Lane> arguments, std::span<Lane> results, Evaluation& evaluation) {
    for (unsigned lane = 0; lane < lanes; ++lane) {
      std::array<Lane, 3> operands;
      for (unsigned i = 0, first = 0; i < count; first += widths[i++])
        operands[i] = arguments[first + (widths[i] == 1 ? 0 : lane)];
      results[lane] = returned(operands.data(), evaluation);
      if (stored) results[lanes + lane] = stored(operands.data(), evaluation);
    }
  };
}

namespace {

ValueFunction bind_in_family(const lang::Builtin& builtin, const lang::Signature& signature) {
  const bool takes_floats = signature.parameters[0].is_floating();
  switch (builtin.family) {
    case lang::Family::integer: return values::bind_integer(builtin, signature);
    case lang::Family::math: return values::bind_math(builtin, signature);
    case lang::Family::common:
      return (takes_floats ? values::bind_common : values::bind_integer)(builtin, signature);
    case lang::Family::geometric:
      return (takes_floats ? values::bind_geometric : values::bind_integer)(builtin, signature);
    case lang::Family::relational: return values::bind_relational(builtin, signature);
    case lang::Family::convert: return values::bind_convert(builtin, signature);
    case lang::Family::reinterpret: return values::bind_reinterpret(signature);
    case lang::Family::shuffle: return values::bind_shuffle(signature);
    default: return {};
  }
}

}  // namespace

ValueFunction bind_builtin(const lang::Builtin& builtin, const lang::Signature& signature) {
  // The name alone does not settle it: a vendor or a later version may add overloads.
  const auto is_runnable = [](const lang::Type& type) {
    return (type.is_pointer() ? *type.element : type).is_numeric();
  };
  if (signature.parameters.empty() || !is_runnable(signature.result) ||
      !std::all_of(signature.parameters.begin(), signature.parameters.end(), is_runnable))
    return {};
  // No text bounds the half_ and fast_ functions on halves, which some compilers declare.
  const bool is_for_floats =
      builtin.precision == lang::Precision::half || builtin.precision == lang::Precision::fast;
  if (is_for_floats && signature.result.scalar == lang::Scalar::f16) return {};
  return values::carrying_estimates(signature, bind_in_family(builtin, signature));
}

}  // namespace cldelta::reference

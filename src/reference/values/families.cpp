#include "reference/values/families.h"

#include <algorithm>
#include <array>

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

ValueFunction bind_builtin(const lang::Builtin& builtin, const lang::Signature& signature) {
  // The name alone does not settle it: a vendor or a later version may add overloads.
  const auto is_runnable = [&](const lang::Type& type) {
    const lang::Type& value = type.is_pointer() ? *type.element : type;
    return value.is_numeric() &&
           (value.scalar != lang::Scalar::f16 || builtin.family == lang::Family::reinterpret);
  };
  if (signature.parameters.empty() || !is_runnable(signature.result) ||
      !std::all_of(signature.parameters.begin(), signature.parameters.end(), is_runnable))
    return {};
  const bool takes_floats = signature.parameters[0].is_floating();
  switch (builtin.family) {
    case lang::Family::integer: return values::bind_integer(builtin, signature);
    case lang::Family::math: return values::bind_math(builtin, signature);
    case lang::Family::common:
      return (takes_floats ? values::bind_common : values::bind_integer)(builtin, signature);
    case lang::Family::geometric:
      return takes_floats ? values::bind_geometric(builtin, signature) : ValueFunction{};
    case lang::Family::relational: return values::bind_relational(builtin, signature);
    case lang::Family::convert: return values::bind_convert(builtin, signature);
    case lang::Family::reinterpret: return values::bind_reinterpret(signature);
    case lang::Family::shuffle: return values::bind_shuffle(signature);
    default: return {};
  }
}

}  // namespace cldelta::reference

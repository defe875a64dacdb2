#include "reference/values/operations.h"

namespace cldelta::reference {

FloatRules float_rules(const lang::Target& target, const lang::BuildOptions& options) {
  const unsigned version =
      options.language_version != 0 ? options.language_version : target.language_version;
  const bool has_half = target.has("cl_khr_fp16");
  return {.flush_float = !target.float_denormals || options.denorms_are_zero,
          .flush_double = options.denorms_are_zero,
          .correctly_rounded_divide_sqrt = options.correctly_rounded_divide_sqrt,
          .no_signed_zeros = options.no_signed_zeros,
          .finite_only = options.finite_math_only,
          // The embedded profile's mad may give any value.
          .unsafe = options.unsafe_math || (options.mad_enable && target.embedded_profile),
          .embedded_profile = target.embedded_profile,
          .relaxed_bounds = version >= 200,
          .flush_half = has_half && (!target.half_denormals || options.denorms_are_zero),
          .truncate_half = has_half && !target.half_rounds_to_nearest};
}

}  // namespace cldelta::reference

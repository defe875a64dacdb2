#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lang/kernel_flow.h"

namespace cldelta::lang {

/// What a kernel does with one parameter, which hints at the arguments that its host gives.
struct ParameterUse {
  bool steers = false;   ///< Its value or its contents reach an address or a loop's condition.
  bool decides = false;  ///< They reach the condition of a branch.
  std::set<std::int64_t> constants;  ///< What an integer is compared with.

  // The roles of an integer. It may have several.
  bool is_bound = false;         ///< `i < n`
  bool guards_ids = false;       ///< `get_global_id(0) < n`
  bool is_stride = false;        ///< `row * pitch`
  bool is_outer_factor = false;  ///< `slice * height * pitch`: only beside another parameter.
  bool counts_bytes = false;     ///< It ends up added to a `char *`.
  bool is_offset = false;        ///< `i + first`, `n - step`
  bool is_divisor = false;       ///< Or the count of a shift.
  std::uint64_t granule = 1;     ///< The largest constant that it is divided by.
  std::vector<const Node*> multipliers;  ///< Of a stride: `row`.

  /// What the first cast to a pointer to wider numbers makes of a buffer of bytes.
  std::optional<Scalar> viewed_as;
  std::set<std::string> image_calls;  ///< The builtins that an image is passed to.
};

/// One for each of the kernel's parameters.
std::vector<ParameterUse> parameter_uses(const KernelFlow& flow);

}  // namespace cldelta::lang

#pragma once

#include <functional>
#include <span>

#include "reference/values/float_format.h"
#include "reference/values/operations.h"

namespace cldelta::reference::values {

/// Computes one lane of a result from that lane of each argument.
using LaneFunction = std::function<Lane(const Lane* arguments, Evaluation&)>;

/// Applies a function to each lane, repeating scalar arguments. `stored` gives the lanes for the
/// signature's pointer parameter. Empty if `returned` is.
ValueFunction lanewise(const lang::Signature& signature, LaneFunction returned,
                       LaneFunction stored = {});

/// The functions of each family. Each is empty for an operation that it does not know.
ValueFunction bind_integer(const lang::Builtin& builtin, const lang::Signature& signature);
ValueFunction bind_bitfield(const lang::Builtin& builtin, const lang::Signature& signature);
ValueFunction bind_integer_dot(const lang::Builtin& builtin, const lang::Signature& signature);
ValueFunction bind_math(const lang::Builtin& builtin, const lang::Signature& signature);
ValueFunction bind_common(const lang::Builtin& builtin, const lang::Signature& signature);
ValueFunction bind_geometric(const lang::Builtin& builtin, const lang::Signature& signature);
ValueFunction bind_relational(const lang::Builtin& builtin, const lang::Signature& signature);
ValueFunction bind_convert(const lang::Builtin& builtin, const lang::Signature& signature);
ValueFunction bind_reinterpret(const lang::Signature& signature);
ValueFunction bind_shuffle(const lang::Signature& signature);

}  // namespace cldelta::reference::values

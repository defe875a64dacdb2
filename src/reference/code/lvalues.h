#pragma once

#include "reference/code/context.h"

namespace cldelta::reference {

/// Finds the place that an expression stands for. A value that has none gets a temporary object.
Place compile_place(Context& cx, const lang::Node& node);

/// The place of an Index, which need not be an l-value.
Place compile_element(Context& cx, const lang::Node& node);

}  // namespace cldelta::reference

#pragma once

#include "reference/code/context.h"

namespace cldelta::reference {

void compile_statement(Context& cx, const lang::Node& node);

/// With `result`, the block is that of a statement expression, and its last value goes there.
void compile_block(Context& cx, const lang::Node& node, const Place* result = nullptr);

}  // namespace cldelta::reference

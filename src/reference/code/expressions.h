#pragma once

#include <vector>

#include "reference/code/context.h"

namespace cldelta::reference {

/// Evaluates an expression. Without `is_used`, the registers may be left out.
Registers compile_value(Context& cx, const lang::Node& node, bool is_used = true);

/// Evaluates all of a node's children, which the language does not order.
std::vector<Registers> compile_operands(Context& cx, const lang::Node& node);

/// Jumps to `target` if the condition's truth is `when`.
void compile_branch(Context& cx, const lang::Node& condition, bool when, Label target);

/// Marks each unordered operand of a node, and then their end, where the analysis found that they
/// may touch one location. With `ends_in_store`, the last is an assignment's own store.
void begin_operand(Context& cx, const lang::Node& node);
void end_operands(Context& cx, const lang::Node& node, std::size_t count,
                  bool ends_in_store = false);

}  // namespace cldelta::reference

#pragma once

#include "lang/node.h"
#include "reference/code/code.h"

namespace cldelta::reference {

/// The float rules after a pragma. Throws a Refusal for a compiler's own pragmas about floats.
FloatRules rules_after(const lang::Node& pragma, FloatRules rules, const CompileSettings& settings);

}  // namespace cldelta::reference

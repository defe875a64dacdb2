#include "reference/code/pragmas.h"

#include "reference/refusal.h"

namespace cldelta::reference {

FloatRules rules_after(const lang::Node& pragma, FloatRules rules,
                       const CompileSettings& settings) {
  const std::string& text = pragma.as<lang::Pragma>().text;
  for (const char* other_rules : {"clang fp", "float_control", "OPENCL SELECT_ROUNDING_MODE"})
    if (text.starts_with(other_rules)) refuse(pragma, "#pragma " + text);
  if (text.starts_with("OPENCL FP_CONTRACT"))
    rules.contract = !text.ends_with("OFF") || settings.always_contracts;
  // Only some compilers obey C's spelling, so it can allow contraction and not rule it out.
  if (text.starts_with("STDC FP_CONTRACT") && !text.ends_with("OFF")) rules.contract = true;
  return rules;
}

}  // namespace cldelta::reference

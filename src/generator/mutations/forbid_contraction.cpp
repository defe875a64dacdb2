#include "generator/draft.h"

namespace cldelta::generator::mutations {

/// Forbids fusing products and sums in the kernel's body, which leaves fewer results allowed.
bool forbid_contraction(Draft& draft) {
  const Node& body = lang::body_of(draft.kernel);
  const auto multiplies_floats = [](const Node& node) {
    return node.is<lang::Binary>() && node.as<lang::Binary>().op == BinaryOp::multiply &&
           node.type.is_floating();
  };
  if (!lang::contains(body, multiplies_floats) || body.child(0).is<lang::Pragma>()) return false;
  draft.insert({&body, 0}, {draft.build.make(lang::Pragma{"OPENCL FP_CONTRACT OFF"})});
  return true;
}

}  // namespace cldelta::generator::mutations

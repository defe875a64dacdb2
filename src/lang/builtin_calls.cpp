#include "lang/builtin_calls.h"

#include <fmt/core.h>
#include <algorithm>

namespace cldelta::lang {

const Builtin* builtin_of(const Node& node) {
  const auto* call = node.get_if<BuiltinCall>();
  return call ? find_builtin(call->name) : nullptr;
}

bool is_call_of(const Node& node, Operation operation) {
  const Builtin* builtin = builtin_of(node);
  return builtin && builtin->operation == operation && builtin->precision == Precision::full;
}

std::string atomics_extension(Operation operation, Scalar target, bool is_local) {
  const bool is_extended = operation == Operation::atomic_min ||
                           operation == Operation::atomic_max ||
                           operation == Operation::atomic_and ||
                           operation == Operation::atomic_or || operation == Operation::atomic_xor;
  return fmt::format("cl_khr_{}_{}_atomics",
                     byte_size(target) == 8 ? "int64"
                     : is_local             ? "local_int32"
                                            : "global_int32",
                     is_extended ? "extended" : "base");
}

bool uses_sub_groups(const Program& program) {
  return std::any_of(program.declarations.begin(), program.declarations.end(),
                     [](const NodePtr& declaration) {
                       return contains(*declaration, [](const Node& node) {
                         const Builtin* builtin = builtin_of(node);
                         return builtin && builtin->uses_sub_groups;
                       });
                     });
}

}  // namespace cldelta::lang

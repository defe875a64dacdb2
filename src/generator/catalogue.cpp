#include "generator/catalogue.h"

#include <algorithm>

namespace cldelta::generator {

using lang::Family;

bool computes_on_numbers(const lang::Builtin& builtin) {
  return (builtin.family >= Family::integer && builtin.family <= Family::relational) ||
         builtin.family == Family::shuffle;
}

Catalogue::Catalogue(const lang::Target& target) {
  // The mutations know neither half's ranges nor these extensions' preconditions.
  lang::Target generated = target;
  std::erase_if(generated.extensions, [](const std::string& name) {
    return name == "cl_khr_fp16" || name == "cl_khr_extended_bit_ops" ||
           name.find("integer_dot_product") != std::string::npos;
  });
  std::map<std::string, Overloads> moves;
  for (const lang::Builtin& builtin : lang::all_builtins()) {
    const bool computes = computes_on_numbers(builtin);
    // Variants are built without -cl-std, which means OpenCL C 1.2 at most.
    if (builtin.since_version > 120) continue;
    if (!computes && builtin.family != Family::atomic && builtin.family != Family::vector_memory)
      continue;
    Overloads overloads;
    for (lang::Signature& signature : lang::signatures_of(builtin, generated))
      overloads.push_back({&builtin, std::move(signature)});
    if (overloads.empty()) continue;
    if (!computes) {
      Overloads& list = builtin.family == Family::atomic ? atomics : moves[builtin.stem];
      list.insert(list.end(), overloads.begin(), overloads.end());
      continue;
    }
    for (const Overload& overload : overloads) {
      const lang::Signature& signature = overload.signature;
      if (!signature.parameters.back().is_pointer())
        by_result[{signature.result.scalar, signature.result.lanes}].push_back(overload);
    }
    computations.push_back(std::move(overloads));
  }
  for (auto& [stem, overloads] : moves) vector_moves.push_back(std::move(overloads));
}

}  // namespace cldelta::generator

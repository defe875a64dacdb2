#pragma once

#include <functional>
#include <map>
#include <vector>

#include "reference/memory/contents.h"
#include "reference/reference.h"

namespace cldelta::reference {

struct Job;
class Memory;

/// Program-scope and static variables in global memory, by their declarations. A pointer in them
/// has as its origin the declaration of what it points to, or none if that was no variable.
using Variables = std::map<lang::NodeId, Contents>;

/// What the earlier steps of a sequence left to one of them.
struct Inheritance {
  cases::ByBuffer<Contents> buffers;  ///< Of the lone step.
  Variables variables;                ///< One that no step has used has its initial value.
  bool are_variables_lost = false;    ///< The reference could not run an earlier step.
  std::vector<Doubt> doubts;
};

/// Adds those that the run lacks.
void inherit_doubts(const Inheritance& inheritance, Run& run);

/// Call it once the initializers have run. Throws a Refusal if the variables cannot be had.
void inherit_variables(const Job& job, Memory& memory);

/// Those that the kernel uses, as they are now.
Variables variables_in(const Job& job, const Memory& memory);

/// Replaces each value that is a pointer, a product or uncertain.
void change_inexact_values(Contents& contents,
                           const std::function<Lane(lang::Scalar, const Lane&)>& change);

}  // namespace cldelta::reference

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lang/program.h"

namespace cldelta::lang {

/// Something in a program, run or not, that is not OpenCL C.
struct Violation {
  enum class Kind : std::uint8_t {
    ill_formed,  ///< A name out of scope, a stray `break`, a size_t argument of a kernel.
    recursion,
    extension,       ///< Clang accepts it, and the specification does not define it: `v[i]`.
    unportable,      ///< A driver may refuse it, or else must run it right: irreducible `goto`, `({
                     ///< })`.
    misused_printf,  ///< Undefined if it runs, and a driver may refuse it.
  };
  Kind kind{};
  NodeId node{};
  std::uint32_t line = 0;
  std::string message;
};

/// Checks what Clang lets through, and what an edit of the tree can break.
std::vector<Violation> validate(const Program& program);

}  // namespace cldelta::lang

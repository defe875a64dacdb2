#pragma once

#include <vector>

#include "reference/code/code.h"

namespace cldelta::reference {

/// The bytes of a type that hold no value, a 3-vector's fourth lane among them. A union's value is
/// in any of its members, or with `first_member_only`, as after zero-initialization, in the first.
std::vector<Span> padding_of(const lang::Layout& layout, const lang::Type& type,
                             bool first_member_only);

}  // namespace cldelta::reference

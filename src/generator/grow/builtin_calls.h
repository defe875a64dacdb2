#pragma once

#include <functional>

#include "generator/grow/values.h"

namespace cldelta::generator {

/// Makes one argument of a type, that meets a need. Most of its floats should lie in the domain.
using ArgumentMaker = std::function<Term(const Type&, const Bound&, const lang::Domain&)>;

/// Whether the results of a sweep of the overload have a bound under the kernel's options.
bool can_be_swept(const Draft& draft, const Overload& overload);

/// The arguments of an overload, its pointer aside, such that the result is defined. Floats that
/// the builtin puts no condition on meet `floats`.
Nodes grow_arguments(Scope& scope, const Overload& overload, const Bound& floats,
                     const ArgumentMaker& make);

}  // namespace cldelta::generator

#pragma once

#include <cstdint>
#include <string>

#include "generator/inputs/subject.h"
#include "generator/random.h"

// Other values for one argument of a kept case.
namespace cldelta::generator {

/// Whether the argument has contents that may be varied at all.
bool has_variable_contents(const Subject& subject, std::uint32_t index);

/// Whether there are other contents that the program is likely to give. There are none for
/// indices, sizes and accumulators, unless the user has said so.
bool has_usual_contents(const Subject& subject, std::uint32_t index);

/// Draws the argument's contents in `test` anew, and says in a few words what it now holds. Usual
/// ones lie in the user's range, or else in that of the case's own.
std::string redraw_contents(const Subject& subject, std::uint32_t index, bool is_usual,
                            Random& random, cases::Case& test);

}  // namespace cldelta::generator

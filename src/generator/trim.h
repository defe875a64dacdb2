#pragma once

#include <optional>

#include "generator/variant.h"

namespace cldelta::generator {

/// A lighter form of a large seed, since each of its variants is copied, run and built again: it
/// has no code that its kernel does not use, only the first work-groups, and only as much of each
/// buffer as those reach. Nothing if the seed is small, or is no longer valid in that form.
std::optional<Trial> trimmed(const cases::Case& seed, const reference::Settings& settings);

}  // namespace cldelta::generator

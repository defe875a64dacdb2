#pragma once

#include <optional>
#include <string>

#include "case/case.h"

namespace cldelta::interop {

/// The launch and its comparisons as plain statements of C, which count in `wrong`. Nothing for a
/// case that needs the template's tables: one with much data, images, text or several steps.
std::optional<std::string> short_launch(const cases::Case& test, bool guards_buffers);

}  // namespace cldelta::interop

#pragma once

#include <optional>
#include <string>

#include "lang/node.h"

namespace cldelta::lang {

/// Why the specification does not define this call of printf; nothing if it does. Signed and
/// unsigned integers of one size stand for each other, as they do on every driver.
std::optional<std::string> misuse_of_printf(const Node& call);

/// What a conversion must have before its letter to take a value of this scalar or vector type:
/// "v4hl" for `int4`, "l" for `long`, nothing for `int`.
std::string printf_size_of(const Type& numeric);

}  // namespace cldelta::lang

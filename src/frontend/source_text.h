#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cldelta::frontend {

/// Bytes as an editor or a program left them, as plain text: with LF line ends, without a byte
/// order mark or the NULs that end a C string, and outside quotes with spaces for no-break ones.
/// Empty if they are not text.
std::optional<std::string> plain_text(std::string_view bytes);

}  // namespace cldelta::frontend

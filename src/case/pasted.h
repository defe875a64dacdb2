#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "case/case.h"

// Kernels arrive from chat, web pages and host programs. What has one meaning is read; for the rest
// the cause is named, since Clang's error would blame the kernel.
namespace cldelta::cases {

/// What to tell of a file that is a compiled program, such as a SPIR-V module; empty for any other.
std::optional<std::string> compiled_format_message(std::string_view bytes);

/// The code in a text that is one Markdown fence among prose, or one string of C, C++ or Python;
/// any other text as it is. Comments outside stay, and lines keep their numbers where they can.
std::string unwrapped(std::string text);

/// Why source was rejected, with the cure, if that is how it was copied and not what it says.
std::optional<std::string> pasting_mishap(std::string_view source, const Rejection& rejection);

/// TOML with the quotes and minus signs that a word processor replaced. Strings in plain quotes
/// stay as they are.
std::string with_plain_punctuation(std::string_view line);

}  // namespace cldelta::cases

#pragma once

#include <string_view>

namespace cldelta::interop {

/// Ends the description of what `cldelta export` writes.
inline constexpr std::string_view export_credit = ", exported by cldelta";

/// Whether a file that begins so is a program or test that cldelta wrote, in this or an earlier
/// version.
bool is_exported(std::string_view beginning);

}  // namespace cldelta::interop

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Kernels come from strangers, so a case reads only what lies in its own folder or in a folder that
// the user named, and the source that leaves here includes nothing.
namespace cldelta::cases {

/// The real path of a regular file at some depth in one of the folders; empty for any other.
std::optional<std::string> file_within(const std::string& path,
                                       const std::vector<std::string>& folders);

struct IncludeFolders {
  std::string own;                    ///< That of the source.
  std::vector<std::string> searched;  ///< After it.
  std::vector<std::string> readable;
};

/// The source with each #include replaced by the file's text, and with #line directives that keep
/// its own lines' numbers. One that finds no readable file becomes an #error.
std::string resolve_includes(std::string_view source, const IncludeFolders& folders);

/// Whether Clang's message is that of such an #error.
bool is_missing_include(std::string_view message);

/// Resolved source without those #line directives.
std::string without_line_marks(std::string_view source);

/// The first of a file's build options that could make a driver read a file or load code.
std::optional<std::string> unsafe_option(std::string_view options);

}  // namespace cldelta::cases

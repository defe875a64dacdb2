#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/target.h"

// Kernels come from strangers, so a case reads only what lies in its own folder or in a folder that
// the user named, and the source that leaves here asks for no file.
namespace cldelta::frontend {

/// The real path of a regular file at some depth in one of the folders; empty for any other.
std::optional<std::string> file_within(const std::string& path,
                                       const std::vector<std::string>& folders);

struct IncludeFolders {
  std::string own;                    ///< That of the source.
  std::vector<std::string> searched;  ///< After it.
  std::vector<std::string> readable;
};

struct SelfContained {
  std::string source;
  std::vector<std::string> files;  ///< The real paths of those that were read.
};

/// The source with each #include replaced by the file's text, each __has_include by its answer, and
/// with #line directives that keep its own lines' numbers. Branches that this target skips are
/// treated too, so the result serves every device. What cannot be included becomes an #error.
/// `source` is plain_text(). Throws if the result is past max_source_bytes.
SelfContained resolve_includes(std::string_view source, const IncludeFolders& folders,
                               std::string_view options, const lang::Target& target);

/// How the message of such an #error starts. If it gives a reason, that follows a semicolon.
constexpr std::string_view cannot_include = "cannot include ";

/// How the names start of the macros that resolve_includes() adds.
constexpr std::string_view added_macro_prefix = "CLDELTA_INCLUDE_";

/// Resolved source without those #line directives.
std::string without_line_marks(std::string_view source);

}  // namespace cldelta::frontend

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/program.h"
#include "lang/target.h"

// Source text to tree. Every function here is safe to call from several threads. None reads a file:
// `#include` is resolved beforehand, and options only define macros and the dialect.
namespace cldelta::frontend {

/// Clang's first error.
struct Diagnostic {
  bool crashed_clang = false;  ///< Or hung it, or ran it out of memory.
  std::uint32_t line = 0;
  std::string message;
};

struct Parsed {
  lang::Program program;  ///< Empty if there is an error.
  std::optional<Diagnostic> error;
  /// Macros that a conditional tested, and that neither the specification, the source, its options
  /// nor the target settles, so that a driver might define them: __NV_CL_C_VERSION, DEBUG. Sorted.
  std::vector<std::string> open_macros;
  /// What the text tells a compiler and the tree does not hold, such as a pragma on a loop. Each is
  /// a sentence that starts with its line.
  std::vector<std::string> unmodelled;
};

/// Whose text it is. Foreign text may crash or hang Clang, so a helper process tries it first.
enum class Origin : std::uint8_t { printed, foreign };

constexpr std::size_t max_source_bytes = 16 << 20;
constexpr unsigned max_tree_depth = 2000;

/// Text under `#line 1 "included at 12: util.h"` counts as line 12.
constexpr std::string_view included_at = "included at ";
/// The name in the #line that goes back to the case file's own lines. Any other #line is passed
/// over.
constexpr std::string_view own_file_mark = "\"case.cl\"";

/// Throws only for source past the limits above, or foreign text that needs a gigabyte to parse.
Parsed parse(std::string_view source, std::string_view options, const lang::Target& target,
             Origin origin = Origin::printed);

struct Preprocessed {
  /// Without comments, conditionals or the source's own macros. Pragmas stay, each on its own line,
  /// and so do the language's macros, such as INT_MAX and as_uint.
  std::string text;
  std::size_t tokens = 0;  ///< Of `text`, pragmas included.
};

/// Does what it can with source that has errors. Empty if foreign text crashes the preprocessor.
std::optional<Preprocessed> preprocess(std::string_view source, std::string_view options,
                                       const lang::Target& target, Origin origin = Origin::printed);

/// "15.0.6".
std::string clang_version();

}  // namespace cldelta::frontend

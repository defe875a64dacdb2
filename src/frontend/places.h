#pragma once

#include <clang/Basic/SourceLocation.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class LangOptions;
class SourceManager;
}  // namespace clang

namespace cldelta::frontend {

/// Answers questions about Clang's source locations.
class Places {
 public:
  Places(const clang::SourceManager& sources, const clang::LangOptions& language)
      : sources_(sources), language_(language) {}

  /// The line of the case file; 0 outside it.
  std::uint32_t line(clang::SourceLocation place) const;
  /// From the start of the source, after macro expansion.
  unsigned offset(clang::SourceLocation place) const;
  /// Whether it ends up in the case's source, and not in the prelude.
  bool in_source(clang::SourceLocation place) const;
  bool in_prelude(clang::SourceLocation place) const;
  std::string spelling(clang::SourceLocation token) const;
  /// The name of the outermost of OpenCL C's own macros that produced a token; invalid if none did.
  clang::SourceLocation language_macro(clang::SourceLocation token) const;

 private:
  /// For each physical line that holds a #line of the case file's own, the number that it gives.
  const std::map<std::uint32_t, std::uint32_t>& own_marks() const;

  const clang::SourceManager& sources_;
  const clang::LangOptions& language_;
  mutable std::optional<std::map<std::uint32_t, std::uint32_t>> own_marks_;
};

struct PlacedPragma {
  clang::SourceLocation place;
  std::string text;
};

}  // namespace cldelta::frontend

#pragma once

#include <optional>
#include <set>
#include <string>

#include "frontend/include_search.h"
#include "frontend/lexer.h"

namespace cldelta::frontend {

/// Puts the answer in the place of each __has_include, so that no device looks at its own files.
/// It is shown the directives in order.
class FileQuestions {
 public:
  FileQuestions(IncludeSearch& search, const IncludeLog& log) : search_(search), log_(log) {}

  /// The directive's new text, on as many lines; empty if it stays. Doubtful comments go too.
  /// Throws if one text cannot hold the answers.
  std::optional<std::string> answered(const Directive& directive, const FoundFile& file);

 private:
  struct Answer {
    std::string text;
    std::size_t last_word;  ///< That it replaces.
  };
  std::optional<Answer> answer_at(const Directive& directive, std::size_t index,
                                  const FoundFile& file);
  void note_wrapper(const Directive& directive);

  IncludeSearch& search_;
  const IncludeLog& log_;
  std::set<std::string, std::less<>> wrappers_;  ///< Macros that only stand for __has_include.
};

}  // namespace cldelta::frontend

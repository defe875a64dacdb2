#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Text as Clang's lexer splits it, with no macro expanded and no branch skipped. Safe on any text,
// and in any thread.
namespace cldelta::frontend {

/// In order, each with its `/*` and `*/`, or its `//`. The last may lack its `*/`.
std::vector<std::string_view> comments_in(std::string_view text);

/// A token of a directive.
struct Word {
  std::string text;  ///< Without line splices and trigraphs.
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct Directive {
  std::string name;  ///< "include"
  /// Those after the name. A file's name is one, with its quotes or angle brackets.
  std::vector<Word> words;
  std::size_t begin = 0;  ///< Of its `#`.
  std::size_t name_end = 0;
  std::size_t end = 0;  ///< Before its last line end.
  std::uint32_t line = 0;
  std::uint32_t last_line = 0;
  bool opens_text = false;  ///< Only comments stand before it.
  bool closes_text = false;

  /// Empty past the last.
  std::string_view word(std::size_t index) const {
    return index < words.size() ? std::string_view(words[index].text) : "";
  }
  /// Whether its work is to read a file.
  bool includes() const {
    return name == "include" || name == "include_next" || name == "import" || name == "embed";
  }
};

std::vector<Directive> directives_in(std::string_view text);

}  // namespace cldelta::frontend

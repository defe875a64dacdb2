#include "frontend/lexer.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Basic/Version.h>
#include <clang/Lex/Lexer.h>

#include <algorithm>

namespace cldelta::frontend {
namespace {

/// All that the lexer asks of the language, which is the same in every version of OpenCL C.
clang::LangOptions lexical_rules() {
  clang::LangOptions rules;
  rules.C99 = rules.LineComment = rules.Digraphs = rules.Trigraphs = rules.DollarIdents = true;
  return rules;
}

class RawLexer {
 public:
  explicit RawLexer(std::string_view text)
      : text_(text), lexer_({}, rules_, text_.data(), text_.data(), text_.data() + text_.size()) {}

  clang::Lexer& lexer() { return lexer_; }

  const clang::Token& next(bool is_file_name = false) {
    if (is_file_name)
      lexer_.LexIncludeFilename(token_);
    else
      lexer_.LexFromRawLexer(token_);
    return token_;
  }

  // Of the last token.
  std::size_t end() const { return lexer_.getBufferLocation() - text_.data(); }
  std::size_t begin() const { return end() - token_.getLength(); }
  Word word() const {
    Word word{.begin = begin(), .end = end()};
    for (std::size_t at = word.begin; at < word.end;) {
#if CLANG_VERSION_MAJOR >= 18
      const auto [character, size] = clang::Lexer::getCharAndSizeNoWarn(&text_[at], rules_);
#else
      unsigned size = 0;
      const char character = clang::Lexer::getCharAndSizeNoWarn(&text_[at], size, rules_);
#endif
      if ((at += size) <= word.end) word.text += character;
    }
    return word;
  }

 private:
  const std::string text_;  ///< A copy, since the lexer needs a NUL after it.
  const clang::LangOptions rules_ = lexical_rules();
  clang::Lexer lexer_;
  clang::Token token_{};
};

/// The lexer has just read its `#`.
Directive read_directive(RawLexer& lexer) {
  Directive directive{.begin = lexer.begin(), .name_end = lexer.end()};
  lexer.lexer().setParsingPreprocessorDirective(true);
  while (!lexer.next(directive.includes() && directive.words.empty())
              .isOneOf(clang::tok::eod, clang::tok::eof)) {
    if (directive.name.empty()) {
      directive.name = lexer.word().text;
      directive.name_end = lexer.end();
    } else {
      directive.words.push_back(lexer.word());
    }
  }
  return directive;
}

}  // namespace

std::vector<std::string_view> comments_in(std::string_view text) {
  std::vector<std::string_view> comments;
  RawLexer lexer(text);
  // Only in this mode is a comment that never ends a token, of the kind `unknown`.
  lexer.lexer().SetKeepWhitespaceMode(true);
  for (clang::Token token = lexer.next(); token.isNot(clang::tok::eof); token = lexer.next()) {
    std::string_view written = text.substr(std::min(lexer.begin(), text.size()), token.getLength());
    if (token.is(clang::tok::comment) ||
        (token.is(clang::tok::unknown) && lexer.end() >= text.size() &&
         lexer.word().text.starts_with("/*")))
      comments.push_back(written);
  }
  return comments;
}

std::vector<Directive> directives_in(std::string_view text) {
  std::vector<Directive> directives;
  RawLexer lexer(text);
  std::size_t counted = 0;
  std::uint32_t line = 1;
  const auto line_at = [&](std::size_t offset) {
    line += std::count(text.begin() + std::exchange(counted, offset), text.begin() + offset, '\n');
    return line;
  };
  bool is_first = true;
  for (clang::Token token = lexer.next(); token.isNot(clang::tok::eof); token = lexer.next()) {
    if (!directives.empty()) directives.back().closes_text = false;
    const bool opens_text = std::exchange(is_first, false);
    if (token.isNot(clang::tok::hash) || !token.isAtStartOfLine()) continue;
    Directive& directive = directives.emplace_back(read_directive(lexer));
    directive.end = std::min(lexer.end(), text.size());
    if (text[directive.end - 1] == '\n') --directive.end;
    directive.line = line_at(directive.begin);
    directive.last_line = line_at(directive.end);
    directive.opens_text = opens_text;
    directive.closes_text = true;
  }
  return directives;
}

}  // namespace cldelta::frontend

#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cldelta::reducer {

/// A token or a comment: a view of the source that it was found in.
struct Token {
  std::string_view text;
  bool starts_line = false;  ///< A backslash at the end of the line before does not start one.
  bool in_directive = false;

  bool opens() const { return text == "(" || text == "[" || text == "{"; }
  bool closes() const { return text == ")" || text == "]" || text == "}"; }
  bool is_comment() const { return text.starts_with("//") || text.starts_with("/*"); }
  bool is_identifier() const;
};

/// Splits any text, however ill-formed.
std::vector<Token> tokenize(std::string_view source);

/// The position of the next token that starts a line, or their number.
std::size_t end_of_line(std::span<const Token> tokens, std::size_t at);

/// Whether `#line` starts here, or its short form `# 12`.
bool is_line_directive(std::span<const Token> tokens, std::size_t at);

/// For each bracket the position of its partner; for any other token its own.
std::vector<std::size_t> match_brackets(std::span<const Token> tokens);

/// Puts one token, or none, in the place of those from `begin` up to `end`.
struct Cut {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

/// The source with cuts made that do not overlap. Lines that remain stay apart, so directives work.
std::string apply_cuts(std::string_view source, std::span<const Token> tokens,
                       std::span<const Cut> cuts);

/// The same tokens, spaced and indented as people write them. Directives keep their lines as they
/// are.
std::string tidied(std::string_view source);

}  // namespace cldelta::reducer

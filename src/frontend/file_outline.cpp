#include "frontend/file_outline.h"

#include <algorithm>

namespace cldelta::frontend {
namespace {

std::string guard_of(const std::vector<Directive>& directives) {
  if (directives.empty() || !directives.front().opens_text) return "";
  int depth = 0;
  for (const Directive& directive : directives) {
    depth += opens_conditional(directive) - (directive.name == "endif");
    if (depth == 1 && starts_next_branch(directive)) return "";
    if (depth == 0) return directive.closes_text ? unless_macro(directives.front()) : "";
  }
  return "";
}

}  // namespace

FileOutline outline_of(std::string_view text) {
  FileOutline outline{directives_in(text)};
  outline.guard = guard_of(outline.directives);
  outline.has_pragma_once =
      std::any_of(outline.directives.begin(), outline.directives.end(), is_pragma_once);
  // A comment that is closed does not take in what follows it.
  const std::string continued = std::string(text) + "\n\n;";
  const std::vector<std::string_view> comments = comments_in(continued);
  outline.ends_in_comment = !comments.empty() && &comments.back().back() == &continued.back();
  return outline;
}

bool is_pragma_once(const Directive& directive) {
  return directive.name == "pragma" && directive.word(0) == "once";
}

bool opens_conditional(const Directive& directive) {
  return directive.name == "if" || directive.name == "ifdef" || directive.name == "ifndef";
}

bool starts_next_branch(const Directive& directive) {
  return directive.name == "else" || directive.name.starts_with("elif");
}

std::string unless_macro(const Directive& directive) {
  if (directive.name == "ifndef") return std::string(directive.word(0));
  const std::size_t brackets = directive.word(2) == "(";
  const bool is_negation = directive.name == "if" && directive.word(0) == "!" &&
                           directive.word(1) == "defined" &&
                           directive.words.size() == 3 + 2 * brackets;
  return is_negation ? std::string(directive.word(2 + brackets)) : "";
}

std::string file_name_in(const Directive& directive, std::size_t first, std::size_t last) {
  std::string name;
  for (std::size_t i = first; i < last; ++i) {
    if (i > first && directive.words[i].begin > directive.words[i - 1].end) name += ' ';
    name += directive.word(i);
  }
  const bool is_quoted = last == first + 1 && name.starts_with('"') && name.ends_with('"');
  return name.size() > 2 && (is_quoted || (name.starts_with('<') && name.ends_with('>'))) ? name
                                                                                          : "";
}

bool asks_about_file(std::string_view word) {
  return word == "__has_include" || word == "__has_include_next" || word == "__has_embed";
}

bool has_doubtful_comment(const Directive& directive, std::string_view text) {
  if (directive.line == directive.last_line) return false;
  const bool has_bracket = std::any_of(directive.words.begin(), directive.words.end(),
                                       [](const Word& word) { return word.text.starts_with('<'); });
  if (directive.name != "warning" && directive.name != "error" && directive.name != "pragma" &&
      !(has_bracket && (directive.name == "if" || directive.name == "elif")))
    return false;
  const auto comments = comments_in(text.substr(directive.begin, directive.end - directive.begin));
  return std::any_of(comments.begin(), comments.end(),
                     [](std::string_view comment) { return comment.find('\n') != comment.npos; });
}

}  // namespace cldelta::frontend

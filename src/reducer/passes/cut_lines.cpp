#include <algorithm>

#include "reducer/pass.h"

namespace cldelta::reducer {

/// Cuts a comment, a line, or a line with all up to the end of the brackets that it opens.
Moves cut_lines(const Subject& subject) {
  const std::vector<Token>& tokens = subject.tokens;
  const std::vector<std::size_t> partners = match_brackets(tokens);
  Moves moves;
  for (std::size_t begin = 0; begin < tokens.size(); ++begin) {
    if (tokens[begin].is_comment()) moves.push_back({.cuts = {{begin, begin + 1}}});
    if (!tokens[begin].starts_line || tokens[begin].is_comment()) continue;
    std::size_t end = begin;
    bool is_balanced = true;
    do {
      is_balanced = is_balanced && partners[end] >= end;
      end = std::max(end, partners[end]) + 1;
    } while (end < tokens.size() && !tokens[end].starts_line);
    if (is_balanced) moves.push_back({.cuts = {{begin, end}}});
  }
  return moves;
}

}  // namespace cldelta::reducer

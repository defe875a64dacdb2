#include "reducer/pass.h"

namespace cldelta::reducer {

/// Cuts a pair of brackets, what is between them, or both; or with the word before, as in `f(x)`
/// and `if (x)`. What they hold may also become 0.
Moves cut_brackets(const Subject& subject) {
  const std::vector<Token>& tokens = subject.tokens;
  const std::vector<std::size_t> partners = match_brackets(tokens);
  Moves moves;
  for (std::size_t open = 0; open < tokens.size(); ++open) {
    const std::size_t close = partners[open];
    if (close <= open) continue;
    moves.push_back({.cuts = {{open, close + 1}}});
    moves.push_back({.cuts = {{open, open + 1}, {close, close + 1}}});
    if (close > open + 1) moves.push_back({.cuts = {{open + 1, close}}});
    if (close > open + 2 && tokens[open].text != "{")
      moves.push_back({.cuts = {{open + 1, close, "0"}}});
    if (open == 0 || !tokens[open - 1].is_identifier() || tokens[open].text == "{") continue;
    moves.push_back({.cuts = {{open - 1, close + 1}}});
    moves.push_back({.cuts = {{open - 1, close + 1, "0"}}});
    moves.push_back({.cuts = {{open - 1, open + 1}, {close, close + 1}}});
  }
  return moves;
}

}  // namespace cldelta::reducer

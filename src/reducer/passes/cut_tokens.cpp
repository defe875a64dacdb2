#include <algorithm>

#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

constexpr std::size_t longest_run = 3;

}  // namespace

/// Cuts a few tokens in a row, or half of a stretch that repeats itself, as in `~~~~x` or
/// `x+x+x+x`.
Moves cut_tokens(const Subject& subject) {
  const std::vector<Token>& tokens = subject.tokens;
  Moves moves;
  for (std::size_t length = 1; length <= longest_run; ++length) {
    const auto repeats = [&](std::size_t at) {
      return at + length < tokens.size() && tokens[at].text == tokens[at + length].text;
    };
    for (std::size_t begin = 0; begin + length <= tokens.size(); ++begin) {
      if (std::any_of(tokens.data() + begin, tokens.data() + begin + length,
                      [](const Token& token) { return token.opens() || token.closes(); }))
        continue;
      moves.push_back({.cuts = {{begin, begin + length}}});
      // Within a repeating stretch, every cut of one period gives the same text.
      std::size_t end = begin;
      while (repeats(end)) ++end;
      for (std::size_t periods = (end - begin) / length / 2; periods > 1; periods /= 2)
        moves.push_back({.cuts = {{begin, begin + periods * length}}});
      begin = end;
    }
  }
  return moves;
}

}  // namespace cldelta::reducer

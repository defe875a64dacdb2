#include <utility>

#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

class Splitter {
 public:
  explicit Splitter(const std::vector<Token>& tokens)
      : tokens_(tokens), partners_(match_brackets(tokens)) {}

  /// Lists the pieces between two positions, and those inside the brackets there.
  Moves split() {
    std::vector<std::pair<std::size_t, std::size_t>> pending = {{0, tokens_.size()}};
    while (!pending.empty()) {
      const auto [begin, end] = pending.back();
      pending.pop_back();
      std::size_t statement = begin;
      std::size_t item = begin;
      for (std::size_t at = begin; at < end; ++at) {
        if (partners_[at] > at) {
          pending.emplace_back(at + 1, partners_[at]);
          at = partners_[at];
        }
        if (tokens_[at].text == ",") add(std::exchange(item, at + 1), at + 1);
        if (!ends_statement(at, end)) continue;
        add_last_item(statement, item, at);
        add(std::exchange(statement, at + 1), at + 1);
        item = statement;
      }
      add_last_item(statement, item, end);
    }
    return std::move(moves_);
  }

 private:
  bool ends_statement(std::size_t at, std::size_t end) const {
    if (tokens_[at].text == ";") return true;
    const std::string_view next = at + 1 < end ? tokens_[at + 1].text : "";
    return tokens_[at].text == "}" && next != ";" && next != "," && next != "else";
  }

  /// The last of a list goes with the comma before it.
  void add_last_item(std::size_t statement, std::size_t item, std::size_t end) {
    if (item > statement) add(item - 1, end);
  }

  void add(std::size_t begin, std::size_t end) { moves_.push_back({.cuts = {{begin, end}}}); }

  const std::vector<Token>& tokens_;
  const std::vector<std::size_t> partners_;
  Moves moves_;
};

}  // namespace

/// Cuts what looks like a statement, a declaration or an item of a list, however the lines run.
Moves cut_statements(const Subject& subject) { return Splitter(subject.tokens).split(); }

}  // namespace cldelta::reducer

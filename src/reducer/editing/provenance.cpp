#include "reducer/editing/provenance.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "frontend/frontend.h"
#include "reducer/editing/counterparts.h"
#include "reducer/editing/syntax.h"

namespace cldelta::reducer {
namespace {

TokenNumber number_at(const TokenNumbers& numbers, NodeId id) {
  const auto at = static_cast<std::size_t>(id);
  return at < numbers.size() ? numbers[at] : 0;
}

/// By id, the token at which each node of `program` stands. Empty if `spread` is another tree.
TokenNumbers places_of_nodes(const lang::Program& program, const lang::Program& spread) {
  const lang::NodeIndex own(program);
  const lang::NodeIndex other(spread);
  if (own.nodes().empty() || own.nodes().size() != other.nodes().size()) return {};
  TokenNumbers places(static_cast<std::size_t>(lang::next_free_id(program)));
  for (std::size_t at = 0; at < own.nodes().size(); ++at) {
    const Node& node = *own.nodes()[at];
    // Braces say nothing of their own, and the front end adds some.
    if (!is_implicit(node) && !node.is<lang::Block>() && !node.is<lang::Empty>())
      places[static_cast<std::size_t>(node.id)] = other.nodes()[at]->line;
  }
  return places;
}

/// What a copy of a node has in common with it.
auto likeness_of(const Node& node) {
  const auto* call = node.get_if<lang::BuiltinCall>();
  return std::tuple(node.line, node.kind(), operator_of(node), call ? call->name : "");
}

/// The tokens of one line, without comments.
struct CodeLine {
  std::vector<std::string_view> texts;
  std::vector<std::size_t> positions;
};

std::vector<CodeLine> code_lines_of(std::span<const Token> tokens) {
  std::vector<CodeLine> lines;
  bool is_new = true;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    is_new |= tokens[at].starts_line;
    if (tokens[at].is_comment() || tokens[at].in_directive) continue;
    if (std::exchange(is_new, false)) lines.emplace_back();
    lines.back().texts.push_back(tokens[at].text);
    lines.back().positions.push_back(at);
  }
  return lines;
}

}  // namespace

std::string with_a_line_for_each_token(std::string_view source) {
  const std::vector<Token> tokens = tokenize(source);
  std::string spread;
  for (std::size_t at = 0; at < tokens.size();) {
    const std::size_t end = tokens[at].in_directive ? end_of_line(tokens, at) : at + 1;
    if (!is_line_directive(tokens, at))
      for (std::size_t part = at; part < end; ++part) {
        // A space after a macro's name tells whether it has parameters.
        if (part > at && tokens[part - 1].text.end() != tokens[part].text.begin()) spread += ' ';
        spread += tokens[part].is_comment() ? " " : tokens[part].text;
      }
    spread.append(end - at, '\n');
    at = end;
  }
  return spread;
}

Provenance own_provenance(const cases::Case& test, const lang::Program& spread) {
  Provenance own{places_of_nodes(test.program, spread)};
  const std::vector<Token> tokens = tokenize(*test.source);
  for (TokenNumber at = 0; at < tokens.size(); ++at)
    own.of_tokens.push_back(tokens[at].is_comment() ? 0 : at + 1);
  return own;
}

Provenance completed(Provenance known, const cases::Case& test, const lang::Target& target) {
  if (known.of_nodes.empty() == known.of_tokens.empty() || test.rejection) return known;
  const TokenNumbers places =
      places_of_nodes(test.program, frontend::parse(with_a_line_for_each_token(*test.source),
                                                    test.options, target, frontend::Origin::foreign)
                                        .program);
  const bool lacks_nodes = known.of_nodes.empty();
  known.of_nodes.resize(std::max(known.of_nodes.size(), places.size()));
  known.of_tokens.resize(tokenize(*test.source).size());
  for (std::size_t id = 0; id < places.size(); ++id) {
    if (places[id] == 0 || places[id] > known.of_tokens.size()) continue;
    if (lacks_nodes)
      known.of_nodes[id] = known.of_tokens[places[id] - 1];
    else
      known.of_tokens[places[id] - 1] = known.of_nodes[id];
  }
  return known;
}

Provenance after_printing(const Provenance& known, const lang::Program& before,
                          const lang::Program& edited, const lang::Program& parsed,
                          std::span<const lang::Edit> edits) {
  if (known.of_nodes.empty()) return {};
  std::map<decltype(likeness_of(Node())), TokenNumber> of_copies;
  lang::walk(before, [&](const Node& node) {
    if (const TokenNumber number = number_at(known.of_nodes, node.id); number && node.line)
      of_copies.emplace(likeness_of(node), number);
  });
  std::map<NodeId, TokenNumber> of_heirs;
  const lang::NodeIndex index(before);
  for (const Edit& edit : edits) {
    const Node* target = index.find(edit.target);
    if (!target || target->is<lang::Function>()) continue;
    for (const NodePtr& replacement : edit.replacement)
      lang::walk(*replacement, [&](const Node& heir) {
        if (!heir.children.empty() && !heir.is<lang::Block>() && !index.find(heir.id))
          of_heirs.emplace(heir.id, number_at(known.of_nodes, lang::strip_implicit(*target).id));
      });
  }

  TokenNumbers numbers(static_cast<std::size_t>(lang::next_free_id(parsed)));
  visit_counterparts(edited, parsed, [&](const Node& node, const Node* old) {
    // The removal of dead code makes these, perhaps with the id of a node that is gone.
    if (!old || old->is<lang::Empty>() || (old->is<lang::Literal>() && old->line == 0)) return;
    TokenNumber& number = numbers[static_cast<std::size_t>(node.id)];
    if (static_cast<std::size_t>(old->id) < known.of_nodes.size())
      number = number_at(known.of_nodes, old->id);
    else if (const auto copied = of_copies.find(likeness_of(*old)); copied != of_copies.end())
      number = copied->second;
    else if (const auto heir = of_heirs.find(old->id); heir != of_heirs.end())
      number = heir->second;
  });
  return {std::move(numbers)};
}

Provenance after_cuts(const Provenance& known, std::span<const Cut> cuts) {
  std::vector<bool> is_cut(known.of_tokens.size());
  for (const Cut& cut : cuts)
    for (std::size_t at = cut.begin + !cut.text.empty(); at < std::min(cut.end, is_cut.size());
         ++at)
      is_cut[at] = true;
  Provenance after;
  for (std::size_t at = 0; at < is_cut.size(); ++at)
    if (!is_cut[at]) after.of_tokens.push_back(known.of_tokens[at]);
  return after;
}

Provenance after_rewriting(const Provenance& known, std::string_view before,
                           std::string_view after) {
  const std::vector<Token> old_tokens = tokenize(before);
  const std::vector<Token> tokens = tokenize(after);
  if (known.of_tokens.size() != old_tokens.size()) return {};
  if (std::ranges::equal(old_tokens, tokens, {}, &Token::text, &Token::text))
    return {.of_tokens = known.of_tokens};

  const std::vector<CodeLine> old_lines = code_lines_of(old_tokens);
  std::multimap<std::vector<std::string_view>, std::size_t> places;
  for (std::size_t at = 0; at < old_lines.size(); ++at) places.emplace(old_lines[at].texts, at);
  TokenNumbers numbers(tokens.size());
  std::size_t next = 0;
  for (const CodeLine& line : code_lines_of(tokens)) {
    // A line is the one that follows the last, if they start or end alike; else it must be unique.
    if (places.count(line.texts) == 1)
      next = places.find(line.texts)->second;
    else if (next == old_lines.size() || (old_lines[next].texts.front() != line.texts.front() &&
                                          old_lines[next].texts.back() != line.texts.back()))
      continue;
    const CodeLine& old = old_lines[next++];
    std::size_t from = 0;
    for (std::size_t at = 0; at < line.texts.size(); ++at) {
      // What a macro put there comes from the macro's name.
      const bool is_same = old.texts[from] == line.texts[at];
      const bool resumes =
          !is_same && from + 1 < old.texts.size() && old.texts[from + 1] == line.texts[at];
      from += resumes;
      numbers[line.positions[at]] = known.of_tokens[old.positions[from]];
      from = std::min(from + (is_same || resumes), old.texts.size() - 1);
    }
  }
  return {.of_tokens = std::move(numbers)};
}

}  // namespace cldelta::reducer

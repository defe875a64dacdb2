#include "reducer/source/located_source.h"

#include <algorithm>

#include "case/lines.h"

namespace cldelta::reducer {

LocatedSource::LocatedSource(const cases::Case& test, lang::Target target, const Provenance& own,
                             const TokenNumbers& survivors)
    : test(test),
      target(std::move(target)),
      syntax(test.program),
      tokens(tokenize(*test.source)),
      partners_(match_brackets(tokens)),
      places_(own.of_nodes),
      survivors_(survivors.begin(), survivors.end()) {}

std::optional<std::size_t> LocatedSource::place_of(const Node& node) const {
  const auto id = static_cast<std::size_t>(node.id);
  if (id >= places_.size() || places_[id] == 0 || places_[id] > tokens.size()) return std::nullopt;
  return places_[id] - 1;
}

bool LocatedSource::survives(const Node& node) const {
  const std::optional<std::size_t> place = place_of(node);
  return place && survivors_.contains(static_cast<TokenNumber>(*place + 1));
}

bool LocatedSource::holds_survivor(const Node& node) const {
  return lang::contains(node, [this](const Node& part) { return survives(part); });
}

std::size_t LocatedSource::end_of_call(std::size_t name) const {
  const bool is_called =
      tokens[name].is_identifier() && name + 1 < tokens.size() && tokens[name + 1].text == "(";
  return is_called ? partners_[name + 1] : name;
}

LocatedSource::Extent LocatedSource::balanced(Extent extent) const {
  for (Extent old{1, 0}; old != extent;) {
    old = extent;
    for (std::size_t at = old.first; at <= old.last; ++at) {
      extent.first = std::min(extent.first, partners_[at]);
      extent.last = std::max(extent.last, partners_[at]);
    }
  }
  return extent;
}

std::optional<LocatedSource::Extent> LocatedSource::rough_extent_of(const Node& expression) const {
  const Node& node = lang::strip_implicit(expression);
  std::optional<Extent> extent;
  if (const std::optional<std::size_t> place = place_of(node))
    extent = Extent{*place, end_of_call(*place)};
  for (const NodePtr& child : node.children)
    if (const std::optional<Extent> part = rough_extent_of(*child))
      extent =
          extent ? Extent{std::min(extent->first, part->first), std::max(extent->last, part->last)}
                 : part;
  if (!extent) return extent;
  extent = balanced(*extent);
  if (node.is<lang::Swizzle>()) {
    std::size_t next = extent->last + 1;
    while (next < tokens.size() && tokens[next].text == ")") ++next;
    if (next + 1 < tokens.size() && (tokens[next].text == "." || tokens[next].text == "->"))
      extent = balanced({extent->first, next + 1});
  }
  return extent;
}

std::optional<LocatedSource::Extent> LocatedSource::extent_of(const Node& expression) const {
  const std::optional<Extent> extent = rough_extent_of(expression);
  const Node* user = syntax.user_of(lang::strip_implicit(expression));
  if (!extent || !user) return std::nullopt;
  const bool is_in_macro = lang::is_expression(*user) ? rough_extent_of(*user) == extent
                                                      : place_of(*user) == extent->first;
  return is_in_macro ? std::nullopt : extent;
}

std::optional<std::size_t> LocatedSource::start_of(const Node& declaration) const {
  std::optional<std::size_t> at = place_of(declaration);
  while (at && *at > 0) {
    const Token& previous = tokens[*at - 1];
    if (previous.in_directive || previous.is_comment() || previous.opens() ||
        previous.text == ";" || previous.text == "}")
      break;
    at = std::min(*at - 1, partners_[*at - 1]);
  }
  return at;
}

std::size_t LocatedSource::offset_of(std::size_t token) const {
  return static_cast<std::size_t>(tokens[token].text.data() - test.source->data());
}

TextEdit LocatedSource::before(std::size_t token, std::string text) const {
  return {offset_of(token), 0, std::move(text)};
}

TextEdit LocatedSource::after(std::size_t token, std::string text) const {
  return {offset_of(token) + tokens[token].text.size(), 0, std::move(text)};
}

TextEdit LocatedSource::instead_of(std::size_t token, std::string text) const {
  return {offset_of(token), tokens[token].text.size(), std::move(text)};
}

std::optional<TextEdit> LocatedSource::lines_above(std::size_t token,
                                                   const std::string& lines) const {
  if (!tokens[token].starts_line) return std::nullopt;
  const std::size_t start = test.source->rfind('\n', offset_of(token)) + 1;
  const std::string indentation = test.source->substr(start, offset_of(token) - start);
  TextEdit edit{start};
  for (const std::string_view line : cases::split_lines(lines))
    edit.text.append(line.empty() ? "" : indentation).append(line) += '\n';
  return edit;
}

std::optional<TextEdit> LocatedSource::above_function_of(const Node& node,
                                                         const std::string& lines) const {
  std::optional<std::size_t> at = start_of(syntax.declaration_around(node));
  if (!at) return std::nullopt;
  const auto is_right_above = [&](std::size_t token) {
    const std::string_view gap(tokens[token].text.end(), tokens[token + 1].text.begin());
    return std::ranges::count(gap, '\n') <= 1;
  };
  while (*at > 0 && tokens[*at - 1].is_comment() && tokens[*at - 1].starts_line &&
         is_right_above(*at - 1))
    --*at;
  return lines_above(*at, lines);
}

std::string LocatedSource::unused_name(const std::string& name) const {
  std::string unused = name;
  for (unsigned number = 2; std::ranges::count(tokens, unused, &Token::text); ++number)
    unused = name + '_' + std::to_string(number);
  return unused;
}

}  // namespace cldelta::reducer

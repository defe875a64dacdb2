#include "case/header_comment.h"

#include <algorithm>
#include <optional>

namespace cldelta::cases {
namespace {

constexpr std::string_view header_word = "cldelta";

std::string_view skipping(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// What follows the word, if the comment opens with it and is no prose about cldelta.
std::optional<std::string_view> after_header_word(std::string_view comment) {
  const std::string_view opening = skipping(comment.substr(2), " \t\n*");
  if (!opening.starts_with(header_word)) return std::nullopt;
  const std::string_view rest = opening.substr(header_word.size());
  const std::string_view line = skipping(rest.substr(0, rest.find('\n')), " \t:");
  const auto after_key = skipping(skipping(line, "abcdefghijklmnopqrstuvwxyz_"), " \t");
  if (line.empty() || line == "*/" || line.starts_with('#') || after_key.starts_with('='))
    return skipping(rest, " \t:");
  return std::nullopt;
}

/// Drops the `*` or `//` that starts each line, and TOML's own comments, which may be in any
/// encoding.
std::string plain_toml(std::string_view text) {
  std::string toml;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    const std::string_view line = skipping(text.substr(0, length), " \t*/");
    char quote = 0;
    std::size_t end = 0;
    for (; end < line.size() && (quote || line[end] != '#'); ++end) {
      if (line[end] == '\\' && quote == '"')
        ++end;
      else if (line[end] == '"' || line[end] == '\'')
        quote = !quote ? line[end] : quote == line[end] ? 0 : quote;
    }
    toml.append(line.substr(0, end)) += '\n';
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return toml;
}

}  // namespace

std::vector<std::string_view> comments_in(std::string_view text) {
  std::vector<std::string_view> comments;
  for (std::size_t at = 0; (at = text.find_first_of("/\"'", at)) != text.npos;) {
    const std::size_t start = at++;
    if (text.substr(start).starts_with("/*")) {
      at = std::min(text.find("*/", start + 2), text.size() - 2) + 2;
    } else if (text.substr(start).starts_with("//")) {
      while (at < text.size() && (text[at] != '\n' || text[at - 1] == '\\')) ++at;
    } else {
      if (text[start] == '/') continue;
      while (at < text.size() && text[at] != text[start] && text[at] != '\n')
        at += text[at] == '\\' ? 2 : 1;
      ++at;
      continue;
    }
    comments.push_back(text.substr(start, at - start));
  }
  return comments;
}

SplitCase split_case(std::string_view text) {
  SplitCase split;
  const std::vector<std::string_view> comments = comments_in(text);
  const char* copied = text.data();
  std::uint32_t line = 1;
  for (std::size_t i = 0; i < comments.size(); ++i) {
    const std::optional<std::string_view> rest = after_header_word(comments[i]);
    if (!rest) continue;
    const char* begin = comments[i].data();
    const bool is_block = comments[i].starts_with("/*");
    const auto end = [&] { return comments[i].data() + comments[i].size(); };
    // A run of line comments is one comment.
    while (!is_block && i + 1 < comments.size() && comments[i + 1].starts_with("//") &&
           skipping(std::string_view(end() + 1, comments[i + 1].data()), " \t").empty())
      ++i;
    std::string_view toml(rest->data(), end());
    const bool is_closed = !is_block || toml.ends_with("*/");
    if (is_block && is_closed) toml.remove_suffix(2);
    line += std::count(copied, toml.data(), '\n');
    split.headers.push_back({line, plain_toml(toml), is_closed});
    line += std::count(toml.data(), end(), '\n');
    split.source.append(copied, begin).append(std::count(begin, end(), '\n'), '\n');
    copied = end();
  }
  split.source.append(copied, text.data() + text.size());
  return split;
}

}  // namespace cldelta::cases

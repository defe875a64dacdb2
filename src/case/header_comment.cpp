#include "case/header_comment.h"

#include <algorithm>
#include <cctype>
#include <span>
#include <utility>

#include "case/header.h"
#include "case/lines.h"
#include "case/pasted.h"
#include "frontend/lexer.h"

namespace cldelta::cases {
namespace {

constexpr std::string_view header_word = "cldelta";
constexpr std::string_view name_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
constexpr std::string_view launch_keys[] = {"global", "local",   "offset",     "kernel",
                                            "queue",  "options", "build_only", "version"};

/// Without the `*` or `//` that starts each line of a comment.
std::string_view undecorated(std::string_view line) {
  if (line.ends_with("*/")) line.remove_suffix(2);
  return stripped(skipping(line, " \t*/!"));
}

std::string_view key_of(std::string_view line) {
  return line.substr(0, line.find_first_not_of(name_characters));
}

/// Empty unless the line is `key = value`.
std::string_view value_of(std::string_view line) {
  const std::string_view after_key = skipping(line.substr(key_of(line).size()), " \t");
  return !key_of(line).empty() && after_key.starts_with('=') ? stripped(after_key.substr(1)) : "";
}

bool opens_table(std::string_view line) {
  line = stripped(line.substr(0, line.find('#')));
  return line == "[args]" || line == "[expect]" || line == "[[step]]" ||
         ((line.starts_with("[args.") || line.starts_with("[expect.")) && line.ends_with(']'));
}

bool starts_with_launch_key(std::string_view line) {
  const std::string_view key = key_of(line);
  return std::count(std::begin(launch_keys), std::end(launch_keys), key) ||
         key.starts_with("args.") || key.starts_with("expect.");
}

/// Whether the line could hardly be anything but a header's.
bool is_setting(std::string_view line) {
  const std::string_view after_key = skipping(line.substr(key_of(line).size()), " \t");
  return opens_table(line) || (starts_with_launch_key(line) && after_key.starts_with('=')) ||
         (key_of(line) == "global" && after_key.find_first_of(":[0123456789") == 0);
}

/// Whether it goes on with a header, and is no remark such as `out = in * n`.
bool continues_header(std::string_view line) {
  const std::string_view value = value_of(line).empty() ? line : value_of(line);
  const std::string_view bare = stripped(value.substr(0, value.find('#')));
  const bool are_numbers = !bare.empty() &&
                           bare.find_first_not_of("0123456789+-.e, ]") == bare.npos &&
                           bare.find_first_of("0123456789]") != bare.npos;
  if (value_of(line).empty())
    return opens_table(line) || (are_numbers && bare.find_first_of(",]") != bare.npos);
  return are_numbers || std::string_view("{[\"").find(value[0]) != value.npos || bare == "true" ||
         bare == "false" || bare == "nan" || bare == "inf";
}

/// A block comment, or a run of `//` comments on lines that follow each other.
struct Remark {
  std::string_view text;
  bool is_block() const { return text.starts_with("/*"); }
  const char* end() const { return text.data() + text.size(); }
};

std::vector<Remark> remarks_in(std::string_view text) {
  std::vector<Remark> remarks;
  for (const std::string_view comment : frontend::comments_in(text)) {
    const bool continues_run =
        !remarks.empty() && !remarks.back().is_block() && !Remark{comment}.is_block() &&
        skipping(std::string_view(remarks.back().end() + 1, comment.data()), " \t").empty();
    if (continues_run)
      remarks.back().text = {remarks.back().text.data(), comment.data() + comment.size()};
    else
      remarks.push_back({comment});
  }
  return remarks;
}

/// Where a header starts in a remark.
struct Opening {
  const char* comment;
  const char* toml;
};

/// What follows the word, if the comment opens with it and is no prose about cldelta.
const char* after_header_word(std::string_view comment) {
  const std::string_view opening = skipping(comment.substr(2), " \t\n*");
  if (!opening.starts_with(header_word)) return nullptr;
  const std::string_view rest = opening.substr(header_word.size());
  const std::string_view line = skipping(rest.substr(0, rest.find('\n')), " \t:");
  const auto after_key = skipping(skipping(line, "abcdefghijklmnopqrstuvwxyz_"), " \t");
  if (line.empty() || line == "*/" || line.starts_with('#') || after_key.starts_with('='))
    return skipping(rest, " \t:").data();
  return nullptr;
}

std::optional<Opening> exact_opening(const Remark& remark) {
  for (const std::string_view comment :
       remark.is_block() ? std::vector{remark.text} : split_lines(remark.text)) {
    const std::string_view opening = skipping(comment, " \t");
    if (!remark.is_block() && !opening.starts_with("//")) continue;
    if (const char* toml = after_header_word(opening)) return Opening{opening.data(), toml};
  }
  return std::nullopt;
}

/// Whether it is the word in other letters, or with a slip: CLDelta, cl-delta, cldelat.
bool resembles_header_word(std::string_view written) {
  std::string word;
  for (const unsigned char c : written)
    if (std::isalpha(c)) word += static_cast<char>(std::tolower(c));
  return word.size() < 2 * header_word.size() && edit_distance(word, header_word) <= 2 &&
         word.starts_with('c');
}

/// The remark has a line that opens with something like the word, and settings after it.
std::optional<Opening> near_opening(const Remark& remark) {
  std::optional<Opening> opening;
  for (const std::string_view line : split_lines(remark.text)) {
    const std::string_view words = skipping(undecorated(line), " \t<@\\#=-[");
    if (opening && is_setting(undecorated(line))) return opening;
    const std::string_view first = words.substr(0, words.find_first_of(" \t:"));
    if (opening || !resembles_header_word(first)) continue;
    const char* comment = remark.is_block() ? remark.text.data() : skipping(line, " \t").data();
    const std::string_view rest = skipping(words.substr(first.size()), " \t:");
    if (is_setting(rest)) return Opening{comment, rest.data()};
    // What else stands in that line is a title.
    opening = Opening{comment, line.data() + line.size()};
  }
  return std::nullopt;
}

/// The first line that says something in TOML, whose own comments do not.
std::optional<std::string_view> first_statement(const Remark& remark) {
  for (const std::string_view line : split_lines(remark.text))
    if (const std::string_view said = undecorated(line); !said.empty() && !said.starts_with('#'))
      return said;
  return std::nullopt;
}

/// How many of the remarks, from the first, are one header. `//` lines go on after a blank line.
std::size_t remarks_of_header(std::span<const Remark> remarks) {
  std::size_t count = 1;
  for (std::size_t i = 1; i < remarks.size() && !remarks[0].is_block(); ++i) {
    if (remarks[i].is_block() ||
        !stripped(std::string_view(remarks[i - 1].end(), remarks[i].text.data())).empty())
      break;
    const std::optional<std::string_view> statement = first_statement(remarks[i]);
    if (statement && !continues_header(*statement)) break;
    if (statement) count = i + 1;
  }
  return count;
}

/// Drops what starts each line of the comment, and TOML's own comments, which may be in any
/// encoding.
std::string plain_toml(std::string_view text) {
  std::string toml;
  for (const std::string_view written : split_lines(text)) {
    const std::string line = with_plain_punctuation(skipping(written, " \t*/!"));
    char quote = 0;
    std::size_t end = 0;
    for (; end < line.size() && (quote || line[end] != '#'); ++end) {
      if (line[end] == '\\' && quote == '"')
        ++end;
      else if (line[end] == '"' || line[end] == '\'')
        quote = !quote ? line[end] : quote == line[end] ? 0 : quote;
    }
    toml.append(line, 0, end) += '\n';
  }
  return toml;
}

}  // namespace

SplitCase split_case(std::string_view text) {
  SplitCase split;
  const std::vector<Remark> remarks = remarks_in(text);
  const bool has_exact = std::any_of(remarks.begin(), remarks.end(), [](const Remark& remark) {
    return exact_opening(remark).has_value();
  });
  const char* copied = text.data();
  const char* counted = text.data();
  std::uint32_t line = 1;
  const auto line_at = [&](const char* place) {
    return line += std::count(std::exchange(counted, place), place, '\n');
  };
  for (std::size_t i = 0; i < remarks.size(); ++i) {
    const std::optional<Opening> opening =
        has_exact ? exact_opening(remarks[i]) : near_opening(remarks[i]);
    if (!opening) {
      for (const std::string_view written : split_lines(remarks[i].text))
        if (!split.stray_table_line && opens_table(undecorated(written)))
          split.stray_table_line = line_at(written.data());
      continue;
    }
    const bool is_block = remarks[i].is_block();
    i += remarks_of_header(std::span(remarks).subspan(i)) - 1;
    const char* end = remarks[i].end();
    std::string_view toml(opening->toml, end);
    const bool is_closed = !is_block || toml.ends_with("*/");
    if (is_block && is_closed) toml.remove_suffix(2);
    split.headers.push_back({line_at(toml.data()), plain_toml(toml), is_closed});
    split.source.append(copied, opening->comment)
        .append(std::count(opening->comment, end, '\n'), '\n');
    copied = end;
  }
  split.source.append(copied, text.data() + text.size());
  return split;
}

}  // namespace cldelta::cases

#include "reducer/editing/tokens.h"

#include <algorithm>
#include <cctype>

namespace cldelta::reducer {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_character(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) || c == '_' || byte >= 0x80;
}

std::size_t quoted_length(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != text[0] && text[at] != '\n')
    at += text[at] == '\\' ? 2 : 1;
  return at < text.size() && text[at] == text[0] ? at + 1 : std::min(at, text.size());
}

std::size_t word_length(std::string_view text, bool is_number) {
  const auto continues_number = [&](std::size_t at) {
    return text[at] == '.' || ((text[at] == '+' || text[at] == '-') &&
                               std::string_view("eEpP").find(text[at - 1]) != text.npos);
  };
  std::size_t at = 1;
  while (at < text.size() && (is_word_character(text[at]) || (is_number && continues_number(at))))
    ++at;
  return at;
}

std::size_t token_length(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (text[0] == '"' || text[0] == '\'') return quoted_length(text);
  const bool is_number =
      is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]));
  if (is_number || is_word_character(text[0])) return word_length(text, is_number);
  for (const std::string_view symbol :
       {"<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=",
        "&&",  "||",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"})
    if (text.starts_with(symbol)) return symbol.size();
  return 1;
}

/// The white space before a token.
std::string_view gap_before(std::string_view source, std::span<const Token> tokens,
                            std::size_t at) {
  const char* begin = at ? tokens[at - 1].text.data() + tokens[at - 1].text.size() : source.data();
  return {begin, tokens[at].text.data()};
}

bool would_merge(std::string_view left, std::string_view right) {
  return !left.empty() && token_length(std::string(left).append(right)) != left.size();
}

bool wants_space(const Token& left, const Token& right) {
  const auto is_among = [](const Token& token, std::initializer_list<std::string_view> texts) {
    return std::find(texts.begin(), texts.end(), token.text) != texts.end();
  };
  if (would_merge(left.text, right.text)) return true;
  if (right.text == "(" && left.is_identifier())
    return is_among(left, {"if", "for", "while", "switch", "return"});
  return !is_among(left, {"(", "[", ".", "->", "~", "!"}) &&
         !is_among(right, {")", "[", "]", ".", "->", ",", ";"});
}

}  // namespace

bool Token::is_identifier() const { return is_word_character(text[0]) && !is_digit(text[0]); }

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  bool starts_line = true;
  bool in_directive = false;
  while (!source.empty()) {
    std::size_t length = 1;
    if (source.starts_with("\\\n") || source.starts_with("\\\r\n")) {
      length = source.find('\n') + 1;
    } else if (source[0] == '\n') {
      starts_line = true;
    } else if (!std::isspace(static_cast<unsigned char>(source[0]))) {
      length = token_length(source);
      if (starts_line) in_directive = source[0] == '#';
      tokens.push_back({source.substr(0, length), starts_line, in_directive});
      starts_line = false;
    }
    source.remove_prefix(length);
  }
  return tokens;
}

std::size_t end_of_line(std::span<const Token> tokens, std::size_t at) {
  do ++at;
  while (at < tokens.size() && !tokens[at].starts_line);
  return at;
}

bool is_line_directive(std::span<const Token> tokens, std::size_t at) {
  return tokens[at].starts_line && tokens[at].in_directive && at + 1 < tokens.size() &&
         !tokens[at + 1].starts_line &&
         (tokens[at + 1].text == "line" || is_digit(tokens[at + 1].text[0]));
}

std::vector<std::size_t> match_brackets(std::span<const Token> tokens) {
  std::vector<std::size_t> partners(tokens.size());
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    partners[at] = at;
    if (tokens[at].opens()) open.push_back(at);
    if (!tokens[at].closes() || open.empty()) continue;
    std::swap(partners[at], partners[open.back()]);
    open.pop_back();
  }
  return partners;
}

std::string apply_cuts(std::string_view source, std::span<const Token> tokens,
                       std::span<const Cut> cuts) {
  std::vector<std::string_view> texts;
  for (const Token& token : tokens) texts.push_back(token.text);
  for (const Cut& cut : cuts) {
    std::fill(texts.data() + cut.begin, texts.data() + cut.end, std::string_view());
    texts[cut.begin] = cut.text;
  }

  std::string result;
  std::string_view previous;
  std::string line_break;  // With its indentation; owed to the next token that is kept.
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view gap = gap_before(source, tokens, at);
    if (tokens[at].starts_line && !result.empty())
      line_break = gap.substr(std::min(gap.rfind('\n'), gap.size()));
    if (texts[at].empty()) continue;
    if (!line_break.empty())
      result += line_break;
    else if (!result.empty() && (!gap.empty() || would_merge(previous, texts[at])))
      result += ' ';
    line_break.clear();
    result += previous = texts[at];
  }
  return result + '\n';
}

std::string tidied(std::string_view source) {
  const std::vector<Token> tokens = tokenize(source);
  std::string result;
  std::vector<bool> open;  // For each bracket, whether it holds statements.
  bool ends_line = false;
  bool in_directive = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (in_directive && !token.starts_line) {
      result.append(gap_before(source, tokens, at)).append(token.text);
      continue;
    }
    in_directive = token.starts_line && token.text == "#";
    bool closes_block = false;
    if (token.closes() && !open.empty()) {
      closes_block = open.back();
      open.pop_back();
    }
    const bool trails_block = at > 0 && tokens[at - 1].text == "}" && token.text == ";";
    if (at > 0 && !trails_block && (ends_line || in_directive || closes_block))
      result.append("\n").append(
          2 * static_cast<std::size_t>(std::count(open.begin(), open.end(), true)), ' ');
    else if (at > 0 && wants_space(tokens[at - 1], token))
      result += ' ';
    result += token.text;

    const bool among_statements = open.empty() || open.back();
    const bool opens_block =
        token.text == "{" && among_statements && (at == 0 || tokens[at - 1].text != "=");
    if (token.opens()) open.push_back(opens_block);
    ends_line = in_directive || opens_block || closes_block || token.is_comment() ||
                (token.text == ";" && among_statements);
  }
  return result + '\n';
}

}  // namespace cldelta::reducer

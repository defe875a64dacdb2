#include "interop/words.h"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <stdexcept>

#include "case/data.h"

namespace cldelta::interop {
namespace {

constexpr std::string_view blanks = " \t\n\f\v";

}  // namespace

Words::Words(std::string_view text, std::string file, std::uint32_t first_line)
    : file_(std::move(file)), first_line_(first_line) {
  std::uint32_t line = first_line;
  for (std::string_view rest : lines_of(text)) {
    while (!(rest = trimmed(rest)).empty()) {
      words_.push_back({std::string(rest.substr(0, rest.find_first_of(blanks))), line});
      rest.remove_prefix(words_.back().text.size());
    }
    ++line;
  }
}

std::string_view Words::peek() const {
  return at_end() ? std::string_view() : std::string_view(words_[next_].text);
}

std::string Words::take(std::string_view what) {
  if (at_end()) fail(fmt::format("{} is missing", what));
  return words_[next_++].text;
}

bool Words::take_if(std::string_view word) {
  if (peek().size() != word.size() || strncasecmp(peek().data(), word.data(), word.size()))
    return false;
  ++next_;
  return true;
}

void Words::expect(std::string_view word) {
  if (!take_if(word)) fail(fmt::format("expected {}, not '{}'", word, take(word)));
}

std::uint64_t Words::take_number(std::string_view what) {
  const std::string word = take(what);
  const auto number = cases::parse_scalar(lang::Scalar::u64, word);
  if (!number) fail(fmt::format("{} must be a whole number, not '{}'", what, word));
  return *number;
}

void Words::expect_end() {
  if (!at_end()) fail(fmt::format("'{}' is one word too many", take("")));
}

void Words::fail(std::string_view message) const {
  throw std::runtime_error(
      fmt::format("{}:{}: {}", file_, next_ ? words_[next_ - 1].line : first_line_, message));
}

bool has_extension(std::string_view path, std::string_view extension) {
  return path.size() >= extension.size() &&
         strncasecmp(path.data() + path.size() - extension.size(), extension.data(),
                     extension.size()) == 0;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

std::optional<lang::Type> numeric_type_named(std::string_view name) {
  for (auto index = static_cast<int>(lang::Scalar::i8);
       index <= static_cast<int>(lang::Scalar::f64); ++index) {
    const auto scalar = static_cast<lang::Scalar>(index);
    if (!name.starts_with(lang::name_of(scalar))) continue;
    const std::string_view lanes = name.substr(lang::name_of(scalar).size());
    for (const unsigned count : {1, 2, 3, 4, 8, 16})
      if (lanes == (count == 1 ? "" : std::to_string(count)))
        return lang::numeric_type(scalar, count);
  }
  return std::nullopt;
}

}  // namespace cldelta::interop

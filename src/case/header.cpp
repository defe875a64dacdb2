#include "case/header.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "case/data.h"

namespace cldelta::cases {
namespace {

std::string cure_for_key(std::string_view key, const std::vector<std::string_view>& known) {
  constexpr std::size_t longest_compared = 100;
  key = key.substr(0, longest_compared);
  if (known.empty()) return "there is none";
  const std::string_view nearest =
      *std::min_element(known.begin(), known.end(), [&](std::string_view a, std::string_view b) {
        return edit_distance(key, a) < edit_distance(key, b);
      });
  if (edit_distance(key, nearest) <= std::min<std::size_t>(2, key.size() / 2) ||
      key.starts_with(nearest))
    return fmt::format("did you mean '{}'?", nearest);
  std::string list;
  for (const std::string_view name : known)
    list += fmt::format("{}{}", list.empty() ? "" : ", ", name);
  return "use one of: " + list;
}

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char from : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const bool differs = std::tolower(from) != std::tolower(static_cast<unsigned char>(b[j]));
      diagonal =
          std::exchange(row[j + 1], std::min({row[j] + 1, row[j + 1] + 1, diagonal + differs}));
    }
  }
  return row.back();
}

const Setting* Setting::find(std::string_view wanted) const {
  const auto found = std::find_if(parts.begin(), parts.end(),
                                  [&](const Setting& part) { return part.key == wanted; });
  return found == parts.end() ? nullptr : &*found;
}

std::uint64_t Header::version() const {
  const Setting* setting = root.find("version");
  return setting ? number(*setting, 1) : 1;
}

void Header::fail(const Setting& culprit, std::string_view message) const {
  throw std::runtime_error(culprit.line ? fmt::format("{}:{}: {}", file, culprit.line, message)
                                        : fmt::format("{}, --arg: {}", file, message));
}

void Header::allow_only(const Setting& table, const std::vector<std::string_view>& keys,
                        std::string_view what) const {
  if (!table.is_table()) fail(table, fmt::format("{} must be a table", table.key));
  for (const Setting& part : table.parts)
    if (std::find(keys.begin(), keys.end(), part.key) == keys.end())
      fail(part, fmt::format("unknown {} '{}'; {}", what, part.key, cure_for_key(part.key, keys)));
}

const Setting& Header::required(const Setting& table, std::string_view key,
                                std::string_view of) const {
  const Setting* found = table.find(key);
  if (!found) fail(table, fmt::format("{} needs '{}'", of, key));
  return *found;
}

std::uint64_t Header::number(const Setting& setting, std::uint64_t at_least) const {
  const auto value = parse_scalar(lang::Scalar::u64, setting.text);
  if (!value || *value < at_least || setting.kind == Setting::Kind::boolean)
    fail(setting, fmt::format("{} must be a whole number, {} or more, not {}",
                              setting.key.empty() ? "a size" : setting.key, at_least,
                              setting_text(setting)));
  return *value;
}

const std::string& Header::string(const Setting& setting) const {
  if (setting.kind != Setting::Kind::string)
    fail(setting, fmt::format("{0} must be one string: {0} = \"...\"", setting.key));
  return setting.text;
}

bool Header::flag(const Setting& table, std::string_view key) const {
  const Setting* setting = table.find(key);
  if (setting && setting->kind != Setting::Kind::boolean)
    fail(*setting, fmt::format("{} must be true or false", key));
  return setting && setting->text == "true";
}

std::string quoted_setting(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char character : text) {
    const std::string pair{quoted.back(), static_cast<char>(character)};
    if (character == '\n')
      quoted += "\\n";
    else if (character < ' ' || character == 0x7f || pair == "*/" || pair == "/*" || pair == "??")
      quoted += fmt::format("\\u{:04x}", character);
    else if (character == '"' || character == '\\')
      quoted += {'\\', static_cast<char>(character)};
    else
      quoted += static_cast<char>(character);
  }
  return quoted + '"';
}

std::string setting_key(std::string_view name) {
  const bool is_bare = std::all_of(name.begin(), name.end(), [](unsigned char character) {
    return std::isalnum(character) || character == '_';
  });
  return is_bare && !name.empty() ? std::string(name) : quoted_setting(name);
}

std::string setting_text(const Setting& setting) {
  if (setting.kind == Setting::Kind::string) return quoted_setting(setting.text);
  if (!setting.is_list() && !setting.is_table()) return setting.text;
  std::string text;
  for (const Setting& part : setting.parts)
    text += (text.empty() ? "" : ", ") + (setting.is_table() ? setting_key(part.key) + " = " : "") +
            setting_text(part);
  return setting.is_list() ? '[' + text + ']' : "{ " + text + " }";
}

}  // namespace cldelta::cases

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cldelta::cases {

/// One TOML value.
struct Setting {
  enum class Kind : std::uint8_t { boolean, integer, real, string, list, table };
  Kind kind = Kind::table;
  std::uint32_t line = 0;  ///< In the case file; 0 for one from the command line.
  std::string key;         ///< In its table.
  std::string text;        ///< Of a string; the other scalars as they would be written.
  std::vector<Setting> parts;

  bool is_list() const { return kind == Kind::list; }
  bool is_table() const { return kind == Kind::table; }
  bool is_word(std::string_view word) const { return kind == Kind::string && text == word; }
  const Setting* find(std::string_view wanted) const;
};

/// A case's header, not yet matched with its kernel. Its methods read settings, and throw a message
/// with the place and the cure where one is not as it must be.
struct Header {
  std::string file;
  std::optional<std::string> folder;  ///< In which side files may lie.
  Setting root;
  /// It has the form that cldelta gives the headers that it writes.
  bool is_written = false;

  /// Of the case format; 1 if the header names none.
  std::uint64_t version() const;

  [[noreturn]] void fail(const Setting& culprit, std::string_view message) const;
  /// Fails unless the table has only these keys. `what` is what they are called: "key".
  void allow_only(const Setting& table, const std::vector<std::string_view>& keys,
                  std::string_view what = "key") const;
  const Setting& required(const Setting& table, std::string_view key, std::string_view of) const;
  std::uint64_t number(const Setting& setting, std::uint64_t at_least = 0) const;
  const std::string& string(const Setting& setting) const;
  /// False if the table lacks it.
  bool flag(const Setting& table, std::string_view key) const;
};

/// Parses TOML that starts at a line of the file, or at 0 for text from the command line.
Setting parse_settings(std::string_view toml, const std::string& file, std::uint32_t first_line);

/// How many slips of one letter lie between two words, in any letter case.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// A value as TOML that cannot close a comment.
std::string setting_text(const Setting& setting);
std::string quoted_setting(std::string_view text);
std::string setting_key(std::string_view name);

}  // namespace cldelta::cases

#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cldelta::cli {

struct Flag {
  std::string name;   ///< Without dashes; "output,o" also gives it the short form -o.
  std::string value;  ///< What --help calls its value: in brackets if optional, empty for a switch.
  std::string help;
  bool repeatable = false;
};

/// One command's part of the command line. Flags are asked for by their long name; a value that
/// does not fit throws, naming the flag and the form it needs.
class Arguments {
 public:
  /// Throws on a flag that is unknown, lacks its value, or is repeated and may not be. All that
  /// follows `--` is operands.
  Arguments(const std::vector<std::string>& words, std::span<const Flag> flags);

  const std::vector<std::string>& operands() const { return operands_; }
  bool has(std::string_view flag) const { return !all(flag).empty(); }
  std::vector<std::string> all(std::string_view flag) const;
  std::optional<std::string> text(std::string_view flag) const;
  std::string required(std::string_view flag) const;
  std::optional<std::uint64_t> number(std::string_view flag, std::uint64_t least = 0,
                                      std::uint64_t most = UINT64_MAX) const;
  /// From "500ms", "30s", "1.5m", "8h", "2d" or "1h30m"; a bare number is seconds. Above zero.
  std::optional<std::chrono::milliseconds> duration(std::string_view flag) const;

 private:
  std::vector<std::string> operands_;
  std::vector<std::pair<std::string, std::string>> given_;
};

/// The flags as --help lists them.
std::string describe(std::span<const Flag> flags);

/// Nothing unless the text is all digits, and fits.
std::optional<std::uint64_t> whole_number(std::string_view text);

}  // namespace cldelta::cli

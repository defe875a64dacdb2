#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cldelta::cases {

struct HeaderComment {
  std::uint32_t line = 0;  ///< Of the word `cldelta`.
  std::string toml;        ///< From that line on.
  bool is_closed = true;
};

/// A case file, taken apart.
struct SplitCase {
  std::vector<HeaderComment> headers;
  std::string source;  ///< With blank lines in their place.
  /// The first line `[args]` or `[expect]` in a comment that is no header.
  std::optional<std::uint32_t> stray_table_line;
};

/// A header is a comment that opens with `cldelta`. Where there is none, so is a comment that has
/// a header's settings after a line that nearly does: `/*! CLDelta header`.
SplitCase split_case(std::string_view text);

}  // namespace cldelta::cases

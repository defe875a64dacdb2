#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cldelta::cases {

/// The comments of OpenCL C text, in order, each with its `/*` and `*/`, or `//`.
std::vector<std::string_view> comments_in(std::string_view text);

struct HeaderComment {
  std::uint32_t line = 0;  ///< Of the word `cldelta`.
  std::string toml;        ///< From that line on.
  bool is_closed = true;
};

/// A case file, taken apart.
struct SplitCase {
  std::vector<HeaderComment> headers;
  std::string source;  ///< With blank lines in their place.
};

SplitCase split_case(std::string_view text);

}  // namespace cldelta::cases

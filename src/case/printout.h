#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cldelta::cases {

/// Part of a line that printf prints.
struct PrintedPiece {
  enum class Kind : std::uint8_t {
    text,    ///< `text` alone.
    number,  ///< Any number from `low` to `high`, however it is spelled.
    any,     ///< Any text within the line.
  };
  Kind kind = Kind::text;
  std::string text;  ///< The nominal one.
  double low = 0;
  double high = 0;
  bool operator==(const PrintedPiece&) const = default;
};

/// Without its newline.
using PrintedLine = std::vector<PrintedPiece>;

/// All that a launch prints.
struct Printout {
  /// For each work-item that prints, its lines in their order. Those of different work-items may
  /// come in any order.
  std::vector<std::vector<PrintedLine>> work_items;
  /// Some work-item ends in the middle of a line, so that another's text may complete that line.
  bool has_open_lines = false;
  /// Why the text cannot be compared at all; empty if it can.
  std::string obstacle;
  bool operator==(const Printout&) const = default;
};

}  // namespace cldelta::cases

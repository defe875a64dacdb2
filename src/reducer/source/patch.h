#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "reducer/source/source_map.h"

namespace cldelta::reducer {

/// Puts text in the place of a part of one line of a source.
struct TextEdit {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string text;

  bool operator==(const TextEdit&) const = default;
};

/// Insertions at one offset keep their order. An edit that overlaps an earlier one is left out.
std::string with_edits(std::string_view text, std::vector<TextEdit> edits);

struct Patch {
  std::string diff;    ///< Unified, for `patch -p0` in the map's root.
  std::string source;  ///< What the case's source is once the files are patched.
};

/// A file that is included twice changes in both places. Nothing if an edited line is in no file.
std::optional<Patch> make_patch(const SourceMap& map, const std::vector<TextEdit>& edits);

}  // namespace cldelta::reducer

#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/dialect.h"

namespace cldelta::frontend {

/// A file as one #include finds it, or the source itself.
struct FoundFile {
  std::string identity;  ///< The same by whichever path it is found.
  std::string path;
  std::string_view text;        ///< Lives as long as the search.
  std::size_t next_folder = 0;  ///< Of those searched, the one where #include_next starts.
};

/// Where something is written. The default stands for the build options and the target.
struct WrittenAt {
  std::string file;  ///< A FoundFile's identity.
  std::size_t offset = 0;
  bool operator==(const WrittenAt&) const = default;
  bool operator<(const WrittenAt& other) const {
    return std::tie(offset, file) < std::tie(other.offset, other.file);
  }
};

/// What the macros of an #include made of its file's name.
struct ComputedName {
  std::string name;  ///< With its quotes or angle brackets.
  /// The macros that were expanded, each with the place of its name in the #define.
  std::map<std::string, WrittenAt> definitions;
  bool operator==(const ComputedName&) const = default;
};

/// What the preprocessor did on one target.
struct IncludeLog {
  /// A reading of a file, from its start to its end. The source's own is the first.
  struct Visit {
    std::string file;
    std::map<std::size_t, std::size_t> entered;  ///< By the offset of an #include, its visit.
  };
  std::vector<Visit> visits;
  std::map<WrittenAt, std::vector<ComputedName>> names;  ///< By the `#` of an #include.
  std::map<WrittenAt, std::set<bool>> answers;           ///< By the word __has_include.
};

/// Clang's preprocessor and its search for files, over the folders that the dialect lets it read.
class IncludeSearch {
 public:
  IncludeSearch(std::string_view source, const Dialect& dialect);
  ~IncludeSearch();

  /// Carries out the source's directives, once. Needs a large stack, and may crash or hang.
  IncludeLog preprocess();

  FoundFile source() const;
  /// `name` has its quotes or angle brackets. `is_next` is for #include_next.
  std::optional<FoundFile> find(std::string_view name, const FoundFile& includer, bool is_next);
  std::vector<std::string> paths_read() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cldelta::frontend

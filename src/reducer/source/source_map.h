#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "case/case.h"
#include "finding/user_source.h"
#include "lang/target.h"

namespace cldelta::reducer {

/// For each line of a case's source, in which includes are resolved, the line of the user's file.
class SourceMap {
 public:
  struct File {
    std::string name;                ///< Relative to `root()`.
    std::vector<std::string> lines;  ///< As they are on disk, with their ends.
  };

  struct Line {
    std::string_view text;  ///< A view of the case's source, without the line's end.
    finding::FileLine written;
    finding::FileLine named;
    /// Set if that file has just this text there, which a kernel in a string literal does not.
    std::optional<std::size_t> file;
  };

  /// Reads the case's files. The case must have its source, which must outlive this.
  SourceMap(const cases::Case& test, const lang::Target& target);

  std::string_view source() const { return source_; }
  const std::vector<Line>& lines() const { return lines_; }
  /// The line that holds this offset of the source.
  const Line& line_at(std::size_t offset) const;
  const File& file(std::size_t index) const { return files_.at(index); }
  /// The working folder if all files lie below it, and otherwise the deepest folder that they
  /// share.
  const std::filesystem::path& root() const { return root_; }

 private:
  void read_files(const cases::Case& test);
  void find_file(std::size_t begin, std::size_t end, const std::string& name);

  std::string_view source_;
  std::filesystem::path root_;
  std::vector<File> files_;
  std::vector<Line> lines_;
};

}  // namespace cldelta::reducer

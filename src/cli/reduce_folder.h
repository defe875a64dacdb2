#pragma once

#include <filesystem>
#include <optional>

#include "finding/finding.h"
#include "lang/target.h"
#include "process/output_files.h"

namespace cldelta::cli {

/// The folder of `reduce -o`. An earlier result there stays in place until this run has a smaller
/// one, or has finished; until then, this run's best case is in unfinished/.
class ReduceFolder {
 public:
  ReduceFolder(std::filesystem::path folder, const lang::Target& target,
               const process::OutputFiles& files);

  bool has_earlier_result() const { return earlier_.has_value(); }

  /// Writes the best case so far.
  void checkpoint(const finding::Finding& found);
  /// Writes the result, and returns the folder that it is in.
  std::filesystem::path conclude(const finding::Finding& found, bool is_finished);

 private:
  void replace_earlier(const finding::Finding& found);

  std::filesystem::path folder_;
  const process::OutputFiles& files_;
  std::optional<finding::Finding> earlier_;
};

}  // namespace cldelta::cli

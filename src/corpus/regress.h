#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "corpus/status.h"
#include "oracle/oracle.h"

namespace cldelta::corpus {

/// How today's verdict stands to the recorded one.
enum class Change : std::uint8_t {
  newly_failing,  ///< Or failing in another way than recorded.
  still_failing,
  fixed,
  passing,
  skipped,  ///< Unsupported, undecided or invalid.
};
inline constexpr Change all_changes[] = {Change::newly_failing, Change::still_failing,
                                         Change::fixed, Change::passing, Change::skipped};

/// "newly-failing".
std::string_view name_of(Change change);

/// One case on one device.
struct Result {
  std::string file;
  std::string name;    ///< The file, and the test where it holds several.
  std::string device;  ///< Its id, or "reference".
  Change change{};
  oracle::Verdict verdict{};
  std::string message;
  std::optional<Record> known;  ///< What it was compared with.
  std::optional<oracle::Coverage> coverage;
  Record seen;  ///< The device's own settings and CPU.
};

/// A file that could not be read or run.
struct Problem {
  std::string file;
  std::string message;
};

struct Regression {
  std::vector<Result> results;  ///< By file, then by device.
  std::vector<Problem> problems;
  std::vector<std::string> updated;  ///< The status files that changed.

  void append(const Regression& more);
  std::size_t count(Change change) const;
};

struct Settings {
  unsigned jobs = 1;
  bool update = false;  ///< Record each verdict that is a pass or a device's failure.
  bool alone = false;   ///< Share no build.
};

/// Runs case files on the devices, or with none on the reference. Cases share builds, but a change
/// counts only once the case has shown it alone. `on_part` gets the results a few files at a time,
/// in order, on the calling thread. `outputs` learns of every file that is read.
Regression regress(oracle::Oracle& oracle, std::span<const device::Device> devices,
                   const std::vector<std::string>& files, const Settings& settings,
                   process::OutputFiles& outputs,
                   const std::function<void(const Regression&)>& on_part = {});

}  // namespace cldelta::corpus

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "finding/rank.h"
#include "finding/same_bug.h"
#include "oracle/signature.h"
#include "oracle/verdict.h"
#include "process/output_files.h"

namespace cldelta::corpus {

/// What one driver was last seen to do with a case.
struct Record {
  std::string driver;  ///< The kind: see device::Device::family.
  std::string version;
  std::string device;
  std::string settings;  ///< Its environment and extra build options.
  std::string cpu;       ///< Of a CPU device.
  unsigned test = 0;     ///< Which of the file's cases, for a file that holds several.
  oracle::Verdict verdict{};
  oracle::Signature signature;
  /// The failure that this very driver had before it passed.
  std::optional<oracle::Verdict> earlier_failure;

  bool operator==(const Record&) const = default;
};

/// A record that names the device, with no verdict yet.
Record record_for(const finding::DeviceFacts& device, unsigned test = 0);
Record record_of(const finding::Finding& finding);

/// What is known of a case's bug in one kind of driver. By this its other forms are recognized.
struct Study {
  finding::Evidence evidence;
  std::string version;  ///< Of the driver.
  std::string title;
  finding::Rank rank{};
  std::vector<finding::Trigger> triggers;
  std::optional<finding::Cause> cause;  ///< Without IR.
  /// The case was kept for this failure. On other drivers, it may meet a bug that is not its own.
  bool is_original = true;

  bool operator==(const Study& other) const;
};

/// The finding must blame a device.
Study study_of(const finding::Finding& finding);

/// What a corpus knows about one case file. It stands beside it, as NAME.status.json.
struct Status {
  std::string title;
  std::vector<std::string> fingerprints;  ///< Of the findings that it stands for.
  bool needs_own_build = false;  ///< Its failure has been seen to vanish in a shared build.
  std::vector<Record> records;
  std::vector<std::string> allow;  ///< The values of --allow without which it is invalid.
  std::vector<Study> studies;      ///< At most one for each kind of driver.

  bool operator==(const Status&) const = default;
};

std::filesystem::path status_path(const std::filesystem::path& case_file);

/// Empty where the case has no such file. Throws on one that is damaged or of a later version.
Status read_status(const std::filesystem::path& case_file);
/// From the text of such a file, which messages call `name`.
Status parse_status(const std::string& text, const std::string& name);
void write_status(const std::filesystem::path& case_file, const Status& status,
                  const process::OutputFiles& files);

/// The record that says what to expect of a device: of the same kind of driver, in the same version
/// or else the latest earlier one, or else the first later one; among those, the most alike. Null
/// if that kind of driver has none.
const Record* nearest_record(const Status& status, const Record& device);

/// What a recorded failure is known to depend on, since the same version passes with another:
/// "settings", "cpu", both or neither.
std::vector<std::string> dependencies_of(const Status& status, const Record& record);

/// Adds a record, in place of any for the same device. False if that changes nothing.
bool enter(Status& status, Record record);

/// Adds a study, unless its kind of driver has one of a later version.
void enter(Status& status, Study study);

/// That of the family, or else of one that shares its compiler. Null if there is none.
const Study* study_for(const Status& status, const std::string& family);

}  // namespace cldelta::corpus

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "oracle/result.h"
#include "report/documents.h"

namespace cldelta::report {

/// "64 of 64 outputs judged, largest error 2 ulp"; "nothing judged: ...". Without a coverage, the
/// case was only built.
std::string describe(const std::optional<oracle::Coverage>& coverage);

/// Adds "outputs", "judged", "largest_ulp_error", "printed_lines" and "judged_lines" to an object.
void add_coverage(Json& object, const std::optional<oracle::Coverage>& coverage);

/// Cases one after another, for a terminal. Unless it is verbose, what was assumed takes one line,
/// and a failure that an earlier case had is only referred to.
class Listing {
 public:
  explicit Listing(bool is_verbose = false) : is_verbose_(is_verbose) {}

  /// The verdicts come first, the gravest on top, with their details indented below.
  /// `assumptions` are the flags whose values were guessed.
  std::string add(const std::string& name, const oracle::CaseResult& result,
                  const std::vector<std::string>& assumptions = {});

  /// The failures that several cases had, and the count of each verdict; empty for a single case.
  std::string summary() const;

 private:
  struct Entry;
  struct Group {
    std::string heading;
    std::string first_case;
    std::size_t cases = 0;
  };

  static std::vector<Entry> entries_of(const oracle::CaseResult& result);
  std::string text_of(const std::string& name, const Entry& entry);

  bool is_verbose_;
  std::map<std::string, std::size_t> group_by_identity_;
  std::vector<Group> groups_;
  std::map<oracle::Verdict, std::size_t> tally_;
};

/// One case alone.
std::string describe(const std::string& name, const oracle::CaseResult& result);

/// The result's notes, with one for the macros that were taken as undefined.
std::vector<std::string> all_notes(const oracle::CaseResult& result);

/// One entry of `check --json`'s "cases".
Json to_json(const std::string& file, const oracle::CaseResult& result);

}  // namespace cldelta::report

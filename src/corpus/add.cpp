#include "corpus/add.h"

#include <fmt/core.h>
#include <algorithm>
#include <cctype>
#include <filesystem>
#include <stdexcept>

#include "case/limits.h"
#include "case/load.h"
#include "case/side_files.h"
#include "case/write.h"
#include "corpus/status.h"
#include "finding/title.h"
#include "interop/load.h"
#include "oracle/examine.h"
#include "report/finding_folder.h"

namespace cldelta::corpus {
namespace {

namespace fs = std::filesystem;

/// A case on its way into a corpus.
struct Candidate {
  std::string source;
  std::string stem;
  std::string text;
  Status status;
};

std::string file_stem_from(std::string_view words) {
  constexpr std::size_t longest = 56;
  std::string stem;
  for (const unsigned char c : words) {
    if (c < 128 && (std::isalnum(c) || c == '_'))
      stem += static_cast<char>(std::tolower(c));
    else if (!stem.empty() && stem.back() != '-')
      stem += '-';
  }
  stem.resize(std::min(stem.size(), longest));
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "case" : stem;
}

void add_allowance(Status& status, std::string_view word) {
  if (std::ranges::count(status.allow, word) == 0) status.allow.emplace_back(word);
}

Candidate candidate_from_finding(const fs::path& folder, const finding::Finding& found) {
  if (!blames_device(found.verdict))
    throw std::runtime_error(
        fmt::format("{} is {}, and a corpus keeps only findings that blame a device",
                    folder.string(), name_of(found.verdict)));
  const Record record = record_of(found);
  Status status{.title = title_of(found), .fingerprints = {found.fingerprint}, .records = {record}};
  // One that is unreduced, or from the first release, is studied when it is needed.
  if (found.cause) status.studies = {study_of(found)};
  // Else the case would count as fixed, or as newly failing, under these settings.
  if (!settings_that_pass(found).empty())
    for (const finding::Witness& witness : found.witnesses) {
      if (!witness.same_device || (witness.verdict != found.verdict && !is_right(witness.verdict)))
        continue;
      Record other = record_for(*witness.same_device);
      other.verdict = witness.verdict;
      if (other.settings != record.settings) enter(status, other);
    }
  for (std::size_t at = 1; at < found.check_flags.size(); ++at)
    if (found.check_flags[at - 1] == "--allow") add_allowance(status, found.check_flags[at]);
  std::string words = fmt::format("{} {}", found.device.family, name_of(found.verdict));
  for (const std::string& trait : found.traits) words += ' ' + trait;
  return {folder.string(), file_stem_from(words), found.case_text, std::move(status)};
}

Candidate candidate_from_finding(const fs::path& folder) {
  finding::Finding found = report::read_finding(folder);
  // The first release wrote some that are too large to be read as a case.
  if (fs::file_size(folder / "reduced.cl") <= cases::max_file_bytes)
    found.case_text = cases::whole_text_of(folder / "reduced.cl");
  return candidate_from_finding(folder, found);
}

Candidate candidate_from_case(const fs::path& file, const interop::Loaded& loaded,
                              const reference::Settings& allowing) {
  const oracle::Examined examined = oracle::examine(loaded.test, allowing);
  const auto refuse = [&](const std::string& reason) {
    return std::runtime_error(fmt::format("{} has no right answer to keep: {}; see `cldelta check`",
                                          loaded.test.name, reason));
  };
  if (examined.run.fault) throw refuse(loaded.guessed_fault.value_or(examined.run.fault->message));
  if (examined.contradiction) throw refuse(*examined.contradiction);
  cases::Case test = examined.test;
  if (examined.run.status == reference::Status::ran && !examined.has_open_macros)
    oracle::set_expect(test, examined.run);
  else if (examined.run.status != reference::Status::ran && test.expectations.empty() &&
           !test.expected_printout)
    throw refuse("the reference cannot run it, and it has no [expect]");
  Status status;
  for (const reference::Fault& fault : examined.run.overlooked)
    add_allowance(status, fault.is_harmless ? "harmless" : name_of(fault.kind));
  return {loaded.test.name, file_stem_from(file.stem().string()), cases::case_text(test), status};
}

void gather_candidates(const fs::path& source, const StoreReader& read_store,
                       const reference::Settings& allowing, std::vector<Candidate>& candidates) {
  if (!fs::is_directory(source)) {
    // A finding's case stands for the finding, which also knows the driver.
    const fs::path folder = fs::absolute(source).parent_path();
    if (source.filename() == "reduced.cl" && fs::exists(folder / "finding.json"))
      return candidates.push_back(candidate_from_finding(folder));
    for (const interop::Loaded& loaded : interop::load_cases(source.string()))
      candidates.push_back(candidate_from_case(source, loaded, allowing));
    return;
  }
  if (fs::exists(source / "finding.json"))
    return candidates.push_back(candidate_from_finding(source));
  const fs::path findings = source / "findings";
  const StoredFindings stored = read_store ? read_store(source) : std::nullopt;
  const bool is_campaign = stored || fs::is_directory(findings);
  std::map<fs::path, Candidate> found;
  if (const fs::path listed = is_campaign ? findings : source; fs::exists(listed))
    for (const fs::path& folder : fs::directory_iterator(listed)) {
      const std::string id = folder.filename();
      if (!id.starts_with('.') && fs::exists(folder / "finding.json") &&
          (report::holds_finding(folder) || !stored || !stored->contains(id)))
        found[folder] = candidate_from_finding(folder);
    }
  if (stored)
    for (const auto& [id, finding] : *stored)
      if (!found.contains(findings / id))
        found[findings / id] = candidate_from_finding(findings / id, finding);
  if (found.empty() && !is_campaign)
    throw std::runtime_error(
        fmt::format("{} holds no finding; name a folder that `cldelta reduce` or `cldelta fuzz` "
                    "wrote, or a case",
                    source.string()));
  for (auto& [folder, candidate] : found) candidates.push_back(std::move(candidate));
}

class CorpusFolder {
 public:
  explicit CorpusFolder(fs::path folder) : folder_(std::move(folder)) {
    if (fs::exists(folder_) && !fs::is_directory(folder_))
      throw std::runtime_error(
          fmt::format("{} is a file, and a corpus is a folder", folder_.string()));
    fs::create_directories(folder_);
    for (const std::string& file : interop::case_files(folder_.string()))
      entries_.push_back({file, text_to_compare(file), read_status(file)});
  }

  Addition add(const Candidate& candidate, bool keep_similar) {
    for (Entry& entry : entries_)
      if (entry.text == candidate.text)
        return {merge(entry, candidate), candidate.source, entry.file};
    for (const Entry& entry : entries_)
      if (!keep_similar && is_same_bug(entry.status, candidate.status))
        return {Addition::Effect::duplicate, candidate.source, entry.file};
    const std::string file = unused_path(candidate.stem).string();
    // The case comes last, so that an interruption leaves no known failure without its status.
    if (candidate.status != Status{}) write_status(file, candidate.status, files_);
    cases::save_case_text(candidate.text, file, files_);
    entries_.push_back({file, candidate.text, candidate.status});
    return {Addition::Effect::added, candidate.source, file};
  }

 private:
  struct Entry {
    std::string file;
    std::string text;
    Status status;
  };

  /// A case that cannot be read is like no other, and `regress` says what is wrong with it.
  static std::string text_to_compare(const std::string& file) try {
    return cases::whole_text_of(file);
  } catch (const std::runtime_error&) {
    return "";
  }

  static bool has_fingerprint(const Status& status, const std::string& fingerprint) {
    return std::count(status.fingerprints.begin(), status.fingerprints.end(), fingerprint) > 0;
  }

  /// Without a study on both sides, only fingerprints can tell.
  static bool is_same_bug(const Status& kept, const Status& added) {
    for (const Study& study : added.studies)
      if (const Study* other = study_for(kept, study.evidence.family))
        return same_bug(study.evidence, other->evidence).has_value();
    return std::ranges::any_of(added.fingerprints, [&](const std::string& fingerprint) {
      return has_fingerprint(kept, fingerprint);
    });
  }

  Addition::Effect merge(Entry& entry, const Candidate& candidate) const {
    Status merged = entry.status;
    if (merged.title.empty()) merged.title = candidate.status.title;
    for (const std::string& fingerprint : candidate.status.fingerprints)
      if (!has_fingerprint(merged, fingerprint)) merged.fingerprints.push_back(fingerprint);
    for (const std::string& word : candidate.status.allow) add_allowance(merged, word);
    for (const Record& record : candidate.status.records) {
      // An old finding must not undo the record of its fix.
      const Record* const known = nearest_record(merged, record);
      if (!known || known->version != record.version || !known->earlier_failure)
        enter(merged, record);
    }
    for (const Study& study : candidate.status.studies)
      if (const Study* own = study_for(merged, study.evidence.family);
          !own || own->evidence.family != study.evidence.family)
        enter(merged, study);
    if (merged == entry.status) return Addition::Effect::duplicate;
    write_status(entry.file, merged, files_);
    entry.status = std::move(merged);
    return Addition::Effect::merged;
  }

  fs::path unused_path(const std::string& stem) const {
    fs::path path = folder_ / (stem + ".cl");
    for (unsigned number = 2; process::is_taken(path) || process::is_taken(status_path(path));
         ++number)
      path = folder_ / fmt::format("{}-{}.cl", stem, number);
    return path;
  }

  fs::path folder_;
  const process::OutputFiles files_;
  std::vector<Entry> entries_;
};

}  // namespace

std::string_view name_of(Addition::Effect effect) {
  constexpr std::string_view names[] = {"added", "merged", "duplicate"};
  return names[static_cast<unsigned>(effect)];
}

std::vector<Addition> add_to_corpus(const std::vector<std::string>& sources,
                                    const std::string& folder, bool keep_similar,
                                    const StoreReader& read_store,
                                    const reference::Settings& allowing) {
  std::vector<Candidate> candidates;
  for (const std::string& source : sources)
    gather_candidates(source, read_store, allowing, candidates);
  CorpusFolder corpus(folder);
  std::vector<Addition> additions;
  for (const Candidate& candidate : candidates)
    additions.push_back(corpus.add(candidate, keep_similar));
  return additions;
}

}  // namespace cldelta::corpus

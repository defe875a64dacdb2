#include "cli/known.h"

#include <fmt/ranges.h>

#include <filesystem>
#include <stdexcept>

#include "campaign/lookalikes.h"
#include "campaign/store.h"
#include "finding/fingerprint.h"
#include "report/finding_folder.h"

namespace cldelta::cli {
namespace {

std::vector<corpus::KnownCase> cases_in_campaign(const std::string& folder) {
  std::vector<corpus::KnownCase> cases;
  history::Campaign stored = campaign::read_campaign(folder);
  for (auto& [id, entry] : stored.entries) {
    // Only its signature can tell that an unreduced failure has come again.
    const bool is_recognizable =
        entry.is_reduced ||
        (entry.is_finding && finding::is_telling(entry.finding.verdict, entry.finding.signature));
    if (!is_recognizable || !blames_device(entry.finding.verdict)) continue;
    entry.finding.features = campaign::evidence_of(entry).features;
    cases.emplace_back(corpus::known_case_of(id, entry.finding)).is_reduced = entry.is_reduced;
  }
  return cases;
}

std::vector<corpus::KnownCase> cases_in(const std::string& path) {
  if (campaign::holds_campaign(path)) return cases_in_campaign(path);
  if (!report::holds_finding(path)) return corpus::cases_in_corpus(path);
  const finding::Finding found = report::read_finding(path);
  if (!blames_device(found.verdict))
    throw std::runtime_error(
        fmt::format("{} is {}, and so no bug of a device", path, name_of(found.verdict)));
  return {corpus::known_case_of(std::filesystem::canonical(path).filename(), found)};
}

}  // namespace

Flag known_flag() {
  return {"known", "PATH",
          "name the bugs of this corpus or campaign, beside cldelta's own; 'none' leaves those out",
          true};
}

corpus::KnownCases::Sources known_sources(const Arguments& arguments) {
  corpus::KnownCases::Sources sources{.has_shipped = true};
  for (const std::string& path : arguments.all("known"))
    if (path == "none")
      sources.has_shipped = false;
    else
      std::ranges::move(cases_in(path), std::back_inserter(sources.given));
  return sources;
}

std::optional<finding::Rank> class_given(const Arguments& arguments, std::string_view flag) {
  const std::string name = arguments.text(flag).value_or("");
  const std::optional<finding::Rank> rank = finding::parse_rank(name);
  if (rank || name.empty()) return rank;
  std::vector<std::string_view> names;
  for (const finding::Rank each : finding::all_ranks()) names.push_back(name_of(each));
  throw std::runtime_error(
      fmt::format("--{} takes one of {}, not '{}'", flag, fmt::join(names, ", "), name));
}

}  // namespace cldelta::cli

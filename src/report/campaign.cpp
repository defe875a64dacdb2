#include "report/campaign.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "finding/rank.h"
#include "finding/title.h"
#include "report/cause.h"
#include "report/kernel_faults.h"

namespace cldelta::report {
namespace {

std::string findings_path(const std::string& folder, const std::string& id = "") {
  return std::filesystem::path(folder) / "findings" / id;
}

}  // namespace

std::string duration_text(double seconds) {
  const auto whole = static_cast<std::uint64_t>(std::lround(std::max(seconds, 0.0)));
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  return fmt::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
}

std::vector<std::string> cut_short_notices(const history::Shard& total) {
  std::vector<std::string> notices;
  for (const auto& [id, tally] : total.devices)
    if (tally.left_alone)
      notices.push_back(fmt::format(
          "cut short: {} got no more work after a hang; resume with --keep-hung-gpu to go on", id));
  return notices;
}

std::string_view class_of(const finding::Finding& finding) {
  const std::optional<finding::Rank> rank = rank_of(finding);
  return rank ? name_of(*rank) : name_of(finding.verdict);
}

std::string_view state_of(const history::Entry& entry) {
  return entry.finding.seen_once ? "seen once" : entry.is_reduced ? "" : "unreduced";
}

std::string describe(const history::Campaign& campaign, const std::string& folder) {
  const history::Shard total = total_of(campaign);
  const std::vector<const history::Entry*> findings = ranked_findings_of(campaign);
  std::vector<std::string> lines = {fmt::format("{}: {} in {}",
                                                total.kept_source ? "inputs" : "tests", total.tests,
                                                duration_text(total.seconds))};
  for (const auto& [id, tally] : total.devices) {
    std::vector<std::string> parts;
    for (const auto& [verdict, count] : tally.verdicts)
      parts.push_back(fmt::format("{} {}", count, verdict));
    lines.push_back(fmt::format("  {}{}: {}{}", id, tally.device.simulated ? " (simulated)" : "",
                                parts.empty() ? "none" : boost::join(parts, ", "),
                                tally.left_alone ? "; left alone after a hang" : ""));
  }
  if (total.kept_source) lines.push_back(describe_kernel_faults(campaign, folder));
  lines.push_back(fmt::format("findings: {}{}", findings.size(),
                              findings.empty() ? "" : ", in " + findings_path(folder)));
  for (const history::Entry* entry : findings) {
    const finding::Finding& finding = entry->finding;
    lines.push_back(fmt::format("  {}  ({} tokens{}{}, hits: {})\n    {}: {}", entry->id,
                                finding.tokens_after, entry->is_reduced ? "" : ", ",
                                state_of(*entry), hits_of(*entry), class_of(finding),
                                title_of(finding)));
    if (finding.known_as) lines.push_back("    " + describe(*finding.known_as));
  }
  if (const std::size_t waiting = campaign.entries.size() - findings.size())
    lines.push_back(fmt::format(
        "failures that may be known bugs, and are reduced when the campaign goes on: {}", waiting));
  std::ranges::move(cut_short_notices(total), std::back_inserter(lines));
  lines.push_back("report: " + (std::filesystem::path(folder) / "report.html").string());
  return boost::join(lines, "\n");
}

Json to_json(const history::Campaign& campaign, const std::string& folder) {
  const history::Shard total = total_of(campaign);
  Json::array_t findings, devices;
  for (const history::Entry* entry : findings_of(campaign)) {
    const finding::Finding& finding = entry->finding;
    findings.emplace_back(Json{{"id", entry->id},
                               {"verdict", name_of(finding.verdict)},
                               {"device", finding.device.id},
                               {"hits", hits_of(*entry)},
                               {"dir", findings_path(folder, entry->id)},
                               {"title", title_of(finding)},
                               {"class", class_of(finding)},
                               {"known", finding.known_as ? Json(finding.known_as->name) : Json()},
                               {"cause", bisection_json(finding)},
                               {"fingerprint", finding.fingerprint},
                               {"reduced", entry->is_reduced},
                               {"seen_once", finding.seen_once},
                               {"tokens", finding.tokens_after},
                               {"found_after_seconds", entry->found_at},
                               {"hits_by_device", hits_by_device(*entry)}});
  }
  for (const auto& [id, tally] : total.devices)
    devices.emplace_back(Json{{"id", id},
                              {"driver", tally.device.driver_version},
                              {"simulated", tally.device.simulated},
                              {"tests", tally.tests},
                              {"verdicts", tally.verdicts},
                              {"known", tally.known},
                              {"unconfirmed", tally.unconfirmed},
                              {"unexamined", tally.unexamined},
                              {"left_alone", tally.left_alone}});
  Json json{{"tests", total.tests},
            {"seconds", total.seconds},
            {"cut_short", !cut_short_notices(total).empty()},
            {"findings", findings},
            {"waiting", campaign.entries.size() - findings.size()},
            {"devices", devices},
            {"job_seconds", total.time},
            {"seconds_on_known", total.seconds_on_known},
            {"driver_cpu_seconds", total.driver_cpu_seconds},
            {"own_cpu_seconds", total.own_cpu_seconds},
            {"events", total.events}};
  if (total.kept_source) {
    json["tests"] = total.kept_source->kernels.size();
    json["inputs"] = total.tests;
    json["kernel_faults"] = kernel_faults_json(campaign, folder);
  }
  return json;
}

}  // namespace cldelta::report

#include "report/finding_folder.h"

#include <fmt/core.h>

#include <stdexcept>

#include "process/files.h"
#include "report/markdown.h"

namespace cldelta::report {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t finding_format = 1;

oracle::Verdict verdict_in(const Json& json) {
  if (const auto verdict = oracle::parse_verdict(json["verdict"].text())) return *verdict;
  throw std::runtime_error(fmt::format("'{}' is not a verdict", json["verdict"].text()));
}

void write_finding_files(const fs::path& folder, const finding::Finding& finding) {
  process::write_file(folder / "reduced.cl", finding.case_text);
  if (finding.reproducer.empty())
    fs::remove(folder / "repro.c");
  else
    process::write_file(folder / "repro.c", finding.reproducer);
  process::write_file(folder / "report.md", markdown_report(finding));
  finding::Finding rest = finding;
  rest.case_text.clear();
  rest.reproducer.clear();
  process::write_file(folder / "finding.json", to_json(rest).dump() + "\n");
}

}  // namespace

Json to_json(const finding::Finding& finding) {
  Json::Array mismatches, triggers, witnesses;
  for (const finding::Mismatch& m : finding.mismatches)
    mismatches.emplace_back(
        Json::Object{{"cell", m.cell}, {"expected", m.expected}, {"actual", m.actual}});
  for (const finding::Trigger& t : finding.triggers)
    triggers.emplace_back(Json::Object{{"description", t.description},
                                       {"workaround", t.is_workaround},
                                       {"kind", t.kind},
                                       {"subject", t.subject},
                                       {"cures_original", t.cures_original}});
  for (const finding::Witness& w : finding.witnesses)
    witnesses.emplace_back(
        Json::Object{{"id", w.device}, {"name", w.name}, {"verdict", name_of(w.verdict)}});
  Json::Object object = {{"format", finding_format},
                         {"fingerprint", finding.fingerprint},
                         {"title", title_of(finding)},
                         {"verdict", name_of(finding.verdict)},
                         {"signature", finding.signature},
                         {"message", finding.message},
                         {"device", to_json(finding.device)},
                         {"options", finding.options},
                         {"mismatches", mismatches},
                         {"log", finding.log},
                         {"traits", finding.traits},
                         {"validity_checked", finding.validity_checked},
                         {"failures", finding.failures},
                         {"runs", finding.runs},
                         {"triggers", triggers},
                         {"other_devices", witnesses},
                         {"origin", finding.origin},
                         {"notes", finding.notes},
                         {"tokens_before", finding.tokens_before},
                         {"tokens_after", finding.tokens_after}};
  if (!finding.other_forms.empty()) object.emplace_back("other_forms", finding.other_forms);
  if (!finding.other_fingerprints.empty())
    object.emplace_back("other_fingerprints", finding.other_fingerprints);
  if (!finding.case_text.empty()) object.emplace_back("case", finding.case_text);
  if (!finding.reproducer.empty()) object.emplace_back("reproducer", finding.reproducer);
  return object;
}

Json to_json(const finding::DeviceFacts& device) {
  return Json::Object{{"id", device.id},
                      {"family", device.family},
                      {"selector", device.selector},
                      {"name", device.name},
                      {"platform", device.platform},
                      {"driver", device.driver_version},
                      {"platform_version", device.platform_version},
                      {"operating_system", device.operating_system},
                      {"environment", device.environment},
                      {"options", device.options},
                      {"simulated", device.simulated}};
}

finding::DeviceFacts device_from_json(const Json& json) {
  return {json["id"].text(),
          json["family"].text(),
          json["selector"].text(),
          json["name"].text(),
          json["platform"].text(),
          json["driver"].text(),
          json["platform_version"].text(),
          json["operating_system"].text(),
          json["environment"].texts(),
          json["options"].text(),
          json["simulated"].boolean()};
}

finding::Finding finding_from_json(const Json& json) {
  if (json["format"].count() != finding_format)
    throw std::runtime_error(
        fmt::format("it has format {}, and this cldelta reads format {}; use a newer cldelta",
                    json["format"].count(), finding_format));
  finding::Finding finding{.verdict = verdict_in(json),
                           .signature = json["signature"].text(),
                           .message = json["message"].text(),
                           .log = json["log"].text(),
                           .device = device_from_json(json["device"]),
                           .case_text = json["case"].text(),
                           .reproducer = json["reproducer"].text(),
                           .options = json["options"].text(),
                           .traits = json["traits"].texts(),
                           .fingerprint = json["fingerprint"].text(),
                           .validity_checked = json["validity_checked"].boolean(),
                           .failures = static_cast<unsigned>(json["failures"].count()),
                           .runs = static_cast<unsigned>(json["runs"].count()),
                           .origin = json["origin"].text(),
                           .notes = json["notes"].texts(),
                           .tokens_before = json["tokens_before"].count(),
                           .tokens_after = json["tokens_after"].count(),
                           .other_forms = json["other_forms"].texts(),
                           .other_fingerprints = json["other_fingerprints"].texts()};
  // Fingerprints name folders.
  if (finding.fingerprint.empty() ||
      finding.fingerprint.find_first_not_of("0123456789abcdef") != std::string::npos)
    throw std::runtime_error(fmt::format("'{}' is not a fingerprint", finding.fingerprint));
  for (const Json& m : json["mismatches"].array())
    finding.mismatches.push_back({m["cell"].text(), m["expected"].text(), m["actual"].text()});
  for (const Json& t : json["triggers"].array())
    finding.triggers.push_back({t["kind"].text(), t["subject"].text(), t["description"].text(),
                                t["cures_original"].boolean(), t["workaround"].boolean()});
  for (const Json& w : json["other_devices"].array())
    finding.witnesses.push_back({w["id"].text(), w["name"].text(), verdict_in(w)});
  return finding;
}

void write_finding(const fs::path& folder, const finding::Finding& finding) {
  if (fs::is_directory(folder)) return write_finding_files(folder, finding);
  const fs::path whole = (fs::absolute(folder) / "").lexically_normal().parent_path();
  const fs::path partial = whole.parent_path() / ("." + whole.filename().string() + ".partial");
  fs::create_directories(partial);
  write_finding_files(partial, finding);
  fs::rename(partial, whole);
}

void remove_finding(const fs::path& folder) {
  for (const char* file : {"finding.json", "reduced.cl", "repro.c", "report.md"})
    fs::remove(folder / file);
  if (fs::exists(folder) && fs::is_empty(folder)) fs::remove(folder);
}

finding::Finding read_finding(const fs::path& folder) {
  const std::string text = process::read_file(folder / "finding.json");
  finding::Finding finding;
  try {
    finding = finding_from_json(Json::parse(text));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}: {}", (folder / "finding.json").string(), error.what()));
  }
  finding.case_text = process::read_file(folder / "reduced.cl");
  if (fs::exists(folder / "repro.c")) finding.reproducer = process::read_file(folder / "repro.c");
  return finding;
}

}  // namespace cldelta::report

#include "corpus/status.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <tuple>

#include "finding/title.h"
#include "process/files.h"
#include "reference/fault.h"
#include "report/cause.h"
#include "report/documents.h"
#include "report/finding_folder.h"

namespace cldelta::corpus {
namespace {

using report::count_at;
using report::flag_at;
using report::Json;
using report::list_at;
using report::text_at;
using report::texts_at;

constexpr std::uint64_t status_version = 1;

Record record_from(const Json& json) {
  Record record{.driver = text_at(json, "driver"),
                .version = text_at(json, "version"),
                .device = text_at(json, "device"),
                .settings = text_at(json, "settings"),
                .cpu = text_at(json, "cpu"),
                .test = static_cast<unsigned>(count_at(json, "test")),
                .verdict = report::verdict_at(json, "verdict"),
                .signature = oracle::Signature(text_at(json, "signature"))};
  if (record.driver.empty()) throw std::runtime_error("a record lacks its \"driver\"");
  if (!text_at(json, "earlier_failure").empty())
    record.earlier_failure = report::verdict_at(json, "earlier_failure");
  return record;
}

Json record_json(const Status& status, const Record& record) {
  Json json{{"driver", record.driver}, {"version", record.version}, {"device", record.device}};
  if (!record.settings.empty()) json["settings"] = record.settings;
  if (!record.cpu.empty()) json["cpu"] = record.cpu;
  if (record.test != 0) json["test"] = record.test;
  json["verdict"] = name_of(record.verdict);
  if (!record.signature.empty()) json["signature"] = record.signature.text();
  if (record.earlier_failure) json["earlier_failure"] = name_of(*record.earlier_failure);
  if (const auto causes = dependencies_of(status, record); !causes.empty())
    json["depends_on"] = causes;
  return json;
}

Study study_from(const Json& json) {
  const std::vector<std::string> passing = texts_at(json, "passes_on");
  const std::optional<finding::Rank> rank = finding::parse_rank(text_at(json, "class"));
  if (!rank) throw std::runtime_error(fmt::format("{:?} is no class", text_at(json, "class")));
  Study study{.evidence = {.family = text_at(json, "driver"),
                           .verdict = report::verdict_at(json, "verdict"),
                           .signature = oracle::Signature(text_at(json, "signature")),
                           .features = generator::features_from_texts(texts_at(json, "features")),
                           .passing_families = {passing.begin(), passing.end()},
                           .mixes_up_true = flag_at(json, "mixes_up_true")},
              .version = text_at(json, "version"),
              .title = text_at(json, "title"),
              .rank = *rank,
              .triggers = report::triggers_from_json(list_at(json, "triggers")),
              .is_original = flag_at(json, "original")};
  if (const Json& cause = report::object_at(json, "cause"); !cause.empty())
    study.cause = report::cause_from_json(cause);
  add_cures(study.evidence, study.triggers, study.cause);
  return study;
}

Json study_json(const Study& study) {
  const finding::Evidence& evidence = study.evidence;
  Json json{{"driver", evidence.family},
            {"version", study.version},
            {"title", study.title},
            {"class", name_of(study.rank)},
            {"verdict", name_of(evidence.verdict)}};
  if (study.is_original) json["original"] = true;
  if (!evidence.signature.empty()) json["signature"] = evidence.signature.text();
  json["features"] = report::features_json(evidence.features);
  if (!evidence.passing_families.empty()) json["passes_on"] = evidence.passing_families;
  if (evidence.mixes_up_true) json["mixes_up_true"] = true;
  json["triggers"] = report::to_json(study.triggers);
  if (study.cause) json["cause"] = report::to_json(*study.cause);
  return json;
}

auto identity_of(const Record& record) {
  return std::tie(record.test, record.driver, record.version, record.device, record.settings);
}

/// The first release recorded no CPU.
bool is_of_same_cpu(const Record& a, const Record& b) {
  return a.cpu == b.cpu || a.cpu.empty() || b.cpu.empty();
}

int compare_versions(const Record& a, const Record& b) {
  return strverscmp(a.version.c_str(), b.version.c_str());
}

bool is_nearer(const Record& a, const Record& b, const Record& device) {
  const bool a_is_later = compare_versions(a, device) > 0;
  const bool b_is_later = compare_versions(b, device) > 0;
  if (a_is_later != b_is_later) return b_is_later;
  if (const int order = compare_versions(a, b); order != 0) return (order < 0) == a_is_later;
  const auto likeness = [&](const Record& record) {
    return std::tuple{record.settings == device.settings, record.device == device.device,
                      record.cpu == device.cpu};
  };
  return likeness(a) > likeness(b);
}

/// Another program's JSON may have a "version" of 1 too, and then reads as an empty status.
bool is_status_file(std::string_view beginning) {
  return std::ranges::any_of(std::array{"records", "fingerprints", "needs_own_build"},
                             [&](const char* key) {
                               return beginning.find(fmt::format("\"{}\"", key)) != beginning.npos;
                             });
}

}  // namespace

Record record_for(const finding::DeviceFacts& device, unsigned test) {
  return {.driver = device.family,
          .version = device.driver_version,
          .device = device.name,
          .settings = settings_of(device),
          .cpu = device.cpu,
          .test = test};
}

Record record_of(const finding::Finding& finding) {
  Record record = record_for(finding.device);
  record.verdict = finding.verdict;
  record.signature = finding.signature;
  return record;
}

bool Study::operator==(const Study& other) const { return study_json(*this) == study_json(other); }

Study study_of(const finding::Finding& finding) {
  Study study{evidence_of(finding), finding.device.driver_version,
              title_of(finding),    rank_of(finding).value(),
              finding.triggers,     finding.cause};
  if (study.cause && study.cause->pass)
    study.cause->pass->ir_before = study.cause->pass->ir_after = "";
  return study;
}

std::filesystem::path status_path(const std::filesystem::path& case_file) {
  std::filesystem::path path = case_file;
  // NAME.cl and NAME.sim may stand side by side.
  if (path.extension() == ".cl") path.replace_extension();
  return path += ".status.json";
}

Status read_status(const std::filesystem::path& case_file) {
  const std::filesystem::path path = status_path(case_file);
  return std::filesystem::exists(path) ? parse_status(process::read_file(path), path) : Status();
}

Status parse_status(const std::string& text, const std::string& name) {
  std::uint64_t version = 0;
  try {
    const Json json = report::parse_document(text);
    version = count_at(json, "version");
    if (version != status_version) throw std::runtime_error("its \"version\" is not 1");
    Status status{.title = text_at(json, "title"),
                  .fingerprints = texts_at(json, "fingerprints"),
                  .needs_own_build = flag_at(json, "needs_own_build"),
                  .allow = texts_at(json, "allow")};
    for (const std::string& word : status.allow)
      if (word != "harmless" && !reference::parse_fault_kind(word))
        throw std::runtime_error(
            fmt::format("\"allow\" has {:?}, which is no kind of fault", word));
    for (const Json& record : list_at(json, "records"))
      status.records.push_back(record_from(record));
    for (const Json& study : list_at(json, "studies")) status.studies.push_back(study_from(study));
    return status;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format(
        "{}: {}; {}", name, error.what(),
        version > status_version ? "a later cldelta wrote it"
                                 : "mend it, or delete it and run `cldelta regress --update`"));
  }
}

void write_status(const std::filesystem::path& case_file, const Status& status,
                  const process::OutputFiles& files) {
  Json json{{"version", status_version}};
  if (!status.title.empty()) json["title"] = status.title;
  if (!status.fingerprints.empty()) json["fingerprints"] = status.fingerprints;
  if (status.needs_own_build) json["needs_own_build"] = true;
  if (!status.allow.empty()) json["allow"] = status.allow;
  Json::array_t records;
  for (const Record& record : status.records) records.push_back(record_json(status, record));
  json["records"] = std::move(records);
  for (const Study& study : status.studies) json["studies"].push_back(study_json(study));
  files.write(status_path(case_file), report::document_text(json) + '\n', is_status_file);
}

const Record* nearest_record(const Status& status, const Record& device) {
  const Record* nearest = nullptr;
  for (const Record& record : status.records)
    if (record.driver == device.driver && record.test == device.test &&
        (!nearest || is_nearer(record, *nearest, device)))
      nearest = &record;
  return nearest;
}

std::vector<std::string> dependencies_of(const Status& status, const Record& record) {
  bool on_settings = false, on_cpu = false;
  for (const Record& other : status.records) {
    if (!blames_device(record.verdict) || !is_right(other.verdict) || other.test != record.test ||
        other.driver != record.driver || other.version != record.version)
      continue;
    on_settings |= other.settings != record.settings && other.cpu == record.cpu;
    on_cpu |= other.settings == record.settings && !is_of_same_cpu(other, record);
  }
  std::vector<std::string> causes;
  if (on_settings) causes.emplace_back("settings");
  if (on_cpu) causes.emplace_back("cpu");
  return causes;
}

bool enter(Status& status, Record record) {
  std::vector<Record>& records = status.records;
  const auto same = std::find_if(records.begin(), records.end(), [&](const Record& known) {
    return identity_of(known) == identity_of(record) && is_of_same_cpu(known, record);
  });
  if (same == records.end()) {
    const auto next = std::find_if(records.begin(), records.end(), [&](const Record& known) {
      return identity_of(record) < identity_of(known);
    });
    records.insert(next, std::move(record));
    return true;
  }
  if (record.cpu.empty()) record.cpu = same->cpu;
  if (!blames_device(record.verdict))
    record.earlier_failure = blames_device(same->verdict) ? same->verdict : same->earlier_failure;
  if (*same == record) return false;
  *same = std::move(record);
  return true;
}

void enter(Status& status, Study study) {
  const auto family_of = [](const Study& one) { return one.evidence.family; };
  const auto place = std::ranges::find_if(
      status.studies, [&](const Study& other) { return family_of(other) >= family_of(study); });
  if (place == status.studies.end() || family_of(*place) != family_of(study)) {
    status.studies.insert(place, std::move(study));
  } else if (strverscmp(place->version.c_str(), study.version.c_str()) <= 0) {
    study.is_original |= place->is_original;
    *place = std::move(study);
  }
}

const Study* study_for(const Status& status, const std::string& family) {
  const Study* found = nullptr;
  for (const Study& study : status.studies)
    if (study.evidence.family == family ||
        (!found && finding::share_a_component(study.evidence.family, family)))
      found = &study;
  return found;
}

}  // namespace cldelta::corpus

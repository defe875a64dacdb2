#include "corpus/status.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <tuple>

#include "process/files.h"
#include "reference/fault.h"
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

std::filesystem::path status_path(const std::filesystem::path& case_file) {
  std::filesystem::path path = case_file;
  // NAME.cl and NAME.sim may stand side by side.
  if (path.extension() == ".cl") path.replace_extension();
  return path += ".status.json";
}

Status read_status(const std::filesystem::path& case_file) {
  const std::filesystem::path path = status_path(case_file);
  if (!std::filesystem::exists(path)) return {};
  const std::string text = process::read_file(path);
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
    return status;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format(
        "{}: {}; {}", path.string(), error.what(),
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

}  // namespace cldelta::corpus

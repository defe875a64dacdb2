#include "campaign/rows.h"

#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

#include "report/finding_folder.h"

namespace cldelta::campaign {
namespace {

using report::count_at;
using report::flag_at;
using report::Json;
using report::list_at;
using report::number_at;
using report::object_at;
using report::text_at;
using report::texts_at;

/// It names a file or a folder, and campaigns are passed around.
void check_id(const std::string& id) {
  if (id.empty() ||
      id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos)
    throw std::runtime_error("'" + id + "' is not the id of a finding");
}

}  // namespace

history::Counts counts_at(const Json& json, const std::string& key) {
  const Json& object = object_at(json, key);
  history::Counts counts;
  for (const auto& field : object.items()) counts[field.key()] = count_at(object, field.key());
  return counts;
}

Json feature_sets_json(const std::vector<generator::Features>& sets) {
  Json json = Json::array();
  for (const generator::Features& features : sets) json.push_back(report::features_json(features));
  return json;
}

std::vector<generator::Features> feature_sets_at(const Json& json, const std::string& key) {
  std::vector<generator::Features> sets;
  for (const Json& texts : list_at(json, key))
    sets.push_back(generator::features_from_texts(texts.get<std::vector<std::string>>()));
  return sets;
}

std::string row_of(const history::Shard& shard) {
  Json::array_t devices, samples;
  for (const auto& [id, tally] : shard.devices)
    devices.emplace_back(Json{{"device", report::to_json(tally.device)},
                              {"tests", tally.tests},
                              {"verdicts", tally.verdicts},
                              {"known", tally.known},
                              {"unconfirmed", tally.unconfirmed},
                              {"unexamined", tally.unexamined},
                              {"left_alone", tally.left_alone}});
  for (const history::Sample& sample : shard.samples)
    samples.emplace_back(
        Json{{"seconds", sample.seconds}, {"tests", sample.tests}, {"findings", sample.findings}});
  Json json({{"id", shard.id},
             {"is_copy", shard.is_copy},
             {"random_seed", shard.random_seed},
             {"number", shard.number},
             {"of", shard.of},
             {"variants_begun", shard.variants_begun},
             {"tests", shard.tests},
             {"seconds", shard.seconds},
             {"open_budget", shard.open_budget},
             {"open_budget_start", shard.open_budget_start},
             {"devices", devices},
             {"features", shard.features},
             {"time", shard.time},
             {"driver_cpu_seconds", shard.driver_cpu_seconds},
             {"own_cpu_seconds", shard.own_cpu_seconds},
             {"samples", samples},
             {"events", shard.events}});
  if (shard.seconds_on_known > 0) json["seconds_on_known"] = shard.seconds_on_known;
  if (!shard.entry_ids.empty()) json["entry_ids"] = shard.entry_ids;
  if (const auto& kept = shard.kept_source)
    json["kept_source"] = Json{{"fingerprint", kept->fingerprint}, {"kernels", kept->kernels}};
  return report::document_text(json);
}

history::Shard shard_from_row(const std::string& text) {
  const Json json = report::parse_document(text);
  history::Shard shard{.id = text_at(json, "id"),
                       .is_copy = flag_at(json, "is_copy"),
                       .random_seed = count_at(json, "random_seed"),
                       .number = count_at(json, "number"),
                       .of = count_at(json, "of"),
                       .variants_begun = count_at(json, "variants_begun"),
                       .tests = count_at(json, "tests"),
                       .seconds = number_at(json, "seconds"),
                       .open_budget = number_at(json, "open_budget"),
                       .open_budget_start = number_at(json, "open_budget_start"),
                       .features = counts_at(json, "features"),
                       .seconds_on_known = number_at(json, "seconds_on_known"),
                       .driver_cpu_seconds = number_at(json, "driver_cpu_seconds"),
                       .own_cpu_seconds = number_at(json, "own_cpu_seconds"),
                       .events = texts_at(json, "events")};
  for (const std::string& id : texts_at(json, "entry_ids")) shard.entry_ids.insert(id);
  if (const Json& kept = object_at(json, "kept_source"); !kept.empty()) {
    const std::vector<std::string> kernels = texts_at(kept, "kernels");
    shard.kept_source = {count_at(kept, "fingerprint"), {kernels.begin(), kernels.end()}};
  }
  for (const Json& tally : list_at(json, "devices")) {
    const finding::DeviceFacts device = report::device_from_json(object_at(tally, "device"));
    shard.devices[device.id] = {device,
                                count_at(tally, "tests"),
                                counts_at(tally, "verdicts"),
                                count_at(tally, "known"),
                                count_at(tally, "unconfirmed"),
                                count_at(tally, "unexamined"),
                                flag_at(tally, "left_alone")};
  }
  const Json& time = object_at(json, "time");
  for (const auto& activity : time.items())
    shard.time[activity.key()] = number_at(time, activity.key());
  for (const Json& sample : list_at(json, "samples"))
    shard.samples.push_back(
        {number_at(sample, "seconds"), count_at(sample, "tests"), count_at(sample, "findings")});
  return shard;
}

std::string row_of(history::Entry entry) {
  entry.finding.case_text.clear();
  entry.finding.reproducer.clear();
  return report::document_text({{"id", entry.id},
                                {"finding", report::to_json(entry.finding)},
                                {"is_finding", entry.is_finding},
                                {"is_reduced", entry.is_reduced},
                                {"reductions", entry.reductions},
                                {"found_at", entry.found_at},
                                {"hits", entry.hits},
                                {"forms", feature_sets_json(entry.reduced_features)}});
}

history::Entry entry_from_row(const std::string& text) {
  const Json json = report::parse_document(text);
  history::Entry entry{.id = text_at(json, "id"),
                       .finding = report::finding_from_json(object_at(json, "finding")),
                       .is_finding = flag_at(json, "is_finding"),
                       .is_reduced = flag_at(json, "is_reduced"),
                       .reductions = count_at(json, "reductions"),
                       .found_at = number_at(json, "found_at")};
  check_id(entry.id);
  const Json& hits = object_at(json, "hits");
  for (const auto& shard : hits.items()) entry.hits[shard.key()] = counts_at(hits, shard.key());
  entry.reduced_features = feature_sets_at(json, "forms");
  return entry;
}

std::string row_of(const history::KernelFault& fault) {
  return report::document_text({{"id", fault.id},
                                {"kernel", fault.kernel},
                                {"kind", fault.kind ? name_of(*fault.kind) : ""},
                                {"line", fault.line},
                                {"message", fault.message},
                                {"changes", fault.changes},
                                {"is_unusual", fault.is_unusual},
                                {"hits", fault.hits}});
}

history::KernelFault kernel_fault_from_row(const std::string& text) {
  const Json json = report::parse_document(text);
  check_id(text_at(json, "id"));
  return {.id = text_at(json, "id"),
          .kernel = text_at(json, "kernel"),
          .kind = reference::parse_fault_kind(text_at(json, "kind")),
          .line = static_cast<std::uint32_t>(count_at(json, "line")),
          .message = text_at(json, "message"),
          .changes = texts_at(json, "changes"),
          .is_unusual = flag_at(json, "is_unusual"),
          .hits = counts_at(json, "hits")};
}

}  // namespace cldelta::campaign

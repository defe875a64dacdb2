#include "campaign/stored_form.h"

#include <stdexcept>

#include "report/finding_folder.h"

namespace cldelta::campaign {
namespace {

using report::Json;

template <class Map>
Json object_of(const Map& map) {
  return Json::Object(map.begin(), map.end());
}

report::Counts counts_in(const Json& json) {
  report::Counts counts;
  for (const auto& [name, count] : json.object()) counts[name] = count.count();
  return counts;
}

}  // namespace

std::string stored_form(const report::Shard& shard) {
  Json::Array devices, samples;
  for (const auto& [id, tally] : shard.devices)
    devices.emplace_back(Json::Object{{"device", report::to_json(tally.device)},
                                      {"tests", tally.tests},
                                      {"verdicts", object_of(tally.verdicts)},
                                      {"known", tally.known},
                                      {"unconfirmed", tally.unconfirmed},
                                      {"unexamined", tally.unexamined},
                                      {"left_alone", tally.left_alone}});
  for (const report::Sample& sample : shard.samples)
    samples.emplace_back(Json::Object{
        {"seconds", sample.seconds}, {"tests", sample.tests}, {"findings", sample.findings}});
  return Json(Json::Object{{"id", shard.id},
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
                           {"features", object_of(shard.features)},
                           {"time", object_of(shard.time)},
                           {"driver_cpu_seconds", shard.driver_cpu_seconds},
                           {"own_cpu_seconds", shard.own_cpu_seconds},
                           {"samples", samples},
                           {"events", shard.events}})
      .dump();
}

report::Shard stored_shard(const std::string& text) {
  const Json json = Json::parse(text);
  report::Shard shard{.id = json["id"].text(),
                      .is_copy = json["is_copy"].boolean(),
                      .random_seed = json["random_seed"].count(),
                      .number = json["number"].count(),
                      .of = json["of"].count(),
                      .variants_begun = json["variants_begun"].count(),
                      .tests = json["tests"].count(),
                      .seconds = json["seconds"].number(),
                      .open_budget = json["open_budget"].number(),
                      .open_budget_start = json["open_budget_start"].number(),
                      .features = counts_in(json["features"]),
                      .driver_cpu_seconds = json["driver_cpu_seconds"].number(),
                      .own_cpu_seconds = json["own_cpu_seconds"].number(),
                      .events = json["events"].texts()};
  for (const Json& tally : json["devices"].array())
    shard.devices[tally["device"]["id"].text()] = {report::device_from_json(tally["device"]),
                                                   tally["tests"].count(),
                                                   counts_in(tally["verdicts"]),
                                                   tally["known"].count(),
                                                   tally["unconfirmed"].count(),
                                                   tally["unexamined"].count(),
                                                   tally["left_alone"].boolean()};
  for (const auto& [activity, seconds] : json["time"].object())
    shard.time[activity] = seconds.number();
  for (const Json& sample : json["samples"].array())
    shard.samples.push_back(
        {sample["seconds"].number(), sample["tests"].count(), sample["findings"].count()});
  return shard;
}

std::string stored_form(report::Entry entry) {
  entry.finding.case_text.clear();
  entry.finding.reproducer.clear();
  Json::Object hits;
  for (const auto& [shard, counts] : entry.hits) hits.emplace_back(shard, object_of(counts));
  return Json(Json::Object{{"id", entry.id},
                           {"finding", report::to_json(entry.finding)},
                           {"is_finding", entry.is_finding},
                           {"is_reduced", entry.is_reduced},
                           {"reductions", entry.reductions},
                           {"found_at", entry.found_at},
                           {"hits", hits},
                           {"forms", Json::Array(entry.forms.begin(), entry.forms.end())}})
      .dump();
}

report::Entry stored_entry(const std::string& text) {
  const Json json = Json::parse(text);
  report::Entry entry{.id = json["id"].text(),
                      .finding = report::finding_from_json(json["finding"]),
                      .is_finding = json["is_finding"].boolean(),
                      .is_reduced = json["is_reduced"].boolean(),
                      .reductions = json["reductions"].count(),
                      .found_at = json["found_at"].number()};
  // It names a folder, and campaigns are passed around.
  if (entry.id.empty() ||
      entry.id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos)
    throw std::runtime_error("'" + entry.id + "' is not the id of a finding");
  for (const auto& [shard, counts] : json["hits"].object()) entry.hits[shard] = counts_in(counts);
  for (const Json& form : json["forms"].array()) entry.forms.push_back(form.texts());
  return entry;
}

}  // namespace cldelta::campaign

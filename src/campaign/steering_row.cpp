#include "campaign/steering_row.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "campaign/rows.h"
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

/// Nobody reads these rows, and indenting would make them several times larger.
std::string compact_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Number>
std::vector<Number> numbers_at(const Json& json, const std::string& key) {
  return list_at(json, key).get<std::vector<Number>>();
}

/// So that equal contents give equal text.
template <class Set>
Json sorted_json(const Set& set) {
  std::vector<typename Set::value_type> values(set.begin(), set.end());
  std::sort(values.begin(), values.end());
  return values;
}

Json feedback_json(const generator::Feedback::Learned& learned) {
  Json yields = Json::object();
  for (const auto& [mutation, yield] : learned.yields)
    yields[mutation] = {{"uses", yield.uses}, {"gain", yield.gain}};
  return {{"combinations", sorted_json(learned.combinations)}, {"yields", std::move(yields)}};
}

generator::Feedback::Learned feedback_in(const Json& json) {
  const auto combinations = numbers_at<std::uint64_t>(json, "combinations");
  generator::Feedback::Learned learned{.combinations = {combinations.begin(), combinations.end()}};
  for (const auto& yield : object_at(json, "yields").items())
    learned.yields[yield.key()] = {count_at(yield.value(), "uses"),
                                   count_at(yield.value(), "gain")};
  return learned;
}

Json window_json(const FailureRates::Window& window) {
  Json::array_t tests, failed;
  for (const FailureRates::Test& test : window.tests) {
    if (test.failed) failed.emplace_back(tests.size());
    tests.emplace_back(test.sets);
  }
  return {
      {"sets", feature_sets_json(window.sets)}, {"tests", std::move(tests)}, {"failed", failed}};
}

FailureRates::Window window_in(const Json& json) {
  FailureRates::Window window{.sets = feature_sets_at(json, "sets")};
  for (const Json& test : list_at(json, "tests"))
    for (const std::uint32_t set :
         window.tests.emplace_back(FailureRates::Test{test.get<std::vector<std::uint32_t>>()}).sets)
      if (set >= window.sets.size())
        throw std::runtime_error("a test has features that are not listed");
  for (const std::size_t test : numbers_at<std::size_t>(json, "failed"))
    window.tests.at(test).failed = true;
  return window;
}

Json device_steering_json(const DeviceSteering& device) {
  const Pace::Costs& costs = device.pace.costs();
  return {{"feedback", feedback_json(device.feedback)},
          {"recent_tests", window_json(device.failure_rates.window())},
          {"seconds_per_test", costs.seconds_per_test},
          {"seconds_per_input", costs.seconds_per_input},
          {"build_failure_rate", costs.build_failure_rate},
          {"seconds_testing", device.seconds_testing},
          {"batches", device.batches},
          {"seconds_reducing_wrong_results", device.seconds_reducing_wrong_results},
          {"seconds_reducing_others", device.seconds_reducing_others}};
}

DeviceSteering device_steering_in(const Json& json) {
  const Pace::Costs costs{number_at(json, "seconds_per_test"), number_at(json, "seconds_per_input"),
                          number_at(json, "build_failure_rate")};
  if (costs.seconds_per_test <= 0 || costs.seconds_per_input <= 0)
    throw std::runtime_error("a device's tests take no time");
  return {feedback_in(object_at(json, "feedback")),
          FailureRates(window_in(object_at(json, "recent_tests"))),
          Pace(costs),
          number_at(json, "seconds_testing"),
          count_at(json, "batches"),
          number_at(json, "seconds_reducing_wrong_results"),
          number_at(json, "seconds_reducing_others")};
}

Json entry_steering_json(const EntrySteering& entry) {
  history::Counts sightings_with;
  for (const auto& [feature, tests] : entry.sightings_with)
    sightings_with[generator::feature_text(feature)] = tests;
  Json::array_t other_triggers, other_kinds;
  for (const std::vector<finding::Trigger>& triggers : entry.other_triggers)
    other_triggers.push_back(report::to_json(triggers));
  for (const FailureKind& kind : entry.other_kinds)
    other_kinds.push_back({{"family", kind.family},
                           {"verdict", name_of(kind.verdict)},
                           {"signature", kind.signature.text()}});
  Json json{{"sightings", entry.sightings},
            {"sightings_with", sightings_with},
            {"other_triggers", other_triggers},
            {"other_kinds", other_kinds}};
  if (entry.variant_features)
    json["variant_features"] = report::features_json(*entry.variant_features);
  return json;
}

EntrySteering entry_steering_in(const Json& json) {
  EntrySteering entry{.sightings = count_at(json, "sightings")};
  if (json.contains("variant_features"))
    entry.variant_features = generator::features_from_texts(texts_at(json, "variant_features"));
  for (const auto& [feature, tests] : counts_at(json, "sightings_with"))
    entry.sightings_with[generator::features_from_texts({feature}).front()] = tests;
  for (const Json& triggers : list_at(json, "other_triggers"))
    entry.other_triggers.push_back(report::triggers_from_json(triggers));
  for (const Json& kind : list_at(json, "other_kinds"))
    entry.other_kinds.insert({text_at(kind, "family"), report::verdict_at(kind, "verdict"),
                              oracle::Signature(text_at(kind, "signature"))});
  return entry;
}

/// In the order of generator::Grade.
constexpr std::array<std::string_view, 4> grade_names = {"whole", "finite", "exact", "inexact"};

Json facts_json(lang::NodeId node, const generator::Facts& facts) {
  Json json{{"node", node},
            {"bits", facts.bound.bits},
            {"natural", facts.bound.natural},
            {"grade", grade_names[static_cast<std::size_t>(facts.bound.grade)]},
            {"writable", facts.writable},
            {"uniform", facts.uniform},
            {"is_input", facts.is_input},
            {"limit", facts.limit},
            {"length", facts.length}};
  // JSON has no infinity, which is what an end that is left out stands for.
  if (std::isfinite(facts.domain.low)) json["low"] = facts.domain.low;
  if (std::isfinite(facts.domain.high)) json["high"] = facts.domain.high;
  return json;
}

generator::Facts facts_in(const Json& json) {
  const auto grade = std::find(grade_names.begin(), grade_names.end(), text_at(json, "grade"));
  const std::uint64_t bits = count_at(json, "bits");
  if (grade == grade_names.end() || bits > UINT8_MAX)
    throw std::runtime_error("a seed has an unknown bound");
  generator::Facts facts{.bound = {static_cast<unsigned>(bits), flag_at(json, "natural"),
                                   static_cast<generator::Grade>(grade - grade_names.begin())},
                         .writable = flag_at(json, "writable"),
                         .uniform = flag_at(json, "uniform"),
                         .is_input = flag_at(json, "is_input"),
                         .limit = count_at(json, "limit"),
                         .length = count_at(json, "length")};
  if (json.contains("low")) facts.domain.low = number_at(json, "low");
  if (json.contains("high")) facts.domain.high = number_at(json, "high");
  return facts;
}

}  // namespace

std::string row_of(const Steering& steering) {
  Json devices = Json::object();
  for (const auto& [id, device] : steering.devices) devices[id] = device_steering_json(device);
  Json entries = Json::object();
  for (const auto& [id, entry] : steering.entries) entries[id] = entry_steering_json(entry);
  return compact_text({{"devices", std::move(devices)},
                       {"entries", std::move(entries)},
                       {"common_sets", feature_sets_json({steering.common_sets.begin(),
                                                          steering.common_sets.end()})},
                       {"seconds_on_hangs", steering.seconds_on_hangs}});
}

Steering steering_from_row(const std::string& text) {
  const Json json = report::parse_document(text);
  const std::vector<generator::Features> common = feature_sets_at(json, "common_sets");
  Steering steering{.common_sets = {common.begin(), common.end()},
                    .seconds_on_hangs = number_at(json, "seconds_on_hangs")};
  for (const auto& device : object_at(json, "devices").items())
    steering.devices[device.key()] = device_steering_in(device.value());
  for (const auto& entry : object_at(json, "entries").items())
    steering.entries[entry.key()] = entry_steering_in(entry.value());
  return steering;
}

std::string row_of(const generator::KeptSeed& seed) {
  const generator::Knowledge& knowledge = seed.knowledge;
  Json::array_t facts;
  for (const auto& [node, known] : std::map(knowledge.facts.begin(), knowledge.facts.end()))
    facts.push_back(facts_json(node, known));
  return compact_text({{"name", seed.name},
                       {"nodes", seed.nodes},
                       {"facts", std::move(facts)},
                       {"dead", sorted_json(knowledge.dead)},
                       {"steering", sorted_json(knowledge.steering)},
                       {"forks", knowledge.forks},
                       {"item", knowledge.item},
                       {"local_item", knowledge.local_item}});
}

generator::KeptSeed seed_from_row(std::string case_text, const std::string& text) {
  if (text.empty()) return {std::move(case_text)};
  const Json json = report::parse_document(text);
  const auto node_at = [](const Json& object, const std::string& key) {
    return static_cast<lang::NodeId>(count_at(object, key));
  };
  const auto dead = numbers_at<lang::NodeId>(json, "dead");
  const auto steering = numbers_at<lang::NodeId>(json, "steering");
  generator::Knowledge knowledge{.dead = {dead.begin(), dead.end()},
                                 .steering = {steering.begin(), steering.end()},
                                 .forks = flag_at(json, "forks"),
                                 .item = node_at(json, "item"),
                                 .local_item = node_at(json, "local_item")};
  for (const Json& facts : list_at(json, "facts"))
    knowledge.facts[node_at(facts, "node")] = facts_in(facts);
  return {std::move(case_text), text_at(json, "name"), std::move(knowledge),
          count_at(json, "nodes")};
}

}  // namespace cldelta::campaign

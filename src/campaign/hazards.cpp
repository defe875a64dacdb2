#include "campaign/hazards.h"

#include <algorithm>
#include <sstream>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "oracle/text.h"

namespace cldelta::campaign {
namespace {

generator::Features names_in(std::string_view set) {
  std::istringstream list{std::string(set)};
  generator::Features names;
  for (std::string name; std::getline(list, name, ',');) names.push_back(name);
  return names;
}

}  // namespace

void Hazards::observe(generator::Features features, bool failed,
                      const std::vector<generator::Features>& sets) {
  // A set goes by the list of its names, as a user would write it; see `names_in`.
  for (const generator::Features& set : sets) features.push_back(oracle::join(set, ","));
  std::sort(features.begin(), features.end());
  features.erase(std::unique(features.begin(), features.end()), features.end());
  constexpr std::size_t remembered = 3000;
  recent_.push_back({std::move(features), failed});
  if (recent_.size() > remembered) recent_.pop_front();
}

std::vector<generator::Features> Hazards::worst() const {
  constexpr int fewest_failures = 4;
  // Avoiding a feature hides its other bugs, so one that mostly passes is avoided only while more
  // tests fail than can be spared, and never if most kernels have it.
  constexpr double mostly = 0.5;
  constexpr double often = 0.1;
  constexpr double share_to_spare = 0.015;
  struct Record {
    int tests = 0;
    int failures = 0;
    /// Starts from one pass, so that of two features that always fail the commoner is worse.
    double rate() const { return failures / (tests + 1.0); }
  };
  std::unordered_map<std::string_view, Record> records;
  std::vector<const Observation*> unexplained;
  const auto count = [&](const Observation& test, int times) {
    for (const std::string& feature : test.features) {
      Record& record = records[feature];
      record.tests += times;
      record.failures += times * test.failed;
    }
  };
  for (const Observation& test : recent_) {
    count(test, 1);
    unexplained.push_back(&test);
  }
  std::unordered_set<std::string_view> widespread;
  for (const auto& [set, record] : records) {
    if (record.failures < fewest_failures) continue;
    const generator::Features names = names_in(set);
    if (std::all_of(names.begin(), names.end(), [&](const std::string& name) {
          return 2 * static_cast<std::size_t>(records.at(name).tests) > recent_.size();
        }))
      widespread.insert(set);
  }

  // Taking out the tests of the worst feature clears those that only kept it company.
  for (std::vector<generator::Features> hazards;;) {
    const auto failures = std::count_if(unexplained.begin(), unexplained.end(),
                                        [](const Observation* test) { return test->failed; });
    const bool fails_too_often =
        failures > share_to_spare * unexplained.size() + 3 * fewest_failures;
    std::pair<double, std::string_view> worst = {fails_too_often ? often : mostly, ""};
    for (const auto& [feature, record] : records)
      if (record.failures >= fewest_failures &&
          (record.rate() >= mostly || !widespread.contains(feature)))
        worst = std::max(worst, {record.rate(), feature});
    if (worst.second.empty()) return hazards;
    const std::string name(worst.second);
    hazards.push_back(names_in(name));
    std::erase_if(unexplained, [&](const Observation* test) {
      const bool is_explained = generator::has_all(test->features, {name});
      if (is_explained) count(*test, -1);
      return is_explained;
    });
  }
}

}  // namespace cldelta::campaign

#include "corpus/presentation.h"

#include <fmt/core.h>
#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "oracle/driver_log.h"
#include "report/html_parts.h"
#include "report/verdicts.h"

namespace cldelta::corpus {
namespace {

constexpr std::string_view junit_opening =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"cldelta\">\n";

using report::Json;

std::string spelled_with(Change change, char separator) {
  std::string words(name_of(change));
  std::replace(words.begin(), words.end(), '-', separator);
  return words;
}

std::string first_line_of(const std::string& text) { return text.substr(0, text.find('\n')); }

/// " under LP_NATIVE_VECTOR_WIDTH=128", or whatever else a record has that the device has not.
std::string other_conditions(const Record& known, const Record& seen) {
  std::string text;
  if (known.settings != seen.settings)
    text = " under " + (known.settings.empty() ? "the default settings" : known.settings);
  if (!known.cpu.empty() && known.cpu != seen.cpu) text += " on " + known.cpu;
  return text;
}

/// "wrong-result, was ok with 3.1".
std::string verdicts_of(const Result& result) {
  std::string text(name_of(result.verdict));
  if (result.known && (result.change == Change::newly_failing || result.change == Change::fixed))
    text += fmt::format(", was {} with {}{}", name_of(result.known->verdict), result.known->version,
                        other_conditions(*result.known, result.seen));
  return text;
}

/// XML holds neither control characters nor bytes that are not UTF-8, and a driver's log may.
std::string xml_text(const std::string& raw) {
  std::string text = Json::parse(report::document_text(raw)).get<std::string>();
  std::erase_if(text, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; });
  return report::html_text(text);
}

struct JunitSuite {
  std::string cases;
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  std::size_t skipped = 0;

  void add(const std::string& suite, const std::string& name, const std::string& inner) {
    ++tests;
    cases += fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n",
                         xml_text(suite), xml_text(name), inner);
  }
};

void add_to_suite(JunitSuite& suite, const Result& result) {
  const std::string headline =
      xml_text(fmt::format("{}: {}", spelled_with(result.change, ' '), verdicts_of(result)));
  const std::string details = xml_text(result.message);
  std::string inner;
  if (result.change == Change::newly_failing) {
    ++suite.failures;
    inner = fmt::format("<failure type=\"{}\" message=\"{}\">{}</failure>", name_of(result.verdict),
                        headline, details);
  } else if (result.change == Change::still_failing || result.change == Change::skipped) {
    ++suite.skipped;
    inner = fmt::format("<skipped message=\"{}\"/><system-out>{}</system-out>", headline, details);
  } else if (result.change == Change::fixed) {
    inner = fmt::format("<system-out>{}</system-out>", headline);
  }
  suite.add(result.device, result.name, inner);
}

}  // namespace

std::string describe(const Result& result) {
  // A case that guards against a compiler's crash need have no output.
  const bool is_empty_pass =
      is_right(result.verdict) && result.coverage && result.coverage->is_empty() && !result.known;
  if (result.change == Change::passing && !is_empty_pass) return "";
  std::string text = fmt::format("{}: {} on {} ({})", result.name, spelled_with(result.change, ' '),
                                 result.device, verdicts_of(result));
  if (result.change == Change::skipped && !result.message.empty())
    text += ": " + first_line_of(result.message);
  if (is_empty_pass) text += ": " + report::describe(result.coverage);
  if (result.change == Change::newly_failing)
    for (const std::string_view line : oracle::lines_of(result.message))
      text += fmt::format("\n  {}", line);
  return text;
}

std::string summary_of(const Regression& regression) {
  std::set<std::string> names;
  for (const Result& result : regression.results) names.insert(result.name);
  std::vector<std::string> counts;
  for (const Change change : all_changes)
    counts.push_back(fmt::format("{} {}", regression.count(change), spelled_with(change, ' ')));
  if (!regression.problems.empty())
    counts.push_back(fmt::format("{} unreadable", regression.problems.size()));
  const std::size_t runs = regression.results.size();
  return fmt::format("{} case{}{}: {}", names.size(), names.size() == 1 ? "" : "s",
                     runs == names.size() ? "" : fmt::format(", {} runs", runs),
                     boost::join(counts, ", "));
}

Json to_json(const Regression& regression) {
  Json document;
  for (const Change change : all_changes)
    document[spelled_with(change, '_')] = regression.count(change);
  Json::array_t results;
  for (const Result& result : regression.results) {
    Json known;
    if (result.known)
      known = Json{{"version", result.known->version}, {"verdict", name_of(result.known->verdict)}};
    results.emplace_back(Json{{"file", result.file},
                              {"name", result.name},
                              {"device", result.device},
                              {"status", name_of(result.change)},
                              {"verdict", name_of(result.verdict)},
                              {"message", result.message},
                              {"recorded", std::move(known)}});
    report::add_coverage(results.back(), result.coverage);
  }
  Json::array_t errors;
  for (const Problem& problem : regression.problems)
    errors.emplace_back(Json{{"file", problem.file}, {"message", problem.message}});
  document["results"] = std::move(results);
  document["errors"] = std::move(errors);
  document["updated"] = regression.updated;
  return document;
}

std::string to_junit(const Regression& regression) {
  std::map<std::string, JunitSuite> suites;
  for (const Result& result : regression.results) add_to_suite(suites[result.device], result);
  for (const Problem& problem : regression.problems) {
    JunitSuite& suite = suites["corpus"];
    ++suite.errors;
    suite.add("corpus", problem.file,
              fmt::format("<error message=\"{}\"/>", xml_text(problem.message)));
  }
  std::string xml(junit_opening);
  for (const auto& [name, suite] : suites)
    xml += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n{}"
        "  </testsuite>\n",
        xml_text(name), suite.tests, suite.failures, suite.errors, suite.skipped, suite.cases);
  return xml + "</testsuites>\n";
}

bool is_junit_report(std::string_view beginning) { return beginning.starts_with(junit_opening); }

}  // namespace cldelta::corpus

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "campaign/store.h"
#include "cli/command.h"
#include "cli/common.h"
#include "cli/corpus_study.h"
#include "cli/output.h"
#include "corpus/add.h"

namespace cldelta::cli {
namespace {

corpus::StoredFindings stored_findings(const std::string& folder, const Output& output) {
  if (!campaign::holds_campaign(folder)) return std::nullopt;
  corpus::StoredFindings stored(std::in_place);
  try {
    const history::Campaign campaign = campaign::read_campaign(folder);
    for (const history::Entry* entry : history::findings_of(campaign))
      stored->emplace(entry->id, entry->finding);
  } catch (const std::runtime_error& error) {
    const std::filesystem::path findings = std::filesystem::path(folder) / "findings";
    if (!exists(findings) || is_empty(findings)) throw;
    output.note(fmt::format("cldelta: reading only {}: {}", findings.string(), error.what()));
  }
  return stored;
}

int run_corpus(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  if (!operands.empty() && operands.front() == "study") return run_corpus_study(arguments);
  if (operands.size() < 2 || operands.front() != "add")
    throw std::runtime_error(
        "corpus needs `study`, or `add` and a finding: cldelta corpus add FINDING...");
  const Output output(arguments);
  const std::vector<corpus::Addition> additions = corpus::add_to_corpus(
      {operands.begin() + 1, operands.end()}, arguments.text("to").value_or("corpus"),
      arguments.has("keep-similar"),
      [&](const std::string& folder) { return stored_findings(folder, output); },
      allowing_settings(arguments));
  report::Json::array_t listed;
  for (const corpus::Addition& addition : additions) {
    constexpr std::string_view phrases[] = {"added as", "recorded with", "a duplicate of"};
    output.say(fmt::format("{}: {} {}", addition.source,
                           phrases[static_cast<unsigned>(addition.effect)], addition.file));
    listed.emplace_back(report::Json{{"source", addition.source},
                                     {"effect", name_of(addition.effect)},
                                     {"file", addition.file}});
  }
  if (additions.empty()) output.say("there are no findings to add");
  output.finish(report::Json{{"cases", std::move(listed)}});
  return 0;
}

}  // namespace

Command corpus_command() {
  return {.name = "corpus",
          .usage = "add FINDING... [--to DIR] | study [PATH...]",
          .summary = "keep findings as regression cases, without duplicates; find their causes",
          .example =
              "cldelta corpus add campaign/findings/*\n"
              "cldelta corpus add reduced-bug kernel.cl --to tests/opencl\n"
              "cldelta corpus study tests/opencl --device pocl",
          .flags = {{{"to", "DIR", "the corpus folder (default: corpus)"},
                     {"keep-similar", "", "also keep another case for a bug that it already has"},
                     allow_flag()},
                    device_flags(),
                    effort_flags(),
                    output_flags()},
          .run = run_corpus};
}

}  // namespace cldelta::cli

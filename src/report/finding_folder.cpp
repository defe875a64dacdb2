#include "report/finding_folder.h"

#include <fmt/core.h>

#include <boost/algorithm/hex.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

#include "case/side_files.h"
#include "case/write.h"
#include "finding/ir_test.h"
#include "finding/rank.h"
#include "finding/script.h"
#include "finding/title.h"
#include "interop/exported.h"
#include "process/files.h"
#include "report/cause.h"
#include "report/companions.h"
#include "report/markdown.h"
#include "report/mismatch_text.h"
#include "report/own_files.h"
#include "report/user_source.h"

namespace cldelta::report {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t finding_format = 1;

constexpr const char* finding_files[] = {"reduced.cl", "repro.c",   "repro.sh",
                                         "repro.ll",   "report.md", "finding.json"};

/// Those that a runtime error can have.
constexpr std::pair<launch::Status, std::string_view> endings[] = {
    {launch::Status::ok, "results"},
    {launch::Status::api_error, "error"},
    {launch::Status::crashed, "crash"},
    {launch::Status::stray_write, "stray-write"}};

struct ReproducerFile {
  const char* name;
  std::string finding::Finding::*text;
  bool (*is_own)(std::string_view beginning);
};

constexpr ReproducerFile reproducers[] = {
    {"repro.c", &finding::Finding::reproducer, interop::is_exported},
    {"repro.sh", &finding::Finding::script, finding::is_script},
    {"repro.ll", &finding::Finding::ir_test, finding::is_ir_test}};

bool is_finding_json(std::string_view beginning) {
  return beginning.starts_with(
      fmt::format("{{\n  \"format\": {},\n  \"fingerprint\": ", finding_format));
}

std::map<std::string, std::string> data_files_from_json(const Json& json) try {
  std::map<std::string, std::string> files;
  for (const auto& entry : json.items())
    files[fs::path(entry.key()).filename()] = boost::algorithm::unhex(text_at(json, entry.key()));
  return files;
} catch (const boost::algorithm::hex_decode_error&) {
  throw std::runtime_error("\"reproducer_files\": expected hexadecimal digits");
}

/// An empty line is not the same as none.
std::optional<std::string> line_at(const Json& object, const std::string& key) {
  if (!object.contains(key) || object[key].is_null()) return std::nullopt;
  return text_at(object, key);
}

void write_finding_files(const fs::path& folder, finding::Finding finding,
                         const process::OutputFiles& files) {
  check_finding_folder(folder, files);
  finding.case_text = cases::save_case_text(finding.case_text, folder / "reduced.cl", files);
  replace_companions(folder, finding, files);
  for (const ReproducerFile& file : reproducers)
    if ((finding.*file.text).empty())
      files.remove(folder / file.name, file.is_own);
    else
      files.write(folder / file.name, finding.*file.text, file.is_own);
  write_ir_files(folder, finding, files);
  files.write(folder / "report.md", markdown_report(finding), is_markdown_report);
  finding.case_text.clear();
  for (const ReproducerFile& file : reproducers) (finding.*file.text).clear();
  finding.reproducer_files.clear();
  if (finding.cause && finding.cause->pass)
    finding.cause->pass->ir_before = finding.cause->pass->ir_after = "";
  Json json = to_json(finding);
  if (const auto rank = rank_of(finding)) json["class"] = name_of(*rank);
  files.write(folder / "finding.json", document_text(json) + "\n", is_finding_json);
}

}  // namespace

oracle::Verdict verdict_at(const Json& json, const std::string& key) {
  if (const auto verdict = oracle::parse_verdict(text_at(json, key))) return *verdict;
  throw std::runtime_error(fmt::format("'{}' is not a verdict", text_at(json, key)));
}

Json features_json(const generator::Features& features) {
  std::set<std::string> texts;
  for (const generator::Feature& feature : features) texts.insert(generator::feature_text(feature));
  return texts;
}

Json to_json(const std::vector<finding::Trigger>& triggers) {
  Json json = Json::array();
  for (const finding::Trigger& t : triggers)
    json.push_back({{"description", t.description},
                    {"workaround", t.is_workaround},
                    {"kind", t.kind},
                    {"subject", t.subject},
                    {"cures_original", t.cures_original}});
  return json;
}

std::vector<finding::Trigger> triggers_from_json(const Json& json) {
  std::vector<finding::Trigger> triggers;
  for (const Json& t : json)
    triggers.push_back({text_at(t, "kind"), text_at(t, "subject"), text_at(t, "description"),
                        flag_at(t, "cures_original"), flag_at(t, "workaround")});
  return triggers;
}

Json to_json(const finding::Finding& finding) {
  Json::array_t mismatches, witnesses;
  for (const finding::Mismatch& mismatch : finding.mismatches)
    mismatches.push_back(to_json(mismatch));
  for (const finding::Witness& w : finding.witnesses) {
    witnesses.emplace_back(
        Json{{"id", w.device}, {"name", w.name}, {"verdict", name_of(w.verdict)}});
    if (w.same_device) witnesses.back()["same_device"] = to_json(*w.same_device);
    if (!w.version.empty()) witnesses.back()["version"] = w.version;
    if (!w.family.empty()) witnesses.back()["family"] = w.family;
  }
  Json object = {{"format", finding_format},
                 {"fingerprint", finding.fingerprint},
                 {"title", title_of(finding)},
                 {"verdict", name_of(finding.verdict)},
                 {"signature", finding.signature.text()},
                 {"message", finding.message},
                 {"device", to_json(finding.device)},
                 {"options", finding.options},
                 {"mismatches", mismatches},
                 {"log", finding.log},
                 {"traits", finding.traits},
                 {"validity_checked", finding.validity_checked},
                 {"failures", finding.failures},
                 {"runs", finding.runs},
                 {"triggers", to_json(finding.triggers)},
                 {"other_devices", witnesses},
                 {"origin", finding.origin},
                 {"notes", finding.notes},
                 {"tokens_before", finding.tokens_before},
                 {"tokens_after", finding.tokens_after}};
  if (finding.cause) object["cause"] = to_json(*finding.cause);
  if (const auto& known = finding.known_as)
    object["known"] = {
        {"name", known->name}, {"shipped", known->is_shipped}, {"by", name_of(known->resemblance)}};
  if (const finding::Gist& gist = finding.gist; gist != finding::Gist())
    object["gist"] = {
        {"expression", gist.expression}, {"construct", gist.construct}, {"section", gist.section}};
  if (!finding.features.empty()) object["features"] = features_json(finding.features);
  if (finding.reproducer_shows_bug) object["reproducer_shows_bug"] = *finding.reproducer_shows_bug;
  for (const auto& [status, name] : endings)
    if (finding.status == status) object["ending"] = name;
  if (!finding.phase.empty()) object["phase"] = finding.phase;
  if (!settings_that_pass(finding).empty()) object["depends_on_settings"] = true;
  if (finding.seen_once) object["seen_once"] = true;
  if (!finding.other_forms.empty()) object["other_forms"] = finding.other_forms;
  if (!finding.other_fingerprints.empty())
    object["other_fingerprints"] = finding.other_fingerprints;
  if (!finding.check_flags.empty()) object["check_flags"] = finding.check_flags;
  if (const finding::UserSource& source = finding.user_source;
      !source.kernel.empty() || !source.lines.empty() || source.sought_workarounds)
    object["source"] = to_json(source);
  if (const auto& printed = finding.printed_mismatch)
    object["printed_mismatch"] = {
        {"expected", printed->expected ? Json(*printed->expected) : Json()},
        {"actual", printed->actual ? Json(*printed->actual) : Json()}};
  if (!finding.case_text.empty()) object["case"] = finding.case_text;
  if (!finding.reproducer.empty()) object["reproducer"] = finding.reproducer;
  if (!finding.script.empty()) object["script"] = finding.script;
  if (!finding.ir_test.empty()) object["ir_test"] = finding.ir_test;
  if (!finding.objection.empty()) object["objection"] = finding.objection;
  if (!finding.culprit.empty()) object["culprit"] = finding.culprit;
  for (const auto& [name, contents] : finding.reproducer_files)
    object["reproducer_files"][name] = boost::algorithm::hex_lower(contents);
  return object;
}

Json to_json(const finding::DeviceFacts& device) {
  Json object{{"id", device.id},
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
  if (!device.cpu.empty()) object["cpu"] = device.cpu;
  if (!device.command.empty()) object["command"] = device.command;
  if (!device.file.empty()) {
    object["file"] = device.file;
    object["selector_in_file"] = device.selector_in_file;
  }
  return object;
}

finding::DeviceFacts device_from_json(const Json& json) {
  return {text_at(json, "id"),
          text_at(json, "family"),
          text_at(json, "selector"),
          text_at(json, "name"),
          text_at(json, "platform"),
          text_at(json, "driver"),
          text_at(json, "platform_version"),
          text_at(json, "operating_system"),
          texts_at(json, "environment"),
          text_at(json, "options"),
          flag_at(json, "simulated"),
          text_at(json, "file"),
          text_at(json, "selector_in_file"),
          text_at(json, "cpu"),
          texts_at(json, "command")};
}

finding::Finding finding_from_json(const Json& json) {
  if (count_at(json, "format") != finding_format)
    throw std::runtime_error(
        fmt::format("it has format {}, and this cldelta reads format {}; use a newer cldelta",
                    count_at(json, "format"), finding_format));
  finding::Finding finding{.verdict = verdict_at(json, "verdict"),
                           .signature = oracle::Signature(text_at(json, "signature")),
                           .message = text_at(json, "message"),
                           .log = text_at(json, "log"),
                           .device = device_from_json(object_at(json, "device")),
                           .case_text = text_at(json, "case"),
                           .reproducer = text_at(json, "reproducer"),
                           .options = text_at(json, "options"),
                           .traits = texts_at(json, "traits"),
                           .fingerprint = text_at(json, "fingerprint"),
                           .validity_checked = flag_at(json, "validity_checked"),
                           .phase = text_at(json, "phase"),
                           .seen_once = flag_at(json, "seen_once"),
                           .failures = static_cast<unsigned>(count_at(json, "failures")),
                           .runs = static_cast<unsigned>(count_at(json, "runs")),
                           .origin = text_at(json, "origin"),
                           .notes = texts_at(json, "notes"),
                           .tokens_before = count_at(json, "tokens_before"),
                           .tokens_after = count_at(json, "tokens_after"),
                           .other_forms = texts_at(json, "other_forms"),
                           .other_fingerprints = texts_at(json, "other_fingerprints"),
                           .check_flags = texts_at(json, "check_flags")};
  // Fingerprints name folders.
  if (finding.fingerprint.empty() ||
      finding.fingerprint.find_first_not_of("0123456789abcdef") != std::string::npos)
    throw std::runtime_error(fmt::format("'{}' is not a fingerprint", finding.fingerprint));
  for (const Json& m : list_at(json, "mismatches"))
    finding.mismatches.push_back(mismatch_from_json(m));
  if (const Json& cause = object_at(json, "cause"); !cause.empty())
    finding.cause = cause_from_json(cause);
  if (const Json& known = object_at(json, "known"); !known.empty()) {
    using enum finding::Resemblance;
    finding.known_as = {text_at(known, "name"), flag_at(known, "shipped")};
    for (const finding::Resemblance resemblance : {triggers, features, function, signature})
      if (text_at(known, "by") == name_of(resemblance)) finding.known_as->resemblance = resemblance;
  }
  finding.features = generator::features_from_texts(texts_at(json, "features"));
  if (json.contains("reproducer_shows_bug"))
    finding.reproducer_shows_bug = flag_at(json, "reproducer_shows_bug");
  const Json& gist = object_at(json, "gist");
  finding.gist = {text_at(gist, "expression"), text_at(gist, "construct"),
                  text_at(gist, "section")};
  for (const auto& [status, name] : endings)
    if (text_at(json, "ending") == name) finding.status = status;
  if (const Json& printed = object_at(json, "printed_mismatch"); !printed.empty())
    finding.printed_mismatch = {line_at(printed, "expected"), line_at(printed, "actual")};
  finding.script = text_at(json, "script");
  finding.ir_test = text_at(json, "ir_test");
  finding.objection = text_at(json, "objection");
  finding.culprit = text_at(json, "culprit");
  finding.triggers = triggers_from_json(list_at(json, "triggers"));
  finding.user_source = user_source_from_json(object_at(json, "source"));
  finding.reproducer_files = data_files_from_json(object_at(json, "reproducer_files"));
  for (const Json& w : list_at(json, "other_devices")) {
    finding.witnesses.push_back({text_at(w, "id"), text_at(w, "name"), verdict_at(w, "verdict"),
                                 std::nullopt, text_at(w, "version"), text_at(w, "family")});
    if (const Json& device = object_at(w, "same_device"); !device.empty())
      finding.witnesses.back().same_device = device_from_json(device);
  }
  return finding;
}

void write_finding(const fs::path& folder, const finding::Finding& finding,
                   const process::OutputFiles& files) {
  if (fs::is_directory(folder)) return write_finding_files(folder, finding, files);
  check_finding_folder(folder, files);
  const fs::path whole = (fs::absolute(folder) / "").lexically_normal().parent_path();
  const fs::path partial = whole.parent_path() / ("." + whole.filename().string() + ".partial");
  try {
    write_finding_files(partial, finding, files);
    fs::rename(partial, whole);
  } catch (const std::runtime_error&) {
    remove_finding(partial, files);
    throw;
  }
}

void write_ir_files(const fs::path& folder, const finding::Finding& finding,
                    const process::OutputFiles& files) {
  for (const char* name : ir_file_names) files.remove(folder / name, is_ir_file);
  for (const auto& [name, text] : ir_files_of(finding))
    files.write(folder / name, text, is_ir_file);
}

void check_finding_folder(const fs::path& folder, const process::OutputFiles& files) {
  for (const char* name : finding_files) files.check(folder / name);
}

bool holds_finding(const fs::path& folder) {
  return fs::exists(folder / "finding.json") && fs::exists(folder / "reduced.cl");
}

std::optional<std::uint64_t> tokens_of_finding(const fs::path& folder) try {
  const std::uint64_t tokens =
      count_at(parse_document(process::read_file(folder / "finding.json")), "tokens_after");
  return tokens > 0 && holds_finding(folder) ? std::optional(tokens) : std::nullopt;
} catch (const std::runtime_error&) {
  return std::nullopt;
}

void keep_smaller_finding(const fs::path& folder, const process::OutputFiles& files) {
  fs::path kept = folder / "kept-1";
  for (unsigned number = 2; process::is_taken(kept); ++number)
    kept.replace_filename(fmt::format("kept-{}", number));
  fs::create_directory(kept);
  std::vector<std::string> paths = cases::side_files_of(folder / "reduced.cl");
  for (const char* name : finding_files) paths.push_back(folder / name);
  for (const char* name : ir_file_names) paths.push_back(folder / name);
  for (const std::string& name : companions_in(folder)) paths.push_back(folder / name);
  for (const std::string& path : paths)
    if (fs::exists(path)) fs::copy(path, kept);
  files.tell(fmt::format("the earlier result in {} is smaller, so it is kept in {}",
                         folder.string(), kept.string()));
}

void remove_finding(const fs::path& folder, const process::OutputFiles& files) {
  replace_companions(folder, {}, files);
  write_ir_files(folder, {}, files);
  files.remove(folder / "finding.json", is_finding_json);
  cases::remove_case(folder / "reduced.cl", files);
  for (const ReproducerFile& file : reproducers) files.remove(folder / file.name, file.is_own);
  files.remove(folder / "report.md", is_markdown_report);
  if (fs::is_directory(folder) && fs::is_empty(folder)) fs::remove(folder);
}

finding::Finding read_finding(const fs::path& folder) {
  const std::string text = process::read_file(folder / "finding.json");
  finding::Finding finding;
  try {
    finding = finding_from_json(parse_document(text));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}: {}", (folder / "finding.json").string(), error.what()));
  }
  finding.case_text =
      cases::with_side_files_inline(process::read_file(folder / "reduced.cl"), folder);
  for (const ReproducerFile& file : reproducers)
    if (fs::exists(folder / file.name)) finding.*file.text = process::read_file(folder / file.name);
  read_reproducer_files(folder, finding);
  return finding;
}

}  // namespace cldelta::report

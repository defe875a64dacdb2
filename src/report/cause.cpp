#include "report/cause.h"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

namespace cldelta::report {
namespace {

using finding::Cause;
using finding::NamedPass;

constexpr std::string_view ir_file_opening = "; cldelta: the IR ";

std::string ground_text(const Cause& cause) {
  switch (cause.ground) {
    case Cause::Ground::lone_call:
      return fmt::format("`{}` fails in a kernel that does nothing else{}", cause.call.value().text,
                         cause.call->needs_literals ? ", but only with literals" : "");
    case Cause::Ground::drivers_words: return "the driver's message or stack says so";
    case Cause::Ground::moment: return "that is what runs at the step that fails";
    case Cause::Ground::setting: return fmt::format("`{}` cures the case", cause.settings.at(0));
    case Cause::Ground::group_size: return "the case passes with a local size of 1";
    case Cause::Ground::pass: break;
  }
  return "the pass below belongs to it";
}

std::string pass_text(const NamedPass& pass) {
  if (pass.method == NamedPass::Method::skipping)
    return fmt::format("Pass: `{}`. The case passes without it.", pass.name);
  std::string text =
      pass.method == NamedPass::Method::crash
          ? fmt::format("Pass: `{}`. The compiler dies in it, or before the next optional one.",
                        pass.name)
          : fmt::format(
                "Pass: `{}`. It is the first with which the case fails, at `-opt-bisect-limit={}`.",
                pass.name, pass.number);
  if (pass.skip == NamedPass::Skip::not_tried) return text + " It cannot be skipped alone here.";
  text += pass.skip == NamedPass::Skip::one_run ? " Skipping only that run of it"
                                                : " Skipping it alone";
  return text + (pass.skipping_cures ? " cures the case." : " does not cure the case.") +
         (pass.method == NamedPass::Method::limit ? " It may only expose the bug of a later pass."
                                                  : "");
}

std::string_view gap_text(Cause::Gap gap) {
  switch (gap) {
    case Cause::Gap::out_of_time: return "time ran out";
    case Cause::Gap::did_not_repeat: return "the case does not fail in every run";
    case Cause::Gap::unsafe_for_gpu: return "more runs of the case could hang the GPU";
    case Cause::Gap::no_pass_control:
      return "this compiler's passes cannot be limited from outside";
    case Cause::Gap::fails_without_passes:
      return "the case fails without the passes that can be skipped";
    case Cause::Gap::changes_without_passes:
      return "with fewer passes the case fails in another way";
    case Cause::Gap::none: break;
  }
  return "";
}

std::string versions_text(const finding::VersionRange& range) {
  return (range.last_good.empty()
              ? fmt::format("Versions: the oldest that was tried, {}, fails too.", range.first_bad)
              : fmt::format("Versions: the last good one is {}, and the first bad one {}.",
                            range.last_good, range.first_bad)) +
         (range.first_fixed.empty() ? ""
                                    : fmt::format(" It passes again on {}.", range.first_fixed));
}

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

}  // namespace

std::string cause_in_brief(const Cause& cause) {
  std::vector<std::string_view> parts;
  if (cause.stage) parts.push_back(name_of(*cause.stage));
  if (cause.pass) parts.emplace_back(cause.pass->name);
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<std::string> cause_sentences(const finding::Finding& finding) {
  if (!finding.cause) return {};
  const Cause& cause = *finding.cause;
  std::vector<std::string> sentences = {
      cause.stage ? fmt::format("Stage: {}, since {}.", name_of(*cause.stage), ground_text(cause))
                  : "Stage: not known. Nothing that was tried points to one."};
  if (cause.pass)
    sentences.push_back(pass_text(*cause.pass));
  else if (cause.gap != Cause::Gap::none)
    sentences.push_back(fmt::format("Pass: not known, since {}.", gap_text(cause.gap)));
  if (!cause.settings.empty())
    sentences.push_back(
        fmt::format("Settings that cure the case: `{}`.", fmt::join(cause.settings, "`, `")));
  if (!cause.workaround.empty())
    sentences.push_back(fmt::format("Workaround: {} `{}`.",
                                    cause.workaround.starts_with('-') ? "build with" : "run with",
                                    cause.workaround));
  if (const finding::VersionRange range = versions_of(finding); !range.first_bad.empty())
    sentences.push_back(versions_text(range));
  return sentences;
}

std::string describe(const finding::KnownAs& known) {
  constexpr std::string_view reasons[] = {
      "the edits that cure that case cure this one", "the two cases are made of the same things",
      "the same library function fails", "the driver fails in the same way"};
  return fmt::format("this is `{}`{}: {}", known.name,
                     known.is_shipped ? " of cldelta's corpus" : "",
                     reasons[static_cast<unsigned>(known.resemblance)]);
}

Json bisection_json(const finding::Finding& finding) {
  const Cause cause = finding.cause.value_or(Cause());
  const NamedPass pass = cause.pass.value_or(NamedPass());
  const finding::VersionRange range = versions_of(finding);
  return {{"stage", cause.stage ? Json(name_of(*cause.stage)) : Json()},
          {"pass", text_or_null(pass.name)},
          {"skipping_cures",
           pass.skip == NamedPass::Skip::not_tried ? Json() : Json(pass.skipping_cures)},
          {"setting", cause.settings.empty() ? Json() : Json(cause.settings.front())},
          {"last_good", text_or_null(range.last_good)},
          {"first_bad", text_or_null(range.first_bad)},
          {"first_fixed", text_or_null(range.first_fixed)},
          {"function", cause.call ? Json(cause.call->function) : Json()},
          {"settings", cause.settings},
          {"explanation", cause_sentences(finding)}};
}

std::vector<std::pair<std::string, std::string>> ir_files_of(const finding::Finding& finding) {
  std::vector<std::pair<std::string, std::string>> files;
  if (!finding.cause || !finding.cause->pass) return files;
  const NamedPass& pass = *finding.cause->pass;
  for (const auto& [when, ir] :
       {std::pair("before", &pass.ir_before), std::pair("after", &pass.ir_after)})
    if (!ir->empty())
      files.emplace_back(
          fmt::format("{}.{}", when, pass.method == NamedPass::Method::skipping ? "nir" : "ll"),
          fmt::format("{}{} {}\n{}", ir_file_opening, when, pass.name, *ir));
  return files;
}

bool is_ir_file(std::string_view beginning) { return beginning.starts_with(ir_file_opening); }

}  // namespace cldelta::report

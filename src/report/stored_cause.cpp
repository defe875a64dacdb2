#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <stdexcept>

#include "report/cause.h"
#include "report/mismatch_text.h"

namespace cldelta::report {
namespace {

using Names = std::span<const std::string_view>;

// In the order of their enumerators. They are stored, so they do not change.
constexpr std::string_view ground_names[] = {"lone-call", "drivers-words", "moment",
                                             "setting",   "group-size",    "pass"};
constexpr std::string_view gap_names[] = {"",
                                          "out-of-time",
                                          "did-not-repeat",
                                          "unsafe-for-gpu",
                                          "no-pass-control",
                                          "fails-without-passes",
                                          "changes-without-passes"};
constexpr std::string_view method_names[] = {"limit", "crash", "skipping"};
constexpr std::string_view skip_names[] = {"", "one-run", "every-run"};

template <class Enum>
std::string_view name_among(Names names, Enum value) {
  return names[static_cast<std::size_t>(value)];
}

template <class Enum>
Enum enum_at(const Json& json, const std::string& key, Names names) {
  const auto found = std::ranges::find(names, text_at(json, key));
  if (found == names.end())
    throw std::runtime_error(fmt::format("\"{}\" cannot be '{}'", key, text_at(json, key)));
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

Json to_json(const finding::Cause& cause) {
  Json json = Json::object();
  if (cause.stage) {
    json["stage"] = name_of(*cause.stage);
    json["ground"] = name_among(ground_names, cause.ground);
  }
  if (const auto& call = cause.call) {
    json["call"] = {{"function", call->function},
                    {"text", call->text},
                    {"needs_literals", call->needs_literals}};
    if (call->mismatch) json["call"]["mismatch"] = to_json(*call->mismatch);
  }
  if (const auto& pass = cause.pass) {
    json["pass"] = {{"name", pass->name},
                    {"method", name_among(method_names, pass->method)},
                    {"number", pass->number},
                    {"skip", name_among(skip_names, pass->skip)},
                    {"skipping_cures", pass->skipping_cures}};
    if (!pass->ir_before.empty()) json["pass"]["ir_before"] = pass->ir_before;
    if (!pass->ir_after.empty()) json["pass"]["ir_after"] = pass->ir_after;
  }
  if (cause.gap != finding::Cause::Gap::none) json["gap"] = name_among(gap_names, cause.gap);
  json["settings"] = cause.settings;
  if (!cause.workaround.empty()) json["workaround"] = cause.workaround;
  return json;
}

finding::Cause cause_from_json(const Json& json) {
  using finding::Cause;
  using finding::NamedPass;
  Cause cause{.stage = family::parse_stage(text_at(json, "stage")),
              .gap = enum_at<Cause::Gap>(json, "gap", gap_names),
              .settings = texts_at(json, "settings"),
              .workaround = text_at(json, "workaround")};
  if (cause.stage) cause.ground = enum_at<Cause::Ground>(json, "ground", ground_names);
  if (const Json& call = object_at(json, "call"); !call.empty()) {
    cause.call = {text_at(call, "function"), text_at(call, "text"),
                  flag_at(call, "needs_literals")};
    if (const Json& mismatch = object_at(call, "mismatch"); !mismatch.empty())
      cause.call->mismatch = mismatch_from_json(mismatch);
  }
  if (const Json& pass = object_at(json, "pass"); !pass.empty())
    cause.pass = {.name = text_at(pass, "name"),
                  .method = enum_at<NamedPass::Method>(pass, "method", method_names),
                  .number = static_cast<unsigned>(count_at(pass, "number")),
                  .skip = enum_at<NamedPass::Skip>(pass, "skip", skip_names),
                  .skipping_cures = flag_at(pass, "skipping_cures"),
                  .ir_before = text_at(pass, "ir_before"),
                  .ir_after = text_at(pass, "ir_after")};
  if (cause.stage && ((cause.ground == Cause::Ground::lone_call && !cause.call) ||
                      (cause.ground == Cause::Ground::setting && cause.settings.empty())))
    throw std::runtime_error("a cause lacks what its \"ground\" names");
  return cause;
}

}  // namespace cldelta::report

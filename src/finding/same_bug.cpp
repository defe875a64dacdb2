#include "finding/same_bug.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cctype>
#include <cmath>
#include <map>

#include "family/family.h"
#include "generator/feature_names.h"

namespace cldelta::finding {
namespace {

using oracle::Verdict;

// These numbers were fitted to the tuning part of bench/same-bug, and to keep the corpus's bugs
// apart.
constexpr double weight_of_a_type = 0.3;
constexpr double weight_of_a_plain_feature = 0.1;
/// Where a case has nothing more telling. Else one type would decide.
constexpr double weight_of_a_plain_feature_alone = 0.2;
constexpr double least_closeness = 0.72;
constexpr double more_across_verdicts = 0.13;

/// These come with another feature, or with any kernel.
constexpr std::string_view idle_features[] = {
    "int",      "uint",      "pragma",     "options",    "later-version",  "work-item",
    "math",     "integer",   "common",     "vector2",    "vector4",        "vector8",
    "vector16", "geometric", "relational", "collective", "synchronization"};

/// These stay in many a reduced case by accident.
constexpr std::string_view plain_features[] = {
    "if",  "goto", "loop", "break",   "call",   "cast",     "increment", "compare", "add",
    "xor", "or",   "and",  "pointer", "string", "constant", "array",     "vector",  "swizzle"};

/// One name for the functions that drivers implement together: lgamma and lgamma_r, all that read
/// an image, all conversions that do not saturate.
std::string name_of_function(const std::string& name) {
  using enum lang::Operation;
  const lang::Builtin* builtin = lang::find_builtin(name);
  if (!builtin) return name;
  if (builtin->family == lang::Family::image) return std::string(name_of(builtin->operation));
  if (builtin->operation == cos || builtin->operation == tan || builtin->operation == sincos)
    return "sin";
  if (builtin->operation == lgamma_r) return "lgamma";
  if (builtin->operation == max || builtin->operation == clamp) return "min";
  return std::string(generator::feature_of(*builtin));
}

using Clues = std::map<std::string, double>;

Clues clues_in(const Evidence& evidence) {
  Clues clues;
  // The text does not show that a loop is long if its bound is in memory.
  if (evidence.needs_items_and_trips && evidence.needs_items_and_trips->second)
    clues["long-loop"] = 1;
  for (const generator::Feature& feature : evidence.features) {
    if (feature.operand || std::ranges::count(idle_features, feature.name) > 0) continue;
    const lang::Builtin* builtin = lang::find_builtin(feature.name);
    if (const std::optional<lang::Scalar> type = generator::type_named_by(feature))
      clues[std::string(
          name_of(lang::is_float(*type) ? *type : lang::integer_scalar(byte_size(*type), true)))] =
          weight_of_a_type;
    else if (std::ranges::count(plain_features, feature.name) > 0)
      clues[feature.name] = weight_of_a_plain_feature;
    else if (!builtin || builtin->family != lang::Family::work_item || builtin->uses_sub_groups)
      clues[name_of_function(feature.name)] = 1;
  }
  if (std::ranges::none_of(clues, [](const auto& clue) { return clue.second == 1; }))
    for (auto& [name, weight] : clues) weight = std::max(weight, weight_of_a_plain_feature_alone);
  return clues;
}

/// The cosine of the angle between their clues.
double closeness_of(const Profile& a, const Profile& b) {
  if (a.clues.empty() || b.clues.empty()) return a.clues.empty() && b.clues.empty() ? 1 : 0;
  double product = 0;
  for (const auto& [name, weight] : a.clues)
    if (const auto same = b.clues.find(name); same != b.clues.end())
      product += weight * same->second;
  return product / (a.length * b.length);
}

/// Whether the driver said what it objects to. Code that was compiled wrongly may instead give a
/// wrong result, crash or hang, as its data has it.
bool tells_its_objection(const Evidence& evidence) {
  const std::string& text = evidence.signature.text();
  return evidence.verdict == Verdict::build_failure || evidence.signature.is_a_message() ||
         boost::icontains(text, "error!") || text.starts_with("CL_INVALID_");
}

/// True is 1 in a scalar and all ones in a vector's lane. Either may have been widened since.
bool is_wrong_kind_of_true(const Mismatch& mismatch) {
  const auto is_true = [](std::uint64_t bits) {
    return bits == 1 || bits == UINT8_MAX || bits == UINT16_MAX || bits == UINT32_MAX ||
           bits == UINT64_MAX;
  };
  return !lang::is_float(mismatch.scalar) && is_true(mismatch.expected.nominal) &&
         is_true(mismatch.actual);
}

bool have_other_cures(const Evidence& a, const Evidence& b) {
  return (!a.setting.empty() && !b.setting.empty() && a.setting != b.setting) ||
         (a.needs_items_and_trips && b.needs_items_and_trips &&
          a.needs_items_and_trips != b.needs_items_and_trips);
}

std::vector<std::string> components_of(std::string_view family) {
  std::vector<std::string> parts;
  boost::split(parts, family, [](char c) { return c == '+'; });
  for (std::string& part : parts) part = component_of(part);
  return parts;
}

bool overlap(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  return std::ranges::find_first_of(a, b) != a.end();
}

}  // namespace

std::string component_of(std::string_view family) {
  const std::string_view shared = family::with_id(family).component;
  return std::string(shared.empty() ? family : shared);
}

bool share_a_component(std::string_view family, std::string_view other) {
  return overlap(components_of(family), components_of(other));
}

oracle::Signature without_function_names(const oracle::Signature& signature) {
  const auto is_of_a_name = [](unsigned char c) { return std::isalnum(c) || c == '_'; };
  const std::string& text = signature.text();
  constexpr std::string_view intrinsic = "llvm.";
  std::string general;
  for (auto at = text.begin(); at != text.end();) {
    const auto end = std::max(std::find_if_not(at, text.end(), is_of_a_name), at + 1);
    const std::string_view word(at, end);
    if (text.compare(at - text.begin(), intrinsic.size(), intrinsic) == 0) {
      general += "an intrinsic";
      at = std::find(at, text.end(), ' ');
      continue;
    }
    const lang::Builtin* builtin = lang::find_builtin(word);
    general += builtin && !extension_of(*builtin).empty() ? extension_of(*builtin) : word;
    at = end;
  }
  return oracle::Signature(general);
}

void add_cures(Evidence& evidence, std::span<const Trigger> triggers,
               const std::optional<Cause>& cause) {
  const auto has = [&](std::string_view kind, std::string_view subject) {
    return std::ranges::any_of(triggers, [&](const Trigger& trigger) {
      return trigger.kind == kind && trigger.subject == subject;
    });
  };
  evidence.needs_items_and_trips = {has("launch", "alone"), has("long_loop", "")};
  if (cause && cause->call) evidence.lone_function = cause->call->function;
  if (cause && !cause->settings.empty()) evidence.setting = cause->settings.front();
}

Evidence evidence_of(const Finding& finding) {
  Evidence evidence{finding.device.family, finding.verdict, finding.signature, finding.features};
  add_cures(evidence, finding.triggers, finding.cause);
  for (const Witness& witness : finding.witnesses)
    if (is_right(witness.verdict) && !witness.family.empty())
      evidence.passing_families.insert(witness.family);
  for (const Witness& witness : finding.witnesses)
    if (blames_device(witness.verdict)) evidence.passing_families.erase(witness.family);
  evidence.passing_families.erase(evidence.family);
  evidence.mixes_up_true = generator::has_all(finding.features, {"vector"}) &&
                           !finding.mismatches.empty() &&
                           std::ranges::all_of(finding.mismatches, is_wrong_kind_of_true);
  return evidence;
}

Profile::Profile(Evidence from)
    : evidence(std::move(from)),
      components(components_of(evidence.family)),
      clues(clues_in(evidence)),
      general_signature(without_function_names(evidence.signature)),
      has_message(tells_its_objection(evidence)),
      // Many bugs end in one general message, or in one call of abort. An assertion is narrower,
      // and so is a message about a function.
      has_narrow_signature(boost::icontains(evidence.signature.text(), "assertion") ||
                           general_signature != evidence.signature),
      function(name_of_function(evidence.lone_function)) {
  for (const auto& [name, weight] : clues) length = std::hypot(length, weight);
}

std::optional<Likeness> same_bug(const Profile& a, const Profile& b) {
  const Evidence &one = a.evidence, &other = b.evidence;
  if (!overlap(a.components, b.components) || one.passing_families.contains(other.family) ||
      other.passing_families.contains(one.family))
    return std::nullopt;
  const auto alike_by = [&](Resemblance resemblance) {
    return Likeness{resemblance, closeness_of(a, b)};
  };
  const bool has_same_verdict = one.verdict == other.verdict;
  const bool has_message = a.has_message || b.has_message;
  if (has_same_verdict && (has_message || one.verdict == Verdict::compiler_crash) &&
      a.general_signature == b.general_signature &&
      (a.has_narrow_signature || closeness_of(a, b) > 0))
    return alike_by(Resemblance::signature);
  // Two drivers may end differently on one fault of their compiler, but one would not accept it.
  if (has_message && (one.family == other.family || one.verdict == Verdict::wrong_result ||
                      other.verdict == Verdict::wrong_result))
    return std::nullopt;
  if (has_same_verdict && !a.function.empty() && !b.function.empty())
    return a.function == b.function ? std::optional(alike_by(Resemblance::function)) : std::nullopt;
  if (have_other_cures(one, other)) return std::nullopt;
  const Likeness likeness = alike_by(Resemblance::features);
  const bool is_close =
      likeness.closeness >= least_closeness + (has_same_verdict ? 0 : more_across_verdicts);
  return is_close || (one.mixes_up_true && other.mixes_up_true) ? std::optional(likeness)
                                                                : std::nullopt;
}

}  // namespace cldelta::finding

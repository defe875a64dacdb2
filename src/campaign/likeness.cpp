#include "campaign/likeness.h"

#include <algorithm>
#include <cmath>

#include "generator/feature_names.h"
#include "lang/builtins.h"
#include "oracle/text.h"

namespace cldelta::campaign {
namespace {

using lang::Family;

/// A function, and the one whose code it commonly shares.
constexpr std::pair<std::string_view, std::string_view> kin[] = {
    {"cos", "sin"},         {"tan", "sin"},          {"sincos", "sin"},    {"cospi", "sinpi"},
    {"tanpi", "sinpi"},     {"lgamma_r", "lgamma"},  {"atan2pi", "atan2"}, {"max", "min"},
    {"fmax", "fmin"},       {"maxmag", "minmag"},    {"rhadd", "hadd"},    {"sub_sat", "add_sat"},
    {"distance", "length"}, {"shuffle2", "shuffle"}, {"mad_hi", "mul_hi"}, {"mad24", "mul24"}};

std::string name_of_kin(const lang::Builtin& builtin) {
  std::string name = builtin.stem;
  for (const auto& [function, other] : kin)
    if (name == function) name = other;
  return builtin.family == Family::atomic ? "atomic_" + name : name;
}

/// `any` and `all` only stand in for the condition that a vector cannot be.
bool computes_a_value(const lang::Builtin& builtin) {
  return ((builtin.family >= Family::integer && builtin.family <= Family::relational) ||
          builtin.family == Family::shuffle) &&
         builtin.name != "any" && builtin.name != "all";
}

/// Three lanes are laid out as four, which makes that width a matter of its own.
bool is_type_or_width(const std::string& feature) {
  for (int scalar = 0; scalar <= static_cast<int>(lang::Scalar::f64); ++scalar)
    if (feature == lang::name_of(static_cast<lang::Scalar>(scalar))) return true;
  return feature.find(':') != std::string::npos || feature == "vector2" || feature == "vector4" ||
         feature == "vector8" || feature == "vector16";
}

/// It says nothing that the name of the function beside it does not.
bool is_family(const std::string& feature) {
  for (const Family family : {Family::integer, Family::math, Family::common, Family::geometric,
                              Family::relational, Family::synchronization})
    if (feature == generator::feature_of(family)) return true;
  return false;
}

/// Code that was compiled wrongly may give a wrong result, crash or hang, as its data has it, and a
/// compiler that went astray may crash anywhere. A message of the driver's own is another matter.
std::string symptom_of(const finding::Finding& finding) {
  const bool has_message =
      finding.verdict == oracle::Verdict::build_failure ||
      oracle::mentions(finding.signature, {"assertion", "panic", "error:", "unsupported"});
  if (has_message) return finding.signature;
  return finding.verdict == oracle::Verdict::compiler_crash ? "crash" : "wrong code";
}

double weight_of(const Likeness::Profile& profile) {
  double weight = 0;
  for (const auto& [mark, rarity] : profile.marks) weight += rarity;
  return weight;
}

}  // namespace

Likeness::Likeness(const report::Campaign& campaign) {
  for (const report::Shard& shard : campaign.shards) {
    for (const auto& [id, tally] : shard.devices) tests_ += static_cast<double>(tally.tests);
    for (const auto& [feature, count] : shard.features) tests_with_[feature] += count;
  }
}

Likeness::Profile Likeness::profile_of(const finding::Finding& finding,
                                       const generator::Features& form) const {
  // Below one test in a hundred, counts tell more of chance and of steering than of the feature.
  constexpr double least_share = 0.01;
  Profile profile{finding.device.family, symptom_of(finding)};
  for (const std::string& feature : form) {
    if (is_type_or_width(feature) || is_family(feature) || generator::is_commonplace(feature))
      continue;
    const auto count = tests_with_.find(feature);
    const double tests = count == tests_with_.end() ? 0 : static_cast<double>(count->second);
    const lang::Builtin* builtin = lang::find_builtin(feature);
    const std::string mark = builtin ? name_of_kin(*builtin) : feature;
    profile.marks[mark] = -std::log(std::max((tests + 1) / (tests_ + 1), least_share));
    if (builtin && computes_a_value(*builtin)) profile.functions.insert(mark);
  }
  return profile;
}

std::vector<Likeness::Profile> Likeness::profiles_of(const report::Entry& entry) const {
  std::vector<Profile> profiles;
  for (const generator::Features& form : entry.forms)
    profiles.push_back(profile_of(entry.finding, form));
  return profiles;
}

bool are_one_bug(const Likeness::Profile& a, const Likeness::Profile& b) {
  // What they share, at most one kernel in twenty has by chance.
  constexpr double least_shared = 3;
  constexpr double share_of_lighter = 0.65;
  constexpr double share_of_heavier = 0.4;
  if (a.family != b.family || a.symptom != b.symptom) return false;
  if ((!a.functions.empty() || !b.functions.empty()) &&
      std::none_of(a.functions.begin(), a.functions.end(),
                   [&](const std::string& function) { return b.functions.contains(function); }))
    return false;
  double shared = 0;
  for (const auto& [mark, rarity] : a.marks)
    if (const auto other = b.marks.find(mark); other != b.marks.end())
      shared += std::min(rarity, other->second);
  const auto [lighter, heavier] = std::minmax({weight_of(a), weight_of(b)});
  return shared >= std::max({least_shared, share_of_lighter * lighter, share_of_heavier * heavier});
}

generator::Features core_of(const std::vector<generator::Features>& forms) {
  generator::Features core = forms.at(0);
  std::erase_if(core, [&](const std::string& feature) {
    return is_type_or_width(feature) || generator::is_commonplace(feature) ||
           std::any_of(forms.begin(), forms.end(), [&](const generator::Features& form) {
             return !generator::has_all(form, {feature});
           });
  });
  return core;
}

}  // namespace cldelta::campaign

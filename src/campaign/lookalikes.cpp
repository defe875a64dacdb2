#include "campaign/lookalikes.h"

#include <algorithm>
#include <cmath>

#include "campaign/hang_causes.h"
#include "campaign/known_features.h"
#include "case/data.h"
#include "generator/catalogue.h"
#include "generator/feature_names.h"
#include "lang/builtins.h"

namespace cldelta::campaign {
namespace {

using lang::Family;
using Peculiarity = Lookalikes::Peculiarity;

/// A function, and the one whose code it commonly shares.
constexpr std::pair<std::string_view, std::string_view> kin[] = {
    {"cos", "sin"},
    {"tan", "sin"},
    {"sincos", "sin"},
    {"cospi", "sinpi"},
    {"tanpi", "sinpi"},
    {"lgamma_r", "lgamma"},
    {"atan2pi", "atan2"},
    {"max", "min"},
    {"fmax", "fmin"},
    {"maxmag", "minmag"},
    {"rhadd", "hadd"},
    {"sub_sat", "add_sat"},
    {"distance", "length"},
    {"shuffle2", "shuffle"},
    {"mad_hi", "mul_hi"},
    {"mad24", "mul24"},
    {"abs_diff", "abs"},
    {"read_mem_fence", "mem_fence"},
    {"write_mem_fence", "mem_fence"},
};

std::string name_of_kin(const lang::Builtin& builtin) {
  std::string name = builtin.stem;
  for (const auto& [function, other] : kin)
    if (name == function) name = other;
  return builtin.family == Family::atomic ? "atomic_" + name : name;
}

/// `any` and `all` only stand in for the condition that a vector cannot be.
bool computes_a_value(const lang::Builtin& builtin) {
  return generator::computes_on_numbers(builtin) && builtin.operation != lang::Operation::any &&
         builtin.operation != lang::Operation::all;
}

/// It says nothing that the name of the function beside it does not.
bool is_family(const generator::Feature& feature) {
  for (const Family family : {Family::integer, Family::math, Family::common, Family::geometric,
                              Family::relational, Family::synchronization})
    if (feature.name == generator::feature_of(family)) return true;
  return false;
}

/// The operator on the signed type of its operand's size. The reducer makes every integer an `int`
/// that can be one, so another size is part of the bug, unless it only comes with a work-item's id.
std::optional<generator::Feature> sized_operator(const generator::Feature& feature,
                                                 const generator::Features& features) {
  if (!feature.operand || lang::find_builtin(feature.name) || feature.name == "cast")
    return std::nullopt;
  const lang::Scalar type = *feature.operand;
  if (lang::is_float(type) || type == lang::Scalar::boolean || lang::byte_size(type) == 4 ||
      (type == lang::Scalar::u64 && generator::has_all(features, {"work-item"})))
    return std::nullopt;
  return generator::Feature(feature.name, lang::integer_scalar(lang::byte_size(type), true));
}

bool is_cured_by(const Lookalikes::Profile& profile, const char* kind, const std::string& subject) {
  return profile.cures.contains({kind, subject});
}

bool needs_the_optimizer(const Lookalikes::Profile& profile) {
  return is_cured_by(profile, "option", "-cl-opt-disable");
}

/// Code that was compiled wrongly may give a wrong result, crash or hang, as its data has it, and a
/// compiler that went astray may crash anywhere. A message of the driver's own is another matter.
std::string symptom_of(const finding::Finding& finding) {
  const bool has_message =
      finding.verdict == oracle::Verdict::build_failure || finding.signature.is_a_message();
  if (has_message) return finding.signature.text();
  return finding.verdict == oracle::Verdict::compiler_crash ? "crash" : "wrong code";
}

/// Whether one value is expected, and both it and the actual one pass the test.
bool both_values(const finding::Mismatch& mismatch, bool (*test)(lang::Scalar, std::uint64_t)) {
  using Kind = cases::Allowed::Kind;
  return (mismatch.expected.kind == Kind::exact || mismatch.expected.kind == Kind::unordered) &&
         test(mismatch.scalar, mismatch.expected.nominal) && test(mismatch.scalar, mismatch.actual);
}

bool is_float_zero(lang::Scalar scalar, std::uint64_t bits) {
  return lang::is_float(scalar) && cases::float_value(scalar, bits) == 0;
}

/// True is 1 in a scalar and all ones in a vector's lane, and compilers mix the two up. Either may
/// have been converted to another type since.
bool is_a_true(lang::Scalar scalar, std::uint64_t bits) {
  if (lang::is_float(scalar)) return std::abs(cases::float_value(scalar, bits)) == 1;
  return bits == 1 || bits == UINT8_MAX || bits == UINT16_MAX || bits == UINT32_MAX ||
         bits == UINT64_MAX;
}

/// The sizes of the integer types, other than `int`, without which the case passes; each as its
/// signed type.
std::set<lang::Scalar> needed_sizes(const Lookalikes::Profile& profile) {
  std::set<lang::Scalar> sizes;
  for (const unsigned bytes : {1, 2, 8})
    for (const bool is_signed : {false, true})
      if (is_cured_by(profile, "type",
                      std::string(lang::name_of(lang::integer_scalar(bytes, is_signed)))))
        sizes.insert(lang::integer_scalar(bytes, true));
  return sizes;
}

std::set<Peculiarity> peculiarities_of(const finding::Finding& finding,
                                       const Lookalikes::Profile& profile) {
  const auto& marks = profile.marks;
  const auto all_are = [&](bool (*test)(lang::Scalar, std::uint64_t)) {
    return std::all_of(finding.mismatches.begin(), finding.mismatches.end(),
                       [&](const finding::Mismatch& one) { return both_values(one, test); });
  };
  // In a struct or union, a type also decides the layout.
  if (finding.mismatches.empty() || marks.contains("struct") || marks.contains("union")) return {};
  const bool is_optimizers = needs_the_optimizer(profile);
  const std::set<lang::Scalar> sizes = needed_sizes(profile);
  std::set<Peculiarity> peculiarities;
  if (is_optimizers && sizes.contains(lang::Scalar::i8))
    peculiarities.insert(Peculiarity::optimized_char);
  if (is_optimizers && sizes.contains(lang::Scalar::i16))
    peculiarities.insert(Peculiarity::optimized_short);
  if (is_optimizers || profile.functions.empty()) {
    if (all_are(is_float_zero)) peculiarities.insert(Peculiarity::sign_of_zero);
    if (marks.contains("vector") && all_are(is_a_true))
      peculiarities.insert(Peculiarity::value_of_true);
  }
  return peculiarities;
}

template <class T>
bool intersect(const std::set<T>& a, const std::set<T>& b) {
  return std::any_of(a.begin(), a.end(), [&](const T& one) { return b.contains(one); });
}

double weight_of(const Lookalikes::Profile& profile) {
  double weight = 0;
  for (const auto& [mark, rarity] : profile.marks) weight += rarity;
  return weight;
}

/// Two reduced cases of one kind of driver, with one symptom, are one bug in any of three ways:
/// - They share a peculiarity.
/// - They have the same marks and the same cures.
/// - They call the same library functions, and share most of their marks, weighted by rarity.
/// The last two also need them to agree on whether the bug is the optimizer's.
bool are_one_bug(const Lookalikes::Profile& a, const Lookalikes::Profile& b) {
  // What they share, at most one kernel in twelve has by chance.
  constexpr double least_shared = 2.5;
  constexpr double share_of_lighter = 0.65;
  constexpr double share_of_heavier = 0.4;
  if (a.family != b.family || a.symptom != b.symptom) return false;
  if (intersect(a.peculiarities, b.peculiarities)) return true;
  // A bug of the optimizer is not one that shows without it.
  if (!a.cures.empty() && !b.cures.empty() && needs_the_optimizer(a) != needs_the_optimizer(b))
    return false;
  if (!a.marks.empty() && !a.cures.empty() && a.marks == b.marks && a.cures == b.cures) return true;
  if ((!a.functions.empty() || !b.functions.empty()) && !intersect(a.functions, b.functions))
    return false;
  double shared = 0;
  for (const auto& [mark, rarity] : a.marks)
    if (const auto other = b.marks.find(mark); other != b.marks.end())
      shared += std::min(rarity, other->second);
  const auto [lighter, heavier] = std::minmax({weight_of(a), weight_of(b)});
  return shared >= std::max({least_shared, share_of_lighter * lighter, share_of_heavier * heavier});
}

}  // namespace

Lookalikes::Lookalikes(const history::Campaign& campaign) {
  history::Shard total = total_of(campaign);
  for (const auto& [id, tally] : total.devices) tests_ += static_cast<double>(tally.tests);
  tests_with_ = total.features;
  hangs_.shards = {std::move(total)};
  for (const auto& [id, entry] : campaign.entries) {
    if (entry.finding.seen_once)
      hangs_.entries[id] = entry;
    else
      for (const generator::Features& features : entry.reduced_features)
        known_.emplace_back(id, profile_of(entry.finding, features));
  }
}

Lookalikes::Profile Lookalikes::profile_of(const finding::Finding& finding,
                                           const generator::Features& features) const {
  // Below one test in a hundred, counts tell more of chance and of steering than of the feature.
  constexpr double least_share = 0.01;
  constexpr double weight_of_a_size = 2;
  Profile profile{.family = finding.device.family, .symptom = symptom_of(finding)};
  for (const finding::Trigger& trigger : finding.triggers)
    if (!trigger.kind.empty() && trigger.kind != "bound")
      profile.cures.emplace(trigger.kind, trigger.subject);
  for (const generator::Feature& feature : core_of({features})) {
    if (is_family(feature)) continue;
    const auto count = tests_with_.find(feature.name);
    const double tests = count == tests_with_.end() ? 0 : static_cast<double>(count->second);
    const lang::Builtin* builtin = lang::find_builtin(feature.name);
    const generator::Feature mark(builtin ? name_of_kin(*builtin) : feature.name);
    profile.marks[mark] = -std::log(std::max((tests + 1) / (tests_ + 1), least_share));
    if (builtin && computes_a_value(*builtin)) profile.functions.insert(mark);
  }
  for (const generator::Feature& feature : features)
    if (const std::optional<generator::Feature> mark = sized_operator(feature, features))
      profile.marks[*mark] = weight_of_a_size;
  for (const lang::Scalar size : needed_sizes(profile))
    profile.marks[generator::Feature(lang::name_of(size))] = weight_of_a_size;
  profile.peculiarities = peculiarities_of(finding, profile);
  return profile;
}

std::optional<std::string> Lookalikes::find(const finding::Finding& finding,
                                            const std::vector<generator::Features>& reduced) const {
  for (const generator::Features& features : reduced) {
    if (finding.seen_once) return hang_of_same_cause(hangs_, finding.device.family, features);
    const Profile profile = profile_of(finding, features);
    for (const auto& [id, known] : known_)
      if (are_one_bug(profile, known)) return id;
  }
  return std::nullopt;
}

}  // namespace cldelta::campaign

#include "generator/palette.h"

#include <algorithm>

#include "generator/dialect.h"
#include "generator/feature_names.h"

namespace cldelta::generator {
namespace {

/// The features with those that they imply: an operation's type, and a builtin's family.
Features with_implied(const Features& features) {
  Features all;
  for (const Feature& feature : features) {
    all.emplace_back(feature.name);
    if (feature.name == "local-atomic64") all.emplace_back("atomic");
    if (feature.operand) all.emplace_back(lang::name_of(*feature.operand));
    if (const lang::Builtin* builtin = builtin_named(feature.name)) {
      all.emplace_back(feature_of(builtin->family));
      if (!party_feature_of(*builtin).empty()) all.emplace_back(party_feature_of(*builtin));
    }
  }
  std::sort(all.begin(), all.end());
  return all;
}

/// Searches without making a Feature, since the palette is asked at each node that is grown.
bool lists_feature(const Features& sorted, std::string_view name,
                   std::optional<Scalar> operand = {}) {
  using Key = std::pair<std::string_view, std::optional<Scalar>>;
  return std::ranges::binary_search(sorted, Key(name, operand), {}, [](const Feature& feature) {
    return Key(feature.name, feature.operand);
  });
}

}  // namespace

Palette::Palette(const lang::Target& target, const Features& wanted, Features banned,
                 Random& random)
    : wanted_(with_implied(wanted)),
      banned_(std::move(banned)),
      salt_(random.bits()),
      share_(random.between(45, 85)) {
  for (Feature& lacked : features_lacked_by(target)) banned_.push_back(std::move(lacked));
  std::sort(banned_.begin(), banned_.end());

  // Few types at a time, or conversions would outnumber the operations.
  constexpr std::pair<Scalar, unsigned> chances[] = {
      {Scalar::i8, 18},  {Scalar::u8, 18},  {Scalar::i16, 18}, {Scalar::u16, 18},
      {Scalar::i32, 45}, {Scalar::u32, 45}, {Scalar::i64, 33}, {Scalar::u64, 33},
      {Scalar::f32, 35}, {Scalar::f64, 12}, {Scalar::f16, 14}};
  for (const auto& [scalar, percent] : chances) {
    const std::string_view name = lang::name_of(scalar);
    if (scalar == Scalar::f16 && !(target.has("cl_khr_fp16") && permits("pragma"))) continue;
    if (!permits(name) || (!wants(name) && !random.chance(percent))) continue;
    scalars_.insert(scalars_.end(), wants(name) ? 4 : 1, scalar);
    if (lang::is_integer(scalar)) integers_.push_back(scalar);
  }
  if (integers_.empty()) {
    integers_.push_back(random.pick({Scalar::i32, Scalar::u32}));
    scalars_.push_back(integers_.front());
  }

  lanes_ = {1, 1};
  if (!permits("vector")) return;
  const bool has_vectors = wants("vector") || random.chance(45);
  const unsigned usual = random.pick({2U, 2U, 2U, 3U, 3U, 3U, 4U, 4U, 4U, 4U, 8U, 8U, 16U});
  for (const unsigned lanes : {2U, 3U, 4U, 8U, 16U}) {
    const std::string name = "vector" + std::to_string(lanes);
    if (permits(name) &&
        (wants(name) || (has_vectors && (lanes == usual || random.chance(lanes < 8 ? 10 : 4)))))
      lanes_.insert(lanes_.end(), 2, lanes);
  }
}

bool Palette::permits(std::string_view feature) const { return !lists_feature(banned_, feature); }

bool Palette::permits_all(const Features& features) const {
  return std::none_of(features.begin(), features.end(), [&](const Feature& feature) {
    return lists_feature(banned_, feature.name, feature.operand);
  });
}

bool Palette::permits(std::string_view operation, const Type& operand) const {
  return permits(operation) && !lists_feature(banned_, operation, operand_scalar(operand));
}

bool Palette::permits(const Type& numeric) const {
  return permits(lang::name_of(numeric.scalar)) &&
         (!numeric.is_vector() ||
          (permits("vector") && permits("vector" + std::to_string(numeric.lanes))));
}

bool Palette::permits(const Overload& overload) const {
  const std::vector<Type>& parameters = overload.signature.parameters;
  const auto permits_type = [&](const Type& type) {
    if (type.is_pointer() && !permits(lang::name_of(type.element->space))) return false;
    if (type.is_sampler()) return permits("sampler");
    const Type& value = type.is_pointer() ? *type.element : type;
    return !value.is_numeric() || permits(value);
  };
  return permits(feature_of(overload.builtin->family)) &&
         permits(party_feature_of(*overload.builtin)) &&
         (permits("local-atomic64") || !is_local_atomic64(*overload.builtin, overload.operand())) &&
         permits(feature_of(*overload.builtin), overload.operand()) &&
         permits_type(overload.signature.result) &&
         std::all_of(parameters.begin(), parameters.end(), permits_type);
}

bool Palette::wants(std::string_view feature) const { return lists_feature(wanted_, feature); }

bool Palette::has(std::string_view feature) const {
  return feature.empty() || (permits(feature) && (wants(feature) || habit(feature, 100) < share_));
}

unsigned Palette::weight(std::string_view feature, unsigned usual) const {
  return !has(feature) ? 0 : wants(feature) ? 5 * usual : usual;
}

Type Palette::draw_numeric(Random& random) const {
  const Scalar scalar = draw_scalar(random);
  return numeric_type(scalar, draw_lanes(random));
}

const Overload* Palette::draw_overload(Random& random, const Overloads& overloads) const {
  std::vector<const Overload*> best;
  unsigned best_score = 1;
  for (std::size_t i = 0; !wanted_.empty() && i < overloads.size(); ++i) {
    const Overload& overload = overloads[i];
    const Scalar operand = operand_scalar(overload.operand());
    const unsigned score =
        2 * wants(feature_of(*overload.builtin)) + wants(lang::name_of(operand)) +
        (wants("local-atomic64") && is_local_atomic64(*overload.builtin, overload.operand()));
    if (score < best_score || !permits(overload)) continue;
    if (score > best_score) best.clear();
    best_score = score;
    best.push_back(&overload);
  }
  if (!best.empty()) return random.pick(best);
  for (int tries = 0; tries < 12 && !overloads.empty(); ++tries) {
    const Overload& overload = overloads[random.below(overloads.size())];
    if (permits(overload)) return &overload;
  }
  return nullptr;
}

const Overload* Palette::draw_overload(Random& random, const std::vector<Overloads>& lists) const {
  if (lists.empty()) return nullptr;
  const auto is_wanted = [&](const Overload& overload) {
    return wants(feature_of(*overload.builtin));
  };
  std::vector<unsigned> weights;
  weights.reserve(lists.size());
  for (const Overloads& list : lists)
    weights.push_back(!wanted_.empty() && std::ranges::any_of(list, is_wanted) ? 100 : 1);
  return draw_overload(random, lists[random.weighted(weights)]);
}

}  // namespace cldelta::generator

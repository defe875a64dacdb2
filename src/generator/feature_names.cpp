#include "generator/feature_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>

namespace cldelta::generator {
namespace {

constexpr std::string_view binary_features[] = {
    "add",     "subtract", "multiply", "divide",  "modulo",  "and",     "or",
    "xor",     "shift",    "shift",    "compare", "compare", "compare", "compare",
    "compare", "compare",  "logical",  "logical", "comma"};

constexpr std::string_view family_features[] = {
    "work-item",  "integer", "math",          "common",        "geometric", "relational",
    "convert",    "as",      "vector-memory", "shuffle",       "atomic",    "synchronization",
    "async-copy", "printf",  "atomic-object", "address-space", "image",     "collective"};

constexpr std::string_view other_features[] = {
    // clang-format off
    "negate", "complement", "not", "increment", "cast", "conditional", "swizzle", "sizeof",
    "if", "loop", "switch", "goto", "break", "return", "call", "noinline", "pointer", "string",
    "array", "struct", "union", "enum", "packed", "aligned", "initializer", "by-value",
    "volatile", "restrict", "constant", "local", "pragma", "vector",
    "typedef", "compound-literal", "designated", "multi-array", "record-copy", "kernel-constant",
    "pointer-to-pointer", "pointer-compare", "pointer-cast", "alias", "local-atomic64",
    "vector2", "vector3", "vector4", "vector8", "vector16",
    "long-loop", "wide-switch", "deep-nest", "large-array", "large-buffer",
    "dimensions", "offset", "out-of-order", "options",
    "later-version", "fast-math", "debug-info", "uneven-groups", "sequence",
    "sub-group", "work-group-function", "generic", "program-scope", "sampler", "unroll",
    "fourth-dimension", "printf-flag", "printf-precision", "printf-string", "printf-vector",
    "printf-percent", "printf-spare-argument",
    // clang-format on
};

std::set<std::string_view> plain_features() {
  std::set<std::string_view> names(std::begin(other_features), std::end(other_features));
  names.insert(std::begin(binary_features), std::end(binary_features));
  names.insert(std::begin(family_features), std::end(family_features));
  for (auto scalar = Scalar::boolean; scalar <= Scalar::f64;
       scalar = static_cast<Scalar>(static_cast<int>(scalar) + 1))
    names.insert(lang::name_of(scalar));
  return names;
}

/// Nothing if what follows a colon is no scalar type.
std::optional<Feature> read_feature(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return Feature(text);
  for (int scalar = 0; scalar <= static_cast<int>(Scalar::f64); ++scalar)
    if (text.substr(colon + 1) == lang::name_of(static_cast<Scalar>(scalar)))
      return Feature(text.substr(0, colon), static_cast<Scalar>(scalar));
  return std::nullopt;
}

bool is_feature_name(std::string_view name) {
  return plain_features().contains(name) || builtin_named(name);
}

[[noreturn]] void refuse_feature(std::string_view name) {
  std::string known;
  for (const std::string_view feature : plain_features())
    known += fmt::format("{}{}", known.empty() ? "" : ", ", feature);
  throw std::runtime_error(
      fmt::format("'{}' is not a feature. Name a builtin (mad_sat), an operation on a type "
                  "(multiply:long), or one of: {}",
                  name, known));
}

}  // namespace

std::string_view feature_of(BinaryOp op) { return binary_features[static_cast<unsigned>(op)]; }

std::string_view feature_of(lang::Family family) {
  return family_features[static_cast<unsigned>(family)];
}

std::string_view feature_of(const lang::Builtin& builtin) {
  if (builtin.saturates && builtin.family == lang::Family::convert) return "convert_sat";
  const bool name_has_parts = builtin.family == lang::Family::convert ||
                              builtin.family == lang::Family::reinterpret ||
                              builtin.family == lang::Family::vector_memory ||
                              builtin.family == lang::Family::atomic_object;
  return name_has_parts ? builtin.stem : builtin.name;
}

const lang::Builtin* builtin_named(std::string_view feature) {
  for (const lang::Builtin& builtin : lang::all_builtins())
    if (feature_of(builtin) == feature) return &builtin;
  return nullptr;
}

std::string_view party_feature_of(const lang::Builtin& builtin) {
  if (builtin.uses_sub_groups) return "sub-group";
  return builtin.family == lang::Family::collective ? "work-group-function" : "";
}

Scalar operand_scalar(const Type& type) {
  return (type.is_pointer() ? *type.element : type).scalar;
}

bool is_local_atomic64(const lang::Builtin& builtin, const Type& first_parameter) {
  return (builtin.family == lang::Family::atomic ||
          builtin.family == lang::Family::atomic_object) &&
         first_parameter.is_pointer() && first_parameter.element->space == AddressSpace::local &&
         lang::byte_size(first_parameter.element->scalar) == 8;
}

bool is_commonplace(const Feature& feature) {
  constexpr std::string_view common[] = {"int", "uint",    "ulong",    "work-item", "get_global_id",
                                         "add", "compare", "multiply", "cast",      "and"};
  const auto listed = [&](std::string_view name) {
    return std::find(std::begin(common), std::end(common), name) != std::end(common);
  };
  return listed(feature.name) && (!feature.operand || listed(lang::name_of(*feature.operand)));
}

std::optional<lang::Scalar> type_named_by(const Feature& feature) {
  for (int scalar = 0; scalar <= static_cast<int>(Scalar::f64); ++scalar)
    if (feature.name == lang::name_of(static_cast<Scalar>(scalar)))
      return static_cast<Scalar>(scalar);
  return std::nullopt;
}

Features core_of(const std::vector<Features>& reduced) {
  // Three lanes are laid out as four, which makes that width a matter of its own.
  const Features widths = {"vector16", "vector2", "vector4", "vector8"};
  Features core = reduced.at(0);
  std::erase_if(core, [&](const Feature& feature) {
    return feature.operand || type_named_by(feature) || has_all(widths, {feature}) ||
           is_commonplace(feature) || std::ranges::any_of(reduced, [&](const Features& one) {
             return !has_all(one, {feature});
           });
  });
  return core;
}

std::string feature_text(const Feature& feature) {
  return feature.operand ? fmt::format("{}:{}", feature.name, lang::name_of(*feature.operand))
                         : feature.name;
}

Features features_from_texts(const std::vector<std::string>& texts) {
  std::set<Feature> features;
  for (const std::string& text : texts) {
    std::optional<Feature> feature = read_feature(text);
    if (!feature) throw std::runtime_error(fmt::format("'{}' is not a feature", text));
    features.insert(std::move(*feature));
  }
  return {features.begin(), features.end()};
}

Features parse_features(const std::vector<std::string>& names) {
  std::set<Feature> features;
  for (const std::string_view list : names)
    for (std::size_t start = 0; start <= list.size();) {
      const std::size_t end = std::min(list.find_first_of(", ", start), list.size());
      const std::string_view name = list.substr(start, end - start);
      start = end + 1;
      if (name.empty()) continue;
      const std::optional<Feature> feature = read_feature(name);
      if (!feature || !is_feature_name(feature->name)) refuse_feature(name);
      features.insert(*feature);
    }
  return {features.begin(), features.end()};
}

}  // namespace cldelta::generator

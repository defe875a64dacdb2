#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "case/case.h"

namespace cldelta::generator {

/// One thing that a case uses: a construct ("goto", "union", "volatile"), a type ("long", "vector",
/// "vector3"), an operator ("multiply"), a builtin ("mad_sat") or its family ("atomic"), a trait of
/// the launch ("offset"), or an operator or builtin on one type.
struct Feature {
  Feature(const char* plain) : Feature(std::string_view(plain)) {}
  explicit Feature(std::string_view what, std::optional<lang::Scalar> on = std::nullopt);

  std::string name;
  std::optional<lang::Scalar> operand;
  auto operator<=>(const Feature&) const = default;
};

/// Sorted, each once.
using Features = std::vector<Feature>;

Features features_of(const cases::Case& test);

/// Whether each feature of `part` is in `whole`. With the features of a reduced failure as `part`:
/// whether a variant is likely to meet that failure again.
bool has_all(const Features& whole, const Features& part);

bool has_any(const Features& features, const Features& names);

/// As flags, messages and the campaign store spell it: "goto", "multiply:long".
std::string feature_text(const Feature& feature);
/// Reads stored texts back. Any name is taken, since a kernel may call a vendor's own builtin.
/// Throws if what follows a colon is no scalar type.
Features features_from_texts(const std::vector<std::string>& texts);

/// The names that a user gave, each of which may be a list with commas. Throws for an unknown one.
Features parse_features(const std::vector<std::string>& names);

}  // namespace cldelta::generator

#pragma once

#include <string>
#include <vector>

#include "case/case.h"

namespace cldelta::generator {

/// Sorted names of things that a case uses: a construct ("goto", "union", "volatile"), a type
/// ("long", "vector", "vector3"), an operator ("multiply"), a builtin ("mad_sat") or its family
/// ("atomic"), an operator or builtin on a type ("multiply:long"), a trait of the launch
/// ("offset").
using Features = std::vector<std::string>;

Features features_of(const cases::Case& test);

/// Whether each feature of `part` is in `whole`. With the features of a reduced failure as `part`:
/// whether a variant is likely to meet that failure again.
bool has_all(const Features& whole, const Features& part);

/// The names that a user gave, each of which may be a list with commas. Throws for an unknown one.
Features parse_features(const std::vector<std::string>& names);

}  // namespace cldelta::generator

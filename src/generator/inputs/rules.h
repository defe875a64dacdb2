#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "case/case.h"

namespace cldelta::generator {

/// Both ends are included. The type holds every 64-bit integer.
struct NumberRange {
  long double low = 0;
  long double high = 0;
};

/// What the user says of the inputs that a kernel gets. A name is a parameter's, or `global`,
/// `local` or `options`.
struct InputRules {
  std::set<std::string> pinned;
  /// Any value in the range is one that the program may give; without a range, any at all.
  std::map<std::string, std::optional<NumberRange>> varied;
};

/// From the values of --pin, each a list of names, and of --vary, each NAME or NAME=LOW..HIGH.
/// Throws, for the user, unless they are well formed and each name is that of some case.
InputRules parse_input_rules(const std::vector<std::string>& pins,
                             const std::vector<std::string>& variations,
                             std::span<const cases::Case> tests);

/// The part of the range that a type holds. Its ends are in order only if there is one.
NumberRange within_type(NumberRange range, lang::Scalar scalar);

}  // namespace cldelta::generator

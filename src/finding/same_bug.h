#pragma once

#include <compare>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "finding/finding.h"

// The one rule that says whether two reduced failures are one bug. bench/same-bug scores it.
namespace cldelta::finding {

/// All that the rule reads of a failure.
struct Evidence {
  std::string family;
  oracle::Verdict verdict{};
  oracle::Signature signature;
  generator::Features features;
  std::string lone_function;  ///< The library function that fails by itself, if one does.
  std::set<std::string> passing_families;  ///< Other kinds of driver that get the case right.

  /// With vectors, every wrong value is 1 where all ones are expected, or the reverse.
  bool mixes_up_true = false;

  std::string setting;  ///< The first that cures it, if one does.
  /// Whether it passes with one work-item, and with shorter loops. None if that was not tried.
  std::optional<std::pair<bool, bool>> needs_items_and_trips;

  bool operator==(const Evidence&) const = default;
};

Evidence evidence_of(const Finding& finding);
/// Adds what the searches for a failure's triggers and cause have found.
void add_cures(Evidence& evidence, std::span<const Trigger> triggers,
               const std::optional<Cause>& cause);

/// The greater of two is the better match.
struct Likeness {
  Resemblance resemblance{};
  double closeness = 0;  ///< Of the two cases' features, from 0 to 1.

  auto operator<=>(const Likeness&) const = default;
};

/// Evidence, with what follows from it worked out once: a merge compares thousands with thousands.
struct Profile {
  Profile(Evidence from);

  Evidence evidence;
  std::vector<std::string> components;
  std::map<std::string, double> clues;  ///< Features, by how much they tell.
  double length = 0;                    ///< Of the clues, as a vector.
  oracle::Signature general_signature;
  bool has_message = false;
  bool has_narrow_signature = false;
  std::string function;
};

/// Nothing if they are two bugs. One of the two may be unreduced; only its signature can then
/// match.
std::optional<Likeness> same_bug(const Profile& a, const Profile& b);

/// The compiler of a family, which others may have too: "mesa" for Rusticl and for Clover.
std::string component_of(std::string_view family);

/// Whether a bug can be in both. A route for SPIR-V has its producer's compiler and its consumer's.
bool share_a_component(std::string_view family, std::string_view other);

/// With each function of an extension named by that extension, and all of LLVM's intrinsics by one
/// name: a driver that lacks one of them mostly lacks several.
oracle::Signature without_function_names(const oracle::Signature& signature);

}  // namespace cldelta::finding

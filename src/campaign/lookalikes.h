#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "generator/features.h"
#include "history/campaign.h"

namespace cldelta::campaign {

/// Finds the entry of which a reduced failure is another form. A reduced case has little that its
/// bug does not need, so two that share most of their rare features hardly do so by chance.
class Lookalikes {
 public:
  /// A way of going wrong that few bugs share. None is noted for a case with a struct or union.
  enum class Peculiarity : std::uint8_t {
    sign_of_zero,     ///< Every wrong value is a zero of the other sign.
    value_of_true,    ///< With vectors: every wrong value is 1 for all ones, or the reverse.
    optimized_char,   ///< It passes unoptimized, and passes without `char`.
    optimized_short,  ///< Likewise for `short`.
  };

  /// What is compared of one reduced case.
  struct Profile {
    std::string family;
    /// Failures whose causes cannot be the same have different ones.
    std::string symptom;
    /// Each feature but types and widths, and each operator with its size, weighted by its rarity.
    /// Library functions that drivers implement together go by one name.
    std::map<generator::Feature, double> marks;
    std::set<generator::Feature> functions;  ///< Those of the marks that compute a value.
    /// What is peculiar about the failure itself. The forms of an optimizer's bug, which can be any
    /// code that it rewrites to one pattern, may have nothing else in common.
    std::set<Peculiarity> peculiarities;
    std::set<std::pair<std::string, std::string>> cures;  ///< Its triggers' kinds and subjects.
  };

  /// Of the campaign's reduced entries as they are now. A feature's rarity is that among its tests.
  explicit Lookalikes(const history::Campaign& campaign);

  /// The id of an entry that is like the finding, whose reduced cases have these features.
  std::optional<std::string> find(const finding::Finding& finding,
                                  const std::vector<generator::Features>& reduced) const;

 private:
  Profile profile_of(const finding::Finding& finding, const generator::Features& features) const;

  history::Counts tests_with_;
  double tests_ = 0;
  history::Campaign hangs_;  ///< Those of GPUs, which are not reduced: see hang_causes.h.
  std::vector<std::pair<std::string, Profile>> known_;  ///< With the ids of their entries.
};

}  // namespace cldelta::campaign

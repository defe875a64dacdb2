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
  /// What is compared of one reduced case.
  struct Profile {
    std::string family;
    /// Failures whose causes cannot be the same have different ones.
    std::string symptom;
    /// Each feature but types and widths, and each operator with its size, weighted by its rarity.
    /// Library functions that drivers implement together go by one name.
    std::map<std::string, double> marks;
    std::set<std::string> functions;  ///< Those of the marks that compute a value.
    /// What is peculiar about the failure itself. The forms of an optimizer's bug, which can be any
    /// code that it rewrites to one pattern, may have nothing else in common.
    std::set<std::string> peculiarities;
    std::set<std::string> cures;  ///< The edits that its triggers name.
  };

  /// Of the campaign's reduced entries as they are now. A feature's rarity is that among its tests.
  explicit Lookalikes(const history::Campaign& campaign);

  /// The id of an entry that is like one of the finding's forms.
  std::optional<std::string> find(const finding::Finding& finding,
                                  const std::vector<generator::Features>& forms) const;

 private:
  Profile profile_of(const finding::Finding& finding, const generator::Features& form) const;

  history::Counts tests_with_;
  double tests_ = 0;
  std::vector<std::pair<std::string, Profile>> known_;  ///< Each form, with its entry's id.
};

}  // namespace cldelta::campaign

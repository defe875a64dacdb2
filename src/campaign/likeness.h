#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "generator/features.h"
#include "report/campaign.h"

namespace cldelta::campaign {

/// Tells whether two reduced failures are one bug in two forms. A reduced case has little that its
/// bug does not need, so two that share most of their rare features hardly do so by chance.
class Likeness {
 public:
  /// What is compared of one reduced case.
  struct Profile {
    std::string family;
    /// Failures whose causes cannot be the same have different ones.
    std::string symptom;
    /// Each feature but types and widths, weighted by its rarity. Library functions that drivers
    /// implement together go by one name.
    std::map<std::string, double> marks;
    std::set<std::string> functions;  ///< Those of the marks that compute a value.
  };

  /// A feature's rarity is that among the campaign's tests.
  explicit Likeness(const report::Campaign& campaign);

  Profile profile_of(const finding::Finding& finding, const generator::Features& form) const;
  /// One for each of its forms.
  std::vector<Profile> profiles_of(const report::Entry& entry) const;

 private:
  report::Counts tests_with_;
  double tests_ = 0;
};

bool are_one_bug(const Likeness::Profile& a, const Likeness::Profile& b);

/// The features that all the forms have, without types and widths, of which a bug shows in many.
generator::Features core_of(const std::vector<generator::Features>& forms);

}  // namespace cldelta::campaign

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "finding/same_bug.h"
#include "history/campaign.h"

namespace cldelta::campaign {

/// With the features that the first release kept only in the entry.
finding::Evidence evidence_of(const history::Entry& entry);

/// Finds the entry of which a reduced failure is another form.
class Lookalikes {
 public:
  struct Match {
    std::string id;
    std::uint64_t tokens = 0;  ///< Of its case.
    finding::Resemblance resemblance{};
  };

  /// Of the campaign's reduced entries as they are now.
  explicit Lookalikes(const history::Campaign& campaign = {});

  /// The entry that is known by the same name, or else the best match by finding::same_bug.
  std::optional<Match> find(const finding::Profile& profile,
                            const std::optional<finding::KnownAs>& known_as = {}) const;
  /// Likewise for an entry of another campaign, which may be a GPU's hang.
  std::optional<Match> find(const history::Entry& entry) const;

 private:
  struct Reduced {
    Match match;
    finding::Profile profile;
    std::string name;
  };

  std::vector<Reduced> reduced_;
  history::Campaign hangs_;  ///< Those of GPUs, which are not reduced: see hang_causes.h.
};

}  // namespace cldelta::campaign

#include "campaign/lookalikes.h"

#include "campaign/hang_causes.h"

namespace cldelta::campaign {

finding::Evidence evidence_of(const history::Entry& entry) {
  finding::Evidence evidence = finding::evidence_of(entry.finding);
  if (evidence.features.empty() && !entry.reduced_features.empty())
    evidence.features = entry.reduced_features.front();
  return evidence;
}

Lookalikes::Lookalikes(const history::Campaign& campaign) {
  for (const auto& [id, entry] : campaign.entries) {
    const finding::Finding& finding = entry.finding;
    if (finding.seen_once)
      hangs_.entries[id] = entry;
    else if (entry.is_reduced)
      reduced_.push_back({{id, finding.tokens_after},
                          evidence_of(entry),
                          finding.known_as ? finding.known_as->name : ""});
  }
  if (!hangs_.entries.empty()) hangs_.shards = {total_of(campaign)};
}

std::optional<Lookalikes::Match> Lookalikes::find(
    const finding::Profile& profile, const std::optional<finding::KnownAs>& known_as) const {
  std::optional<Match> best;
  std::optional<finding::Likeness> closest;
  for (const Reduced& other : reduced_) {
    if (known_as && !other.name.empty()) {
      if (known_as->name == other.name &&
          finding::share_a_component(profile.evidence.family, other.profile.evidence.family))
        return other.match;
    } else if (const auto likeness = same_bug(profile, other.profile); likeness > closest) {
      closest = likeness;
      best = {other.match.id, other.match.tokens, likeness->resemblance};
    }
  }
  return best;
}

std::optional<Lookalikes::Match> Lookalikes::find(const history::Entry& entry) const {
  if (entry.is_reduced) return find(evidence_of(entry), entry.finding.known_as);
  if (!entry.finding.seen_once || entry.reduced_features.empty() || hangs_.entries.empty())
    return std::nullopt;
  const auto id =
      hang_of_same_cause(hangs_, entry.finding.device.family, entry.reduced_features.front());
  return id ? std::optional(Match{*id}) : std::nullopt;
}

}  // namespace cldelta::campaign

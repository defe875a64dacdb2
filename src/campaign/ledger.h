#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "campaign/lookalikes.h"
#include "campaign/steering.h"
#include "campaign/store.h"
#include "generator/features.h"
#include "history/campaign.h"

namespace cldelta::campaign {

FailureKind kind_of(const finding::Finding& finding);

/// What a task needs to know of a reduced finding to recognize it again.
struct KnownBug {
  std::string id;
  std::vector<finding::Trigger> triggers;
  std::string name;  ///< If it is known from outside the campaign.
};

/// Keeps a campaign's entries so that one bug is one finding, and notes what must be saved.
class Ledger {
 public:
  explicit Ledger(history::Campaign campaign, Steering steering = {});

  const history::Campaign& campaign() const { return campaign_; }
  /// For counts that the ledger does not keep.
  std::vector<history::Shard>& shards() { return campaign_.shards; }
  Steering& steering() { return steering_; }
  /// Empty if nothing has been learned of the entry.
  const EntrySteering& learned_of(const std::string& id) const;
  Store::Changes take_changes() { return std::exchange(changes_, {}); }
  /// Grows whenever an entry comes, goes or gets another case.
  std::uint64_t revision() const { return revision_; }
  /// Valid until then.
  const Lookalikes& lookalikes();

  std::vector<const history::Entry*> entries_of(const FailureKind& kind) const;
  /// The entry that a failure of this kind, in a kernel with these features, can be counted to
  /// without running anything.
  const history::Entry* obvious_match(const FailureKind& kind,
                                      const generator::Features& features) const;
  /// The reduced findings of a kind that a driver of the family may have, the most often hit first.
  std::vector<KnownBug> known_bugs(const FailureKind& kind, const std::string& family) const;
  /// The features that a device's variants should not have all of: those of its frequent bugs,
  /// and of the `known` ones that it has not met yet.
  std::vector<generator::Features> avoided_on(const std::string& device,
                                              std::span<const generator::Features> known = {});

  /// Ignored if the entry has meanwhile been joined to another.
  void count_hit(const std::string& id, const std::string& device);

  /// Notes the features of a kernel that met an entry's bug. What most such kernels lack is not
  /// needed for the bug, whatever its reduced case holds.
  void note_sighting(const std::string& id, const generator::Features& features);

  /// Enters a confirmed failure, or counts it to the entry with its fingerprint. It is a finding at
  /// once if it is the first of its kind, or if `publish` says so. Returns its entry.
  const history::Entry& add(finding::Finding finding, bool publish);

  /// Counts a failure to the finding of a known case, which is entered if it is the first.
  const history::Entry& add_known(finding::Finding finding, bool is_reduced);

  /// Enters a GPU's hang as a finding that is never reduced, or counts it to the `known` one. That
  /// then keeps only those of its features that this kernel has too, if they are given.
  const history::Entry& add_hang(finding::Finding finding,
                                 const std::optional<generator::Features>& features,
                                 const std::optional<std::string>& known);

  /// Replaces an entry's case with a smaller one that is to be reduced further.
  void improve(const std::string& id, finding::Finding finding, bool used_all_its_time);
  /// Ends an entry's reduction. It becomes a finding, unless it is the bug of another: then it is
  /// joined to that. Returns the finding.
  const history::Entry& conclude(const std::string& id, finding::Finding finding);
  /// Counts inputs that showed a fault in a kept kernel.
  void add_kernel_fault(const history::KernelFault& fault);
  /// Counts an entry's hits to another, and removes it.
  const history::Entry& join(const std::string& id, const std::string& into);
  /// For an entry that no longer fails: a finding stays, with a note; any other goes.
  void give_up(const std::string& id);

 private:
  void note_rewritten(const std::string& id);
  void remove(const std::string& id);

  history::Campaign campaign_;
  Steering steering_;
  Store::Changes changes_;
  std::uint64_t revision_ = 0;
  std::optional<Lookalikes> lookalikes_;
};

/// Gives a finding another reduced case of its bug. The smaller of the two becomes its own.
void add_form(finding::Finding& finding, finding::Finding other);
/// Gives it the other's other forms, without that one's own case.
void take_other_forms(finding::Finding& finding, const finding::Finding& other);

/// "pocl-wrong-result-3fa2c1", and unlike every id in the campaign.
std::string new_id(const history::Campaign& campaign, const finding::Finding& finding);

}  // namespace cldelta::campaign

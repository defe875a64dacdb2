#include "campaign/ledger.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/hang_causes.h"
#include "campaign/inputs.h"
#include "campaign/known_features.h"
#include "campaign/plan.h"
#include "finding/fingerprint.h"
#include "generator/feature_names.h"

namespace cldelta::campaign {
namespace {

bool is_better_form(const finding::Finding& a, const finding::Finding& b) {
  return a.tokens_after < b.tokens_after && !a.triggers.empty() && (a.cause || !b.cause) &&
         kind_of(a) == kind_of(b);
}

void add_if_new(std::vector<std::string>& texts, std::string text, std::size_t most) {
  if (texts.size() < most && std::find(texts.begin(), texts.end(), text) == texts.end())
    texts.push_back(std::move(text));
}

/// Of a failure that has the entry's kind. Its features are empty where they are not known.
bool could_be_form_of(const history::Entry& entry, const FailureKind& kind,
                      const generator::Features& features) {
  if (!entry.is_reduced || features.empty()) return true;
  finding::Evidence own = evidence_of(entry);
  if (kind_of(entry.finding) != kind) {
    own.verdict = kind.verdict;
    own.signature = kind.signature;
  }
  return same_bug(own, finding::Evidence{own.family, own.verdict, own.signature, features})
      .has_value();
}

/// Two routes for SPIR-V share their producer, whose message is the same on both.
bool is_of_kind(const finding::Finding& finding, const FailureKind& kind) {
  if (finding.verdict != kind.verdict || finding.seen_once) return false;
  const FailureKind own = kind_of(finding);
  return own == kind ||
         (own.signature == kind.signature && finding::is_telling(kind.verdict, kind.signature) &&
          finding::share_a_component(own.family, kind.family));
}

bool goes_by(const finding::Finding& finding, const std::string& fingerprint) {
  const std::vector<std::string>& others = finding.other_fingerprints;
  return finding.fingerprint == fingerprint ||
         std::find(others.begin(), others.end(), fingerprint) != others.end();
}

}  // namespace

FailureKind kind_of(const finding::Finding& finding) {
  return kind_of(finding.device.family, finding.verdict, finding.signature);
}

void add_form(finding::Finding& finding, finding::Finding other) {
  // A name goes with its case, which therefore stays.
  if (!finding.known_as && !other.known_as && is_better_form(other, finding))
    std::swap(finding, other);
  other.other_forms.push_back(std::move(other.case_text));
  other.other_fingerprints.push_back(std::move(other.fingerprint));
  take_other_forms(finding, other);
}

void take_other_forms(finding::Finding& finding, const finding::Finding& other) {
  constexpr std::size_t most_other_forms = 4;
  constexpr std::size_t most_other_fingerprints = 64;
  for (const std::string& form : other.other_forms)
    if (form != finding.case_text) add_if_new(finding.other_forms, form, most_other_forms);
  for (const std::string& fingerprint : other.other_fingerprints)
    if (fingerprint != finding.fingerprint)
      add_if_new(finding.other_fingerprints, fingerprint, most_other_fingerprints);
}

std::string new_id(const history::Campaign& campaign, const finding::Finding& finding) {
  std::string family = finding.device.family;
  std::erase_if(family, [](unsigned char c) { return !std::islower(c) && !std::isdigit(c); });
  const std::string stem = fmt::format("{}-{}-{}", family.empty() ? "device" : family,
                                       name_of(finding.verdict), finding.fingerprint.substr(0, 6));
  std::string id = stem;
  for (unsigned n = 2; campaign.entries.contains(id); ++n) id = fmt::format("{}-{}", stem, n);
  return id;
}

Ledger::Ledger(history::Campaign campaign, Steering steering)
    : campaign_(std::move(campaign)), steering_(std::move(steering)) {
  // Entries are saved more often than steering is.
  std::erase_if(steering_.entries,
                [&](const auto& entry) { return !campaign_.entries.contains(entry.first); });
}

const EntrySteering& Ledger::learned_of(const std::string& id) const {
  static const EntrySteering nothing;
  const auto learned = steering_.entries.find(id);
  return learned == steering_.entries.end() ? nothing : learned->second;
}

const Lookalikes& Ledger::lookalikes() {
  if (!lookalikes_) lookalikes_.emplace(campaign_);
  return *lookalikes_;
}

void Ledger::note_rewritten(const std::string& id) {
  changes_.rewritten.insert(id);
  lookalikes_.reset();
  ++revision_;
}

void Ledger::remove(const std::string& id) {
  note_rewritten(id);
  steering_.entries.erase(id);
  campaign_.entries.erase(id);
}

std::vector<const history::Entry*> Ledger::entries_of(const FailureKind& kind) const {
  std::vector<const history::Entry*> entries;
  for (const auto& [id, entry] : campaign_.entries)
    if (is_of_kind(entry.finding, kind)) entries.push_back(&entry);
  for (const auto& [id, learned] : steering_.entries)
    if (learned.other_kinds.contains(kind)) entries.push_back(&campaign_.entries.at(id));
  return entries;
}

const history::Entry* Ledger::obvious_match(const FailureKind& kind,
                                            const generator::Features& features) const {
  for (const history::Entry* entry : entries_of(kind)) {
    if (finding::is_telling(kind.verdict, kind.signature) &&
        could_be_form_of(*entry, kind, features))
      return entry;
    // Each run of a kernel that hangs costs a whole timeout.
    const auto fits = [&](const auto& reduced) { return generator::has_all(features, reduced); };
    if (kind.verdict == oracle::Verdict::hang &&
        (!entry->is_reduced ||
         std::any_of(entry->reduced_features.begin(), entry->reduced_features.end(), fits)))
      return entry;
  }
  return nullptr;
}

std::vector<KnownBug> Ledger::known_bugs(const FailureKind& kind, const std::string& family) const {
  std::vector<const history::Entry*> entries = entries_of(kind);
  std::stable_sort(entries.begin(), entries.end(),
                   [](const auto* a, const auto* b) { return hits_of(*a) > hits_of(*b); });
  std::vector<KnownBug> bugs;
  for (const history::Entry* entry : entries) {
    if (!entry->is_reduced || evidence_of(*entry).passing_families.contains(family)) continue;
    const std::optional<finding::KnownAs>& known = entry->finding.known_as;
    bugs.push_back({entry->id, entry->finding.triggers, known ? known->name : ""});
    for (const std::vector<finding::Trigger>& triggers : learned_of(entry->id).other_triggers)
      bugs.push_back({entry->id, triggers});
  }
  return bugs;
}

std::vector<generator::Features> Ledger::avoided_on(const std::string& device,
                                                    std::span<const generator::Features> known) {
  const std::map<std::string, history::DeviceTally>& tallies = campaign_.shards.front().devices;
  const std::uint64_t tests = tallies.contains(device) ? tallies.at(device).tests : 0;
  // Avoiding a bug also hides its neighbours, so a rare one is left be, and more is avoided only
  // while it takes more than its share of the tests. By its hits on the device:
  // - from `hits_to_avoid`, or the first for a known bug: kernels with all the features of one of
  //   its reduced cases;
  // - from `hits_to_widen`: kernels with the features that all those cases have, in any type;
  // - from twice that: of those features, only the ones that four in five of its hits had count.
  constexpr std::uint64_t hits_to_avoid = 2;
  const std::uint64_t hits_to_widen = 4 + tests / 2000;
  // To avoid a bug that needs only a loop would be to test no loop. So a set of features is never
  // avoided once over a fifth of the tests have had it.
  const auto is_narrow = [&](generator::Features features) {
    std::erase_if(features, [](const generator::Feature& feature) {
      return feature.operand == lang::Scalar::i32 || feature.operand == lang::Scalar::u32;
    });
    if (share_with(features, campaign_.shards.front()) > 1.0 / 5)
      steering_.common_sets.insert(features);
    return !steering_.common_sets.contains(features);
  };
  std::vector<generator::Features> avoided;
  // Before that many tests, every feature would seem common.
  constexpr std::uint64_t tests_to_tell_narrow = 20;
  if (campaign_.shards.front().tests >= tests_to_tell_narrow)
    std::ranges::copy_if(known, std::back_inserter(avoided), is_narrow);
  for (const auto& [id, entry] : campaign_.entries) {
    if (entry.reduced_features.empty()) continue;
    const std::uint64_t hits = hits_by_device(entry)[device];
    if (entry.finding.seen_once) {
      if (hits > 0)
        std::ranges::move(
            suspects_of_hang(entry.reduced_features.front(), campaign_.shards.front()),
            std::back_inserter(avoided));
      continue;
    }
    if (hits < (entry.finding.known_as ? 1 : hits_to_avoid)) continue;
    std::copy_if(entry.reduced_features.begin(), entry.reduced_features.end(),
                 std::back_inserter(avoided), is_narrow);
    if (hits < hits_to_widen) continue;
    generator::Features core = generator::core_of(entry.reduced_features);
    if (const EntrySteering& seen = learned_of(id); seen.sightings > 0 && hits >= 2 * hits_to_widen)
      std::erase_if(core, [&](const generator::Feature& feature) {
        const auto with = seen.sightings_with.find(feature);
        return with == seen.sightings_with.end() || 5 * with->second < 4 * seen.sightings;
      });
    if (is_narrow(core)) avoided.push_back(std::move(core));
  }
  return avoided;
}

void Ledger::note_sighting(const std::string& id, const generator::Features& features) {
  if (!campaign_.entries.contains(id)) return;
  EntrySteering& seen = steering_.entries[id];
  ++seen.sightings;
  for (const generator::Feature& feature : features) ++seen.sightings_with[feature];
}

void Ledger::count_hit(const std::string& id, const std::string& device) {
  const auto entry = campaign_.entries.find(id);
  if (entry == campaign_.entries.end()) return;
  ++entry->second.hits[campaign_.shards.front().id][device];
  changes_.counted.insert(id);
}

const history::Entry& Ledger::add(finding::Finding finding, bool publish) {
  const std::string device = finding.device.id;
  const history::Entry* entry = nullptr;
  for (const auto& [id, other] : campaign_.entries)
    if (!entry && goes_by(other.finding, finding.fingerprint) &&
        could_be_form_of(other, kind_of(finding), finding.features))
      entry = &other;
  if (!entry) {
    const std::string id = new_id(campaign_, finding);
    const bool is_first = entries_of(kind_of(finding)).empty();
    entry = &(campaign_.entries[id] = {.id = id,
                                       .finding = std::move(finding),
                                       .is_finding = publish || is_first,
                                       .found_at = campaign_.shards.front().seconds});
    note_rewritten(id);
  }
  count_hit(entry->id, device);
  return *entry;
}

const history::Entry& Ledger::add_known(finding::Finding finding, bool is_reduced) {
  const std::string device = finding.device.id;
  const auto twin = lookalikes().find(evidence_of(finding), finding.known_as);
  const std::string id = twin ? twin->id : new_id(campaign_, finding);
  if (!twin) {
    history::Entry& entry = campaign_.entries[id] = {.id = id,
                                                     .finding = std::move(finding),
                                                     .is_finding = true,
                                                     .is_reduced = is_reduced,
                                                     .reductions = most_reductions,
                                                     .found_at = campaign_.shards.front().seconds};
    if (is_reduced) entry.reduced_features = {entry.finding.features};
    note_rewritten(id);
  }
  count_hit(id, device);
  return campaign_.entries.at(id);
}

const history::Entry& Ledger::add_hang(finding::Finding finding,
                                       const std::optional<generator::Features>& features,
                                       const std::optional<std::string>& known) {
  const std::string device = finding.device.id;
  const std::string id = known ? *known : new_id(campaign_, finding);
  history::Entry& entry = campaign_.entries[id];
  if (known) {
    finding.other_forms.clear();
    add_form(entry.finding, std::move(finding));
    if (features)
      entry.reduced_features = {shared_features(entry.reduced_features.at(0), *features)};
  } else {
    entry = {.id = id,
             .finding = std::move(finding),
             .is_finding = true,
             .reductions = most_reductions,
             .found_at = campaign_.shards.front().seconds,
             .reduced_features = {features.value_or(generator::Features())}};
  }
  note_rewritten(id);
  count_hit(id, device);
  return entry;
}

void Ledger::improve(const std::string& id, finding::Finding finding, bool used_all_its_time) {
  history::Entry& entry = campaign_.entries.at(id);
  entry.finding = std::move(finding);
  entry.reductions += used_all_its_time;
  note_rewritten(id);
}

const history::Entry& Ledger::conclude(const std::string& id, finding::Finding finding) {
  const auto twin = lookalikes().find(evidence_of(finding), finding.known_as);
  history::Entry& entry = campaign_.entries.at(twin ? twin->id : id);
  constexpr std::size_t most_feature_sets = 16;
  if (entry.reduced_features.size() < most_feature_sets &&
      std::ranges::count(entry.reduced_features, finding.features) == 0)
    entry.reduced_features.push_back(finding.features);
  if (entry.id != id) {
    EntrySteering& learned = steering_.entries[entry.id];
    if (const FailureKind kind = kind_of(finding); kind != kind_of(entry.finding)) {
      // A kind stands for the last entry that it was joined to.
      for (auto& [other_id, other] : steering_.entries) other.other_kinds.erase(kind);
      learned.other_kinds.insert(kind);
    }
    constexpr std::size_t most_other_triggers = 3;
    if (!finding.triggers.empty() && learned.other_triggers.size() < most_other_triggers)
      learned.other_triggers.push_back(
          is_better_form(finding, entry.finding) ? entry.finding.triggers : finding.triggers);
    add_form(entry.finding, std::move(finding));
    note_rewritten(entry.id);
    return join(id, entry.id);
  }

  if (!entry.is_finding) entry.found_at = campaign_.shards.front().seconds;
  entry.finding = std::move(finding);
  entry.is_finding = entry.is_reduced = true;
  note_rewritten(id);
  return entry;
}

const history::Entry& Ledger::join(const std::string& id, const std::string& into) {
  history::Entry& kept = campaign_.entries.at(into);
  for (const auto& [shard, counts] : campaign_.entries.at(id).hits)
    for (const auto& [device, count] : counts) kept.hits[shard][device] += count;
  changes_.counted.insert(into);
  remove(id);
  return kept;
}

void Ledger::add_kernel_fault(const history::KernelFault& fault) {
  if (note_fault(campaign_, fault, campaign_.shards.front().id))
    changes_.kernel_faults.insert(fault.id);
}

void Ledger::give_up(const std::string& id) {
  note_rewritten(id);
  history::Entry& entry = campaign_.entries.at(id);
  entry.finding.notes.emplace_back("It did not fail again when it was to be reduced.");
  entry.reductions = most_reductions;
  if (!entry.is_finding) remove(id);
}

}  // namespace cldelta::campaign

#include "campaign/merge.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "campaign/ledger.h"
#include "campaign/lookalikes.h"
#include "campaign/rows.h"
#include "campaign/store.h"

namespace cldelta::campaign {
namespace {

/// Copies those of the part's shards that are news, and returns their ids.
std::set<std::string> take_shards(history::Campaign& merged, const history::Campaign& part) {
  std::set<std::string> taken;
  for (history::Shard shard : part.shards) {
    auto known = std::lower_bound(merged.shards.begin(), merged.shards.end(), shard,
                                  [](const auto& a, const auto& b) { return a.id < b.id; });
    if (known == merged.shards.end() || known->id != shard.id)
      known = merged.shards.insert(known, history::Shard{.seconds = -1});
    if (known->seconds >= shard.seconds) continue;
    taken.insert(shard.id);
    // The first release recorded none.
    for (const auto& [id, entry] : part.entries)
      if (!shard.is_copy && entry.hits.contains(shard.id)) shard.entry_ids.insert(id);
    shard.is_copy = true;
    *known = std::move(shard);
  }
  return taken;
}

auto quality_of(const history::Entry& entry) {
  return std::tuple(entry.is_reduced, entry.is_finding,
                    -static_cast<std::int64_t>(entry.finding.tokens_after));
}

/// Takes one campaign into a merged one.
class Absorption {
 public:
  Absorption(history::Campaign& merged, const history::Campaign& part)
      : merged_(merged), taken_(take_shards(merged, part)), lookalikes_(merged) {
    for (auto& [id, entry] : merged.entries) {
      for (const std::string& shard : taken_)
        if (auto hits = entry.hits.extract(shard)) former_hits_[id].insert(std::move(hits));
      by_fingerprint_.emplace(entry.finding.fingerprint, &entry);
      for (const std::string& other : entry.finding.other_fingerprints)
        by_fingerprint_.emplace(other, &entry);
    }
  }

  void add(const history::Entry& entry) {
    history::Entry* kept = nullptr;
    for (const auto& [shard, counts] : entry.hits) {
      const bool is_taken = taken_.contains(shard);
      if (!is_taken && is_outdated(entry, shard)) continue;
      if (!kept) kept = &place_for(entry);
      for (const auto& [device, count] : counts) {
        std::uint64_t& hits = kept->hits[shard][device];
        // Two copies of a shard share the hits from before they parted.
        hits = is_taken ? hits + count : std::max(hits, count);
      }
    }
    if (kept) improve(*kept, entry);
  }

  /// Drops what its shard has since joined or given up, and keeps what only another copy found.
  void finish() {
    for (auto& [id, hits] : former_hits_)
      if (history::Entry& entry = merged_.entries.at(id); entry.hits.empty()) {
        std::erase_if(hits, [&](const auto& of) { return is_outdated(entry, of.first); });
        entry.hits = std::move(hits);
      }
    std::erase_if(merged_.entries, [](const auto& entry) { return entry.second.hits.empty(); });
  }

 private:
  /// Whether the merged copy of the shard has had this entry, and so knows what became of it. A
  /// reduced entry is final.
  bool is_outdated(const history::Entry& entry, const std::string& shard) const {
    const auto copy = std::ranges::find(merged_.shards, shard, &history::Shard::id);
    return copy == merged_.shards.end() ||
           (!entry.is_reduced && copy->entry_ids.contains(entry.id));
  }

  /// The same entry of the same shard before or after its reduction, which changes the fingerprint.
  history::Entry* other_stage_of(const history::Entry& entry) {
    const auto same = merged_.entries.find(entry.id);
    if (same == merged_.entries.end() || (same->second.is_reduced && entry.is_reduced))
      return nullptr;
    const auto is_its_shard = [&](const auto& hits) { return entry.hits.contains(hits.first); };
    const auto& hits = same->second.hits;
    const bool is_same = same->second.is_reduced
                             ? std::ranges::any_of(former_hits_[entry.id], is_its_shard)
                             : std::ranges::all_of(hits, is_its_shard);
    return is_same ? &same->second : nullptr;
  }

  history::Entry& place_for(const history::Entry& entry) {
    const std::string& fingerprint = entry.finding.fingerprint;
    for (auto [same, end] = by_fingerprint_.equal_range(fingerprint); same != end; ++same)
      if (!are_two_bugs(*same->second, entry)) return *same->second;
    const auto noted = [&](history::Entry& place) -> history::Entry& {
      return *by_fingerprint_.emplace(fingerprint, &place)->second;
    };
    if (const auto alike = lookalikes_.find(entry)) return noted(merged_.entries.at(alike->id));
    history::Entry* const stage = other_stage_of(entry);
    if (stage && stage->is_reduced) return *stage;
    history::Entry fresh = entry;
    fresh.hits.clear();
    if (stage) {
      std::erase_if(by_fingerprint_, [&](const auto& known) { return known.second == stage; });
      fresh.hits = stage->hits;
    } else if (merged_.entries.contains(entry.id)) {
      fresh.id = new_id(merged_, entry.finding);
    }
    history::Entry& place = merged_.entries[fresh.id];
    return noted(place = std::move(fresh));
  }

  /// Two reduced cases can have one fingerprint by chance, as all those of printf do.
  static bool are_two_bugs(const history::Entry& kept, const history::Entry& entry) {
    return kept.is_reduced && entry.is_reduced &&
           kept.finding.fingerprint == entry.finding.fingerprint &&
           !same_bug(evidence_of(kept), evidence_of(entry));
  }

  static void improve(history::Entry& kept, const history::Entry& entry) {
    kept.found_at = std::min(kept.found_at, entry.found_at);
    if (entry.finding.fingerprint != kept.finding.fingerprint && kept.is_reduced) {
      if (entry.is_reduced) add_form(kept.finding, entry.finding);
      return;
    }
    finding::Finding other = entry.finding;
    if (quality_of(entry) > quality_of(kept)) {
      std::swap(kept.finding, other);
      kept.reduced_features = entry.reduced_features;
      kept.is_finding = entry.is_finding;
      kept.is_reduced = entry.is_reduced;
    }
    take_other_forms(kept.finding, other);
  }

  history::Campaign& merged_;
  const std::set<std::string> taken_;
  /// Only of what was there before: the part's own entries have been found to be different bugs.
  const Lookalikes lookalikes_;
  std::multimap<std::string, history::Entry*> by_fingerprint_;
  /// By entry: its hits in the copies of shards that the part's have replaced.
  std::map<std::string, std::map<std::string, history::Counts>> former_hits_;
};

/// The first of two findings gives its id to both, so parts go in an order that only their contents
/// decide: by shard, with the longer of two copies first.
auto merging_order(const history::Campaign& part) {
  std::vector<std::tuple<std::uint64_t, std::string, double>> shards;
  std::string contents;
  for (const history::Shard& shard : part.shards) {
    shards.emplace_back(shard.number, shard.id, -shard.seconds);
    contents += row_of(shard);
  }
  for (const auto& [id, entry] : part.entries) contents += row_of(entry) + entry.finding.case_text;
  return std::pair(std::move(shards), std::move(contents));
}

}  // namespace

void absorb(history::Campaign& merged, const history::Campaign& part) {
  Absorption absorption(merged, part);
  for (const auto& [id, entry] : part.entries) absorption.add(entry);
  absorption.finish();
  for (const auto& [id, fault] : part.kernel_faults) {
    history::KernelFault& kept = merged.kernel_faults.try_emplace(id, fault).first->second;
    history::Counts hits = kept.hits;
    for (const auto& [shard, count] : fault.hits) hits[shard] = std::max(hits[shard], count);
    if (is_plainer(fault, kept)) kept = fault;
    kept.hits = std::move(hits);
  }
}

history::Campaign merge(const std::vector<std::string>& folders, const std::string& into) {
  std::map<decltype(merging_order({})), history::Campaign> parts;
  for (const std::string& folder : folders) {
    history::Campaign part = read_campaign(folder);
    auto order = merging_order(part);
    parts.emplace(std::move(order), std::move(part));
  }
  // Before the store is opened for writing, which may change its format.
  if (holds_campaign(into))
    if (const auto shards = read_campaign(into).shards; !shards.empty() && !shards.front().is_copy)
      throw std::runtime_error(
          fmt::format("{} holds a campaign of its own; merge into a new folder", into));

  Store store(into);
  const history::Campaign before = store.load();
  history::Campaign merged = before;
  for (const auto& [order, part] : parts) absorb(merged, part);

  Store::Changes changes;
  for (const auto& [id, entry] : before.entries)
    if (!merged.entries.contains(id)) changes.rewritten.insert(id);
  for (const auto& [id, entry] : merged.entries) {
    const auto old = before.entries.find(id);
    if (old == before.entries.end() || old->second.finding.case_text != entry.finding.case_text ||
        old->second.finding.other_forms != entry.finding.other_forms ||
        old->second.finding.other_fingerprints != entry.finding.other_fingerprints ||
        quality_of(old->second) != quality_of(entry))
      changes.rewritten.insert(id);
    else if (old->second.hits != entry.hits || old->second.found_at != entry.found_at)
      changes.counted.insert(id);
  }
  for (const auto& [id, fault] : merged.kernel_faults) changes.kernel_faults.insert(id);
  store.save(merged, changes);
  write_page(into, merged, store.files());
  return merged;
}

}  // namespace cldelta::campaign

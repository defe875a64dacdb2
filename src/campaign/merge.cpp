#include "campaign/merge.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "campaign/ledger.h"
#include "campaign/lookalikes.h"
#include "campaign/store.h"

namespace cldelta::campaign {
namespace {

/// Copies those of the part's shards that are news, and returns their ids.
std::set<std::string> take_shards(history::Campaign& merged, const history::Campaign& part) {
  std::set<std::string> taken;
  for (history::Shard shard : part.shards) {
    shard.is_copy = true;
    auto known = std::lower_bound(merged.shards.begin(), merged.shards.end(), shard,
                                  [](const auto& a, const auto& b) { return a.id < b.id; });
    if (known == merged.shards.end() || known->id != shard.id)
      known = merged.shards.insert(known, history::Shard{.seconds = -1});
    if (known->seconds >= shard.seconds) continue;
    taken.insert(shard.id);
    *known = std::move(shard);
  }
  return taken;
}

auto quality_of(const history::Entry& entry) {
  return std::tuple(entry.is_reduced, entry.is_finding,
                    -static_cast<std::int64_t>(entry.finding.tokens_after));
}

}  // namespace

void absorb(history::Campaign& merged, const history::Campaign& part) {
  const std::set<std::string> taken = take_shards(merged, part);
  std::map<std::string, history::Entry*> by_fingerprint;
  for (auto& [id, entry] : merged.entries) {
    std::erase_if(entry.hits, [&](const auto& hits) { return taken.contains(hits.first); });
    by_fingerprint[entry.finding.fingerprint] = &entry;
    for (const std::string& other : entry.finding.other_fingerprints)
      by_fingerprint.emplace(other, &entry);
  }

  // Only what was there before: the part's own entries have been found to be different bugs.
  const Lookalikes lookalikes(merged);
  for (const auto& [id, entry] : part.entries) {
    history::Entry* kept = nullptr;
    for (const auto& [shard, counts] : entry.hits) {
      if (!taken.contains(shard)) continue;
      history::Entry*& known = by_fingerprint[entry.finding.fingerprint];
      if (!known)
        if (const auto alike = lookalikes.find(entry.finding, entry.reduced_features))
          known = &merged.entries.at(*alike);
      if (!known) {
        // An entry with no hit left is this one before it was reduced and got a new fingerprint.
        const auto same = merged.entries.find(id);
        const bool is_free =
            same == merged.entries.end() || (same->second.hits.empty() && !same->second.is_reduced);
        const std::string own = is_free ? id : new_id(merged, entry.finding);
        if (is_free && same != merged.entries.end())
          by_fingerprint[same->second.finding.fingerprint] = nullptr;
        known = &(merged.entries[own] = entry);
        known->id = own;
        known->hits.clear();
      }
      kept = known;
      for (const auto& [device, count] : counts) kept->hits[shard][device] += count;
    }
    if (!kept) continue;
    kept->found_at = std::min(kept->found_at, entry.found_at);
    if (entry.finding.fingerprint != kept->finding.fingerprint && kept->is_reduced) {
      add_form(kept->finding, entry.finding);
      continue;
    }
    finding::Finding other = entry.finding;
    if (quality_of(entry) > quality_of(*kept)) {
      std::swap(kept->finding, other);
      kept->reduced_features = entry.reduced_features;
      kept->is_finding = entry.is_finding;
      kept->is_reduced = entry.is_reduced;
    }
    take_other_forms(kept->finding, other);
  }
  // Their shards have since found them to be known bugs.
  std::erase_if(merged.entries, [](const auto& entry) { return entry.second.hits.empty(); });
}

history::Campaign merge(const std::vector<std::string>& folders, const std::string& into) {
  std::vector<history::Campaign> parts;
  for (const std::string& folder : folders) parts.push_back(read_campaign(folder));

  Store store(into);
  const history::Campaign before = store.load();
  if (!before.shards.empty() && !before.shards.front().is_copy)
    throw std::runtime_error(
        fmt::format("{} holds a campaign of its own; merge into a new folder", into));
  history::Campaign merged = before;
  for (const history::Campaign& part : parts) absorb(merged, part);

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
  store.save(merged, changes);
  write_page(into, merged);
  return merged;
}

}  // namespace cldelta::campaign

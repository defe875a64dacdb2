#include "history/campaign.h"

#include <algorithm>
#include <tuple>

#include "finding/rank.h"

namespace cldelta::history {
namespace {

template <class Map>
void add_up(Map& sum, const Map& part) {
  for (const auto& [key, amount] : part) sum[key] += amount;
}

}  // namespace

Shard total_of(const Campaign& campaign) {
  Shard total;
  for (const Shard& shard : campaign.shards) {
    total.tests += shard.tests;
    total.seconds = std::max(total.seconds, shard.seconds);
    total.seconds_on_known += shard.seconds_on_known;
    total.driver_cpu_seconds += shard.driver_cpu_seconds;
    total.own_cpu_seconds += shard.own_cpu_seconds;
    if (shard.kept_source) {
      if (!total.kept_source) total.kept_source.emplace();
      total.kept_source->kernels.insert(shard.kept_source->kernels.begin(),
                                        shard.kept_source->kernels.end());
    }
    add_up(total.features, shard.features);
    add_up(total.time, shard.time);
    total.events.insert(total.events.end(), shard.events.begin(), shard.events.end());
    for (const auto& [id, tally] : shard.devices) {
      DeviceTally& sum = total.devices[id];
      sum.device = tally.device;
      sum.tests += tally.tests;
      sum.known += tally.known;
      sum.unconfirmed += tally.unconfirmed;
      sum.unexamined += tally.unexamined;
      sum.left_alone |= tally.left_alone;
      add_up(sum.verdicts, tally.verdicts);
    }
  }
  return total;
}

Counts hits_by_device(const Entry& entry) {
  Counts hits;
  for (const auto& [shard, part] : entry.hits) add_up(hits, part);
  return hits;
}

std::uint64_t hits_of(const Entry& entry) {
  std::uint64_t hits = 0;
  for (const auto& [device, count] : hits_by_device(entry)) hits += count;
  return hits;
}

std::vector<const Entry*> findings_of(const Campaign& campaign) {
  std::vector<const Entry*> findings;
  for (const auto& [id, entry] : campaign.entries)
    if (entry.is_finding) findings.push_back(&entry);
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Entry* a, const Entry* b) { return a->found_at < b->found_at; });
  return findings;
}

std::vector<const Entry*> ranked_findings_of(const Campaign& campaign) {
  std::vector<const Entry*> findings = findings_of(campaign);
  std::ranges::stable_sort(findings, std::greater(), [](const Entry* entry) {
    return std::tuple(!entry->finding.known_as, rank_of(entry->finding), entry->is_reduced);
  });
  return findings;
}

std::uint64_t hits_of(const KernelFault& fault) {
  std::uint64_t hits = 0;
  for (const auto& [shard, count] : fault.hits) hits += count;
  return hits;
}

bool is_plainer(const KernelFault& a, const KernelFault& b) {
  return std::pair(a.is_unusual, a.changes.size()) < std::pair(b.is_unusual, b.changes.size());
}

std::vector<const KernelFault*> kernel_faults_of(const Campaign& campaign) {
  std::vector<const KernelFault*> faults;
  for (const auto& [id, fault] : campaign.kernel_faults) faults.push_back(&fault);
  std::ranges::stable_sort(faults, {}, [](const KernelFault* fault) {
    return std::tuple(fault->is_unusual, !fault->kind, fault->kernel, fault->line);
  });
  return faults;
}

}  // namespace cldelta::history

#include "campaign/investigation.h"

#include <fmt/core.h>

#include "finding/title.h"
#include "report/cause.h"

namespace cldelta::campaign {

void Investigation::begin_job(oracle::Verdict verdict) {
  hangs_underway += verdict == oracle::Verdict::hang;
}

void Investigation::end_job(oracle::Verdict verdict, const std::string& activity, double seconds) {
  journal.shard().time[activity] += seconds;
  if (verdict != oracle::Verdict::hang) return;
  --hangs_underway;
  journal.steering().seconds_on_hangs += seconds;
}

void Investigation::count_time_if_known(const std::string& id, double seconds) const {
  const auto& entries = journal.ledger().campaign().entries;
  if (const auto entry = entries.find(id); entry != entries.end() && entry->second.finding.known_as)
    journal.shard().seconds_on_known += seconds;
}

void Investigation::announce(const history::Entry& entry, const device::Device& device,
                             const Origin& origin) const {
  if (const auto& known = entry.finding.known_as)
    return journal.tell(fmt::format("met {}; {}", entry.id, report::describe(*known)));
  journal.tell(entry.is_reduced ? fmt::format("found {} ({} tokens): {}", entry.id,
                                              entry.finding.tokens_after, title_of(entry.finding))
                                : fmt::format("found {} ({} tokens, unreduced)", entry.id,
                                              entry.finding.tokens_after));
  if (origin.variant) reward(device, *origin.variant);
}

}  // namespace cldelta::campaign

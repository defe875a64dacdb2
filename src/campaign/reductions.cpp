#include "campaign/reductions.h"

#include <fmt/core.h>

#include "campaign/stopwatch.h"

namespace cldelta::campaign {

std::vector<Situation::Entry> Reductions::unreduced() const {
  const Ledger& ledger = investigation_.journal.ledger();
  std::vector<Situation::Entry> entries;
  for (const auto& [id, entry] : ledger.campaign().entries) {
    if (entry.is_reduced) continue;
    Situation::Entry waiting{.id = id,
                             .kind = kind_of(entry.finding),
                             .is_finding = entry.is_finding,
                             .tokens = entry.finding.tokens_after,
                             .reductions = entry.reductions,
                             .is_being_reduced = investigation_.reducing.contains(id),
                             .is_put_off = put_off_.contains(id)};
    for (std::size_t at = 0; at < investigation_.devices.size(); ++at)
      if (investigation_.devices[at].id == entry.finding.device.id) waiting.device = at;
    // Older stores may hold a GPU's hang that waits to be reduced.
    waiting.is_put_off |= waiting.device && waiting.kind.verdict == oracle::Verdict::hang &&
                          waiting.kind.signature == oracle::Signature("launch") &&
                          hang_is_costly(investigation_.devices[*waiting.device]);
    if (const auto underway = investigation_.reducing.find(id);
        underway != investigation_.reducing.end() && underway->second.slices->is_stopped())
      waiting.stopped_with = underway->second.budget - underway->second.slices->seconds_worked();
    if (const auto& features = ledger.learned_of(id).variant_features;
        features && !entry.is_finding)
      waiting.novelty = investigation_.known_features.novelty(waiting.kind.family, *features);
    entries.push_back(std::move(waiting));
  }
  return entries;
}

void Reductions::start(const Reduce& order) {
  Journal& journal = investigation_.journal;
  const history::Entry& entry = journal.ledger().campaign().entries.at(order.id);
  const device::Device& device = investigation_.devices[order.device];
  const auto tokens = std::make_shared<std::atomic<std::size_t>>(entry.finding.tokens_after);
  const auto slices = std::make_shared<Slices>(order.slice, investigation_.stop,
                                               [&jobs = investigation_.jobs] { jobs.wake(); });
  investigation_.reducing[entry.id] = {device.id, tokens, slices, order.seconds};
  const oracle::Verdict verdict = entry.finding.verdict;
  investigation_.begin_job(verdict);
  DeviceSteering& learned = journal.steering().devices[device.id];
  double& spent = verdict == oracle::Verdict::wrong_result ? learned.seconds_reducing_wrong_results
                                                           : learned.seconds_reducing_others;
  // Charged in advance, so that free jobs do not all go to one kind.
  spent += least_reduction_seconds;
  ReductionTask task{
      .finding = entry.finding,
      .device = &device,
      .origin = investigation_.origins[entry.id],
      .known = journal.ledger().known_bugs(kind_of(entry.finding), device.family),
      .known_cases = &investigation_.known_cases,
      .lookalikes = journal.ledger().lookalikes(),
      .settings = {.budget = as_milliseconds(order.seconds),
                   .cancellation = &investigation_.stop,
                   .on_progress = [tokens](const reducer::Progress& now) { *tokens = now.tokens; },
                   .yield = [slices] { return as_milliseconds(slices->yield()); }},
      .is_last_try = order.has_full_time && entry.reductions + 1 == most_reductions};
  for (const device::Device& witness : investigation_.devices)
    if (!journal.tally(witness).left_alone) task.witnesses.push_back(witness);

  const auto reduced = std::make_shared<Reduced>(Reduced{.is_interrupted = true});
  auto work = [&oracle = investigation_.oracle, reduced, task = std::move(task)] {
    *reduced = reduce_entry(oracle, task);
  };
  auto then = [this, reduced, &device, &spent, verdict, order](const Jobs::Ending& ending) {
    const Investigation::Underway ended = investigation_.reducing.extract(order.id).mapped();
    const double seconds = ended.slices->seconds_worked();
    investigation_.journal.shard().time["reducing"] -= ended.seconds_counted;
    investigation_.end_job(verdict, "reducing", seconds);
    spent += seconds - least_reduction_seconds;
    if (!ending.error.empty())
      investigation_.journal.record_event(
          fmt::format("could not reduce {}: {}", order.id, ending.error));
    enter(order.id, device, std::move(*reduced),
          order.has_full_time && !investigation_.stop.is_cancelled(), seconds);
  };
  investigation_.jobs.start(std::move(work), std::move(then));
}

void Reductions::resume(const Resume& order) {
  investigation_.reducing.at(order.id).slices->resume(order.slice);
}

std::size_t Reductions::count_stopped() {
  std::size_t stopped = 0;
  for (auto& [id, underway] : investigation_.reducing) {
    if (!underway.slices->is_stopped()) continue;
    ++stopped;
    const double worked = underway.slices->seconds_worked();
    investigation_.journal.shard().time["reducing"] +=
        worked - std::exchange(underway.seconds_counted, worked);
  }
  return stopped;
}

void Reductions::enter(const std::string& id, const device::Device& device, Reduced reduced,
                       bool had_full_time, double seconds) {
  Ledger& ledger = investigation_.journal.ledger();
  const Origin origin = std::move(investigation_.origins[id]);
  investigation_.origins.erase(id);
  if (!reduced.is_interrupted) ledger.steering().entries[id].variant_features.reset();
  if (reduced.is_interrupted) {
    put_off_.insert(id);
  } else if (reduced.is_final) {
    const history::Entry& entry = ledger.conclude(id, std::move(*reduced.finding));
    investigation_.count_time_if_known(entry.id, seconds);
    investigation_.known_features = KnownFeatures(ledger.campaign());
    if (entry.id == id)
      investigation_.announce(entry, device, origin);
    else
      ++investigation_.journal.tally(device).known;
  } else if (reduced.finding) {
    ledger.improve(id, std::move(*reduced.finding), had_full_time);
  } else if (reduced.same_as) {
    investigation_.count_time_if_known(ledger.join(id, *reduced.same_as).id, seconds);
    ++investigation_.journal.tally(device).known;
  } else {
    ledger.give_up(id);
  }
  // Counted as hits, these would tell of the reducer and not of the generator.
  for (Suspect& other : reduced.others)
    if (!ledger.obvious_match(kind_of(other), {})) suspects_.add(std::move(other));
}

std::vector<std::string> Reductions::describe() const {
  std::vector<std::string> lines;
  for (const auto& [id, underway] : investigation_.reducing)
    lines.push_back(
        fmt::format("{} on {}: {} tokens", id, underway.device, underway.tokens->load()));
  return lines;
}

}  // namespace cldelta::campaign

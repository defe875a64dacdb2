#include "campaign/reductions.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/stopwatch.h"

namespace cldelta::campaign {
namespace {

constexpr double reduction_seconds = 150;
constexpr double least_reduction_seconds = 4;

}  // namespace

const device::Device* Reductions::device_of(const history::Entry& entry) {
  for (const device::Device& device : investigation_.devices)
    if (device.id == entry.finding.device.id && !investigation_.journal.tally(device).left_alone)
      return &device;
  return nullptr;
}

double& Reductions::seconds_reducing(const finding::Finding& finding) {
  return seconds_reducing_[{finding.device.id, finding.verdict == oracle::Verdict::wrong_result}];
}

/// A failure that is likely known, or one whose reduction has run out of time before.
bool Reductions::is_long_shot(const history::Entry& entry) const {
  return investigation_.novelty_of(entry) < familiar || entry.reductions > 0;
}

/// Hangs and second tries come last. Otherwise each device's wrong results, and its other failures,
/// get equal time, so that a run of new crashes does not keep wrong code waiting. Among those, bugs
/// that are surely new come first, then the least familiar. Long shots get at most a third as much
/// time as testing.
const history::Entry* Reductions::next_to_reduce() {
  const bool is_rationed = !investigation_.is_testing_over &&
                           3 * seconds_on_long_shots_ > investigation_.seconds_testing();
  const history::Entry* next = nullptr;
  const auto rank = [&](const history::Entry& entry) {
    return std::tuple(entry.reductions, entry.finding.verdict == oracle::Verdict::hang,
                      seconds_reducing(entry.finding), !entry.is_finding,
                      -investigation_.novelty_of(entry), entry.finding.tokens_after);
  };
  for (const auto& [id, entry] : investigation_.journal.ledger().campaign().entries) {
    if (entry.is_reduced || entry.reductions >= most_reductions ||
        investigation_.reducing.contains(id) || put_off_.contains(id) || !device_of(entry) ||
        !investigation_.can_afford(entry.finding.verdict))
      continue;
    if (is_rationed && is_long_shot(entry)) continue;
    if (!next || rank(entry) < rank(*next)) next = &entry;
  }
  return next;
}

/// A first try gets the time of some hundred builds, so that one stubborn case does not keep the
/// others waiting.
double Reductions::seconds_to_reduce(const history::Entry& entry) {
  if (investigation_.is_testing_over) return reduction_seconds;
  const double first = std::max(500 * investigation_.seconds_per_test(*device_of(entry)), 15.0);
  return std::min(entry.reductions == 0 ? first : 3 * first, reduction_seconds);
}

bool Reductions::start() {
  Journal& journal = investigation_.journal;
  const history::Entry* entry = investigation_.settings.reduce ? next_to_reduce() : nullptr;
  if (!entry) return false;
  const double full_time = seconds_to_reduce(*entry);
  const double seconds = std::min(full_time, journal.seconds_left().value_or(1e9) - 1);
  if (seconds < least_reduction_seconds) return false;

  const device::Device& device = *device_of(*entry);
  const bool has_full_time = seconds == full_time;
  const auto tokens = std::make_shared<std::atomic<std::size_t>>(entry->finding.tokens_after);
  investigation_.reducing[entry->id] = {device.id, tokens};
  const oracle::Verdict verdict = entry->finding.verdict;
  if (verdict == oracle::Verdict::hang) investigation_.hangs.begin();
  const bool long_shot = is_long_shot(*entry);
  // Charged in advance, so that free jobs do not all go to one kind.
  double& spent = seconds_reducing(entry->finding) += least_reduction_seconds;
  ReductionTask task{
      .finding = entry->finding,
      .device = &device,
      .origin = investigation_.origins[entry->id],
      .known = journal.ledger().known_bugs(kind_of(entry->finding)),
      .settings = {.budget = as_milliseconds(seconds),
                   .cancellation = &investigation_.stop,
                   .on_progress = [tokens](const reducer::Progress& now) { *tokens = now.tokens; }},
      .is_last_try = has_full_time && entry->reductions + 1 == most_reductions};
  for (const device::Device& witness : investigation_.devices)
    if (!journal.tally(witness).left_alone) task.witnesses.push_back(witness);

  const auto reduced = std::make_shared<Reduced>(Reduced{.is_interrupted = true});
  auto work = [&oracle = investigation_.oracle, reduced, task = std::move(task)] {
    *reduced = reduce_entry(oracle, task);
  };
  auto then = [this, reduced, &device, &spent, has_full_time, verdict, long_shot,
               id = entry->id](const Jobs::Ending& ending) {
    investigation_.reducing.erase(id);
    if (verdict == oracle::Verdict::hang) investigation_.hangs.end(ending.seconds);
    spent += ending.seconds - least_reduction_seconds;
    investigation_.journal.shard().time["reducing"] += ending.seconds;
    if (!ending.error.empty())
      investigation_.journal.record_event(fmt::format("could not reduce {}: {}", id, ending.error));
    if (long_shot) seconds_on_long_shots_ += ending.seconds;
    end(id, device, std::move(*reduced), has_full_time && !investigation_.stop.is_cancelled());
  };
  investigation_.jobs.start(std::move(work), std::move(then));
  return true;
}

void Reductions::end(const std::string& id, const device::Device& device, Reduced reduced,
                     bool had_full_time) {
  Ledger& ledger = investigation_.journal.ledger();
  const Origin origin = investigation_.origins.extract(id).mapped();
  if (reduced.is_interrupted) {
    put_off_.insert(id);
  } else if (reduced.is_final) {
    const history::Entry& entry = ledger.conclude(id, std::move(*reduced.finding),
                                                  std::move(reduced.features), reduced.same_as);
    investigation_.known_features = KnownFeatures(ledger.campaign());
    if (entry.id == id)
      investigation_.announce(entry, device, origin);
    else
      ++investigation_.journal.tally(device).known;
  } else if (reduced.finding) {
    ledger.improve(id, std::move(*reduced.finding), had_full_time);
  } else if (reduced.same_as) {
    ledger.join(id, *reduced.same_as);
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

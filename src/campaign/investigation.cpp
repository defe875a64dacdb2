#include "campaign/investigation.h"

#include <fmt/core.h>

#include <algorithm>

#include "case/source.h"

namespace cldelta::campaign {
namespace {

constexpr std::ptrdiff_t most_suspects_of_a_kind = 32;
constexpr std::ptrdiff_t most_ahead_of_a_kind = 8;
constexpr std::ptrdiff_t most_unreduced_of_a_kind = 100;
constexpr double reduction_seconds = 150;
/// Below this novelty, a failure is likelier to be a known bug than a new one.
constexpr double familiar = 0.05;
constexpr double least_reduction_seconds = 4;

FailureKind kind_of_suspect(const Suspect& suspect) {
  const reducer::Failure& failure = suspect.failure;
  return {failure.device->family, failure.result.verdict, failure.result.signature};
}

/// A large kernel, or one with a large array, is likelier to be slow to compile than to hang.
std::pair<bool, std::size_t> bulk_of(const Suspect& suspect) {
  const cases::Case& test = suspect.failure.examined.test;
  const auto& variant = suspect.origin.variant;
  return {variant && generator::has_all(variant->features, {"large-array"}),
          cases::source_of(test).size()};
}

}  // namespace

bool Investigation::count_if_obvious(const Suspect& suspect) {
  Ledger& ledger = context_.journal.ledger();
  const auto& variant = suspect.origin.variant;
  const report::Entry* match = ledger.obvious_match(
      kind_of_suspect(suspect), variant ? variant->features : generator::Features());
  if (!match) return false;
  count_known(match->id, *suspect.failure.device, suspect.origin);
  return true;
}

void Investigation::count_known(const std::string& id, const device::Device& device,
                                const Origin& origin) {
  Ledger& ledger = context_.journal.ledger();
  ledger.count_hit(id, device.id);
  if (origin.variant) ledger.note_sighting(id, origin.variant->features);
  ++context_.journal.tally(device).known;
}

double Investigation::seconds_testing() { return context_.journal.shard().time["testing"]; }

double Investigation::novelty_of(const Suspect& suspect) const {
  const auto& variant = suspect.origin.variant;
  return variant ? known_forms_.novelty(suspect.failure.device->family, variant->features) : 1;
}

double Investigation::novelty_of(const report::Entry& entry) const {
  const auto origin = origins_.find(entry.id);
  if (entry.is_finding || origin == origins_.end() || !origin->second.variant) return 1;
  return known_forms_.novelty(entry.finding.device.family, origin->second.variant->features);
}

/// A failure that is likely known, or one whose reduction has run out of time before.
bool Investigation::is_long_shot(const report::Entry& entry) const {
  return novelty_of(entry) < familiar || entry.reductions > 0;
}

bool Investigation::can_afford(oracle::Verdict verdict) {
  return verdict != oracle::Verdict::hang || is_testing_over || hangs_.allows(seconds_testing());
}

void Investigation::add(Suspect suspect) {
  if (count_if_obvious(suspect)) return;
  const auto is_alike = [kind = kind_of_suspect(suspect)](const Suspect& other) {
    return kind_of_suspect(other) == kind;
  };
  suspects_.push_back(std::move(suspect));
  if (std::count_if(suspects_.begin(), suspects_.end(), is_alike) <= most_suspects_of_a_kind)
    return;
  const auto dullest =
      std::min_element(suspects_.begin(), suspects_.end(), [&](const Suspect& a, const Suspect& b) {
        return is_alike(a) && (!is_alike(b) || novelty_of(a) < novelty_of(b));
      });
  ++context_.journal.tally(*dullest->failure.device).unexamined;
  suspects_.erase(dullest);
}

void Investigation::abandon() {
  for (const Suspect& suspect : suspects_)
    if (!count_if_obvious(suspect)) ++context_.journal.tally(*suspect.failure.device).unexamined;
  suspects_.clear();
}

/// Whether it may wait for a reduction. Those that are less novel do not stand in its way.
bool Investigation::has_room(const Suspect& suspect) const {
  const double novelty = novelty_of(suspect);
  std::ptrdiff_t waiting = 0;
  std::ptrdiff_t ahead = 0;
  for (const report::Entry* entry :
       context_.journal.ledger().entries_of(kind_of_suspect(suspect))) {
    if (entry->is_reduced || entry->reductions > 0) continue;
    ++waiting;
    ahead += novelty_of(*entry) >= novelty;
  }
  return waiting < most_unreduced_of_a_kind &&
         (!context_.settings.reduce || ahead < most_ahead_of_a_kind);
}

bool Investigation::start_triage(bool only_new) {
  Ledger& ledger = context_.journal.ledger();
  suspects_.remove_if([&](const Suspect& suspect) { return count_if_obvious(suspect); });
  auto chosen = suspects_.end();
  std::tuple<bool, double, std::pair<bool, std::size_t>> best;
  for (auto suspect = suspects_.begin(); suspect != suspects_.end(); ++suspect) {
    const FailureKind kind = kind_of_suspect(*suspect);
    if (!can_afford(kind.verdict)) continue;
    const std::vector<const report::Entry*> entries = ledger.entries_of(kind);
    if (entries.empty() ? confirming_.contains(kind) : only_new) continue;
    // While the first of a kind is being reduced, its triggers are worth waiting for.
    if (entries.size() == 1 && reducing_.contains(entries[0]->id)) continue;
    const double novelty = novelty_of(*suspect);
    if (novelty >= familiar && !has_room(*suspect)) continue;
    const auto rank = std::tuple(
        !entries.empty(), -novelty,
        kind.verdict == oracle::Verdict::hang ? bulk_of(*suspect) : std::pair<bool, std::size_t>());
    if (chosen != suspects_.end() && !(rank < best)) continue;
    best = rank;
    chosen = suspect;
  }
  if (chosen == suspects_.end()) return false;

  const FailureKind kind = kind_of_suspect(*chosen);
  const device::Device& device = *chosen->failure.device;
  const auto triaged = std::make_shared<Triaged>();
  // Without room, it is still worth knowing which bug it is, so as to steer away from that.
  const bool is_wanted = has_room(*chosen);
  if (kind.verdict == oracle::Verdict::hang) hangs_.begin();
  context_.jobs.start(
      [&oracle = context_.oracle, triaged, is_wanted, suspect = std::move(*chosen),
       known = ledger.known_bugs(kind)] {
        *triaged = is_wanted ? triage(oracle, suspect, known)
                             : Triaged{.same_as = explaining_bug(oracle, suspect.failure, known),
                                       .origin = suspect.origin};
      },
      [this, triaged, is_wanted, &device,
       mark = confirming_.insert(kind)](const Jobs::Ending& ending) {
        Journal& journal = context_.journal;
        if (mark->verdict == oracle::Verdict::hang) hangs_.end(ending.seconds);
        confirming_.erase(mark);
        journal.shard().time["confirming"] += ending.seconds;
        if (!ending.error.empty())
          journal.record_event(
              fmt::format("{}: could not confirm a failure: {}", device.id, ending.error));
        if (ending.cancelled || (!is_wanted && !triaged->same_as))
          ++journal.tally(device).unexamined;
        else
          end_triage(device, std::move(*triaged));
      });
  suspects_.erase(chosen);
  return true;
}

void Investigation::end_triage(const device::Device& device, Triaged triaged) {
  Ledger& ledger = context_.journal.ledger();
  report::DeviceTally& tally = context_.journal.tally(device);
  if (triaged.same_as) {
    count_known(*triaged.same_as, device, triaged.origin);
  } else if (!triaged.confirmed) {
    ++tally.unconfirmed;
  } else if (const report::Entry& entry =
                 ledger.add(std::move(*triaged.confirmed), !context_.settings.reduce);
             hits_of(entry) > 1) {
    ++tally.known;
  } else {
    if (context_.settings.reduce) origins_[entry.id] = triaged.origin;
    if (entry.is_finding) announce(entry, device, triaged.origin);
  }
}

void Investigation::announce(const report::Entry& entry, const device::Device& device,
                             const Origin& origin) {
  context_.journal.tell(
      entry.is_reduced
          ? fmt::format("found {} ({} tokens): {}", entry.id, entry.finding.tokens_after,
                        title_of(entry.finding))
          : fmt::format("found {} ({} tokens, unreduced)", entry.id, entry.finding.tokens_after));
  if (origin.variant) context_.reward(device, *origin.variant);
}

const device::Device* Investigation::device_of(const report::Entry& entry) {
  for (const device::Device& device : context_.devices)
    if (device.id == entry.finding.device.id && !context_.journal.tally(device).left_alone)
      return &device;
  return nullptr;
}

double& Investigation::seconds_reducing(const finding::Finding& finding) {
  return seconds_reducing_[{finding.device.id, finding.verdict == oracle::Verdict::wrong_result}];
}

/// Hangs and second tries come last. Otherwise each device's wrong results, and its other failures,
/// get equal time, so that a run of new crashes does not keep wrong code waiting. Among those, bugs
/// that are surely new come first, then the least familiar. Long shots get at most a third as much
/// time as testing.
const report::Entry* Investigation::next_to_reduce() {
  const bool is_rationed = !is_testing_over && 3 * seconds_on_long_shots_ > seconds_testing();
  const report::Entry* next = nullptr;
  const auto rank = [&](const report::Entry& entry) {
    return std::tuple(entry.reductions, entry.finding.verdict == oracle::Verdict::hang,
                      seconds_reducing(entry.finding), !entry.is_finding, -novelty_of(entry),
                      entry.finding.tokens_after);
  };
  for (const auto& [id, entry] : context_.journal.ledger().campaign().entries) {
    if (entry.is_reduced || entry.reductions >= most_reductions || reducing_.contains(id) ||
        put_off_.contains(id) || !device_of(entry) || !can_afford(entry.finding.verdict))
      continue;
    if (is_rationed && is_long_shot(entry)) continue;
    if (!next || rank(entry) < rank(*next)) next = &entry;
  }
  return next;
}

/// A first try gets the time of some hundred builds, so that one stubborn case does not keep the
/// others waiting.
double Investigation::seconds_to_reduce(const report::Entry& entry) {
  if (is_testing_over) return reduction_seconds;
  const double first = std::max(500 * context_.seconds_per_test(*device_of(entry)), 15.0);
  return std::min(entry.reductions == 0 ? first : 3 * first, reduction_seconds);
}

bool Investigation::start_reduction() {
  Journal& journal = context_.journal;
  const report::Entry* entry = context_.settings.reduce ? next_to_reduce() : nullptr;
  if (!entry) return false;
  const double full_time = seconds_to_reduce(*entry);
  const double seconds = std::min(full_time, journal.seconds_left().value_or(1e9) - 1);
  if (seconds < least_reduction_seconds) return false;

  const device::Device& device = *device_of(*entry);
  const bool has_full_time = seconds == full_time;
  const auto tokens = std::make_shared<std::atomic<std::size_t>>(entry->finding.tokens_after);
  reducing_[entry->id] = {device.id, tokens};
  const oracle::Verdict verdict = entry->finding.verdict;
  if (verdict == oracle::Verdict::hang) hangs_.begin();
  const bool long_shot = is_long_shot(*entry);
  // Charged in advance, so that free jobs do not all go to one kind.
  double& spent = seconds_reducing(entry->finding) += least_reduction_seconds;
  ReductionTask task{
      .finding = entry->finding,
      .device = &device,
      .origin = origins_[entry->id],
      .known = journal.ledger().known_bugs(kind_of(entry->finding)),
      .settings = {.budget = std::chrono::milliseconds(static_cast<std::int64_t>(seconds * 1e3)),
                   .cancellation = &context_.stop,
                   .on_progress = [tokens](const reducer::Progress& now) { *tokens = now.tokens; }},
      .is_last_try = has_full_time && entry->reductions + 1 == most_reductions};
  for (const device::Device& witness : context_.devices)
    if (!journal.tally(witness).left_alone) task.witnesses.push_back(witness);

  const auto reduced = std::make_shared<Reduced>(Reduced{.is_interrupted = true});
  context_.jobs.start(
      [&oracle = context_.oracle, reduced, task = std::move(task)] {
        *reduced = reduce_entry(oracle, task);
      },
      [this, reduced, &device, &spent, has_full_time, verdict, long_shot,
       id = entry->id](const Jobs::Ending& ending) {
        reducing_.erase(id);
        if (verdict == oracle::Verdict::hang) hangs_.end(ending.seconds);
        spent += ending.seconds - least_reduction_seconds;
        context_.journal.shard().time["reducing"] += ending.seconds;
        if (!ending.error.empty())
          context_.journal.record_event(fmt::format("could not reduce {}: {}", id, ending.error));
        if (long_shot) seconds_on_long_shots_ += ending.seconds;
        end_reduction(id, device, std::move(*reduced),
                      has_full_time && !context_.stop.is_cancelled());
        known_forms_ = KnownForms(context_.journal.ledger().campaign());
      });
  return true;
}

void Investigation::end_reduction(const std::string& id, const device::Device& device,
                                  Reduced reduced, bool had_full_time) {
  Ledger& ledger = context_.journal.ledger();
  const Origin origin = origins_.extract(id).mapped();
  if (reduced.is_interrupted) {
    put_off_.insert(id);
  } else if (reduced.is_final) {
    const report::Entry& entry =
        ledger.conclude(id, std::move(*reduced.finding), std::move(reduced.form), reduced.same_as);
    if (entry.id == id)
      announce(entry, device, origin);
    else
      ++context_.journal.tally(device).known;
  } else if (reduced.finding) {
    ledger.improve(id, std::move(*reduced.finding), had_full_time);
  } else if (reduced.same_as) {
    ledger.join(id, *reduced.same_as);
    ++context_.journal.tally(device).known;
  } else {
    ledger.give_up(id);
  }
  // Counted as hits, these would tell of the reducer and not of the generator.
  for (Suspect& other : reduced.others)
    if (!ledger.obvious_match(kind_of_suspect(other), {})) add(std::move(other));
}

std::vector<std::string> Investigation::describe_reductions() const {
  std::vector<std::string> lines;
  for (const auto& [id, underway] : reducing_)
    lines.push_back(
        fmt::format("{} on {}: {} tokens", id, underway.device, underway.tokens->load()));
  return lines;
}

}  // namespace cldelta::campaign

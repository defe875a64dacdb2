#include "campaign/suspects.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "case/source.h"

namespace cldelta::campaign {
namespace {

constexpr std::ptrdiff_t most_suspects_of_a_kind = 32;

}  // namespace

bool Suspects::count_if_obvious(const Suspect& suspect) {
  Ledger& ledger = investigation_.journal.ledger();
  const auto& variant = suspect.origin.variant;
  const history::Entry* match =
      ledger.obvious_match(kind_of(suspect), variant ? variant->features : generator::Features());
  if (!match) return false;
  count_known(match->id, *suspect.failure.device, suspect.origin);
  return true;
}

void Suspects::count_known(const std::string& id, const device::Device& device,
                           const Origin& origin) {
  Ledger& ledger = investigation_.journal.ledger();
  ledger.count_hit(id, device.id);
  if (origin.variant) ledger.note_sighting(id, origin.variant->features);
  ++investigation_.journal.tally(device).known;
}

double Suspects::novelty_of(const Suspect& suspect) const {
  const auto& variant = suspect.origin.variant;
  return variant ? investigation_.known_features.novelty(suspect.failure.device->family,
                                                         variant->features)
                 : 1;
}

void Suspects::add(Suspect suspect) {
  if (suspect.failure.result.seen_once || count_if_obvious(suspect)) return;
  const auto is_alike = [kind = kind_of(suspect)](const Suspect& other) {
    return kind_of(other) == kind;
  };
  if (suspect.failure.result.verdict == oracle::Verdict::hang)
    suspect.source_size = cases::source_of(suspect.failure.examined.test).size();
  suspects_.push_back(std::move(suspect));
  if (std::count_if(suspects_.begin(), suspects_.end(), is_alike) <= most_suspects_of_a_kind)
    return;
  const auto dullest =
      std::min_element(suspects_.begin(), suspects_.end(), [&](const Suspect& a, const Suspect& b) {
        return is_alike(a) && (!is_alike(b) || novelty_of(a) < novelty_of(b));
      });
  ++investigation_.journal.tally(*dullest->failure.device).unexamined;
  suspects_.erase(dullest);
}

void Suspects::abandon() {
  for (const Suspect& suspect : suspects_)
    if (!count_if_obvious(suspect))
      ++investigation_.journal.tally(*suspect.failure.device).unexamined;
  suspects_.clear();
}

std::vector<Situation::Suspect> Suspects::review() {
  if (const std::uint64_t revision = investigation_.journal.ledger().revision();
      std::exchange(reviewed_revision_, revision) != revision)
    suspects_.remove_if([&](const Suspect& suspect) { return count_if_obvious(suspect); });
  std::vector<Situation::Suspect> waiting;
  for (const Suspect& suspect : suspects_) {
    const FailureKind kind = kind_of(suspect);
    const auto entries = investigation_.journal.ledger().entries_of(kind);
    const auto& variant = suspect.origin.variant;
    waiting.push_back(
        {.kind = kind,
         .novelty = novelty_of(suspect),
         .has_large_array = variant && generator::has_all(variant->features, {"large-array"}),
         .source_size = suspect.source_size,
         .entries_of_its_kind = entries.size(),
         .is_kind_being_confirmed = confirming_.contains(kind),
         .is_only_entry_being_reduced =
             entries.size() == 1 && investigation_.reducing.contains(entries[0]->id)});
  }
  return waiting;
}

void Suspects::start(const Confirm& order) {
  const Ledger& ledger = investigation_.journal.ledger();
  const auto chosen = std::next(suspects_.begin(), static_cast<std::ptrdiff_t>(order.suspect));
  const FailureKind kind = kind_of(*chosen);
  const device::Device& device = *chosen->failure.device;
  const auto triaged = std::make_shared<Triaged>();
  const bool is_wanted = order.may_become_entry;
  investigation_.begin_job(kind.verdict);
  investigation_.jobs.start(
      [&oracle = investigation_.oracle, &cases = investigation_.known_cases, triaged, is_wanted,
       suspect = std::move(*chosen), known = ledger.known_bugs(kind, device.family)] {
        *triaged = (is_wanted ? triage : recognize)(oracle, suspect, known, cases);
      },
      [this, triaged, is_wanted, &device,
       mark = confirming_.insert(kind)](const Jobs::Ending& ending) {
        Journal& journal = investigation_.journal;
        investigation_.end_job(mark->verdict, "confirming", ending.seconds);
        confirming_.erase(mark);
        if (!ending.error.empty())
          journal.record_event(
              fmt::format("{}: could not confirm a failure: {}", device.id, ending.error));
        if (ending.cancelled || (!is_wanted && !triaged->same_as && !triaged->known_case))
          ++journal.tally(device).unexamined;
        else
          end_triage(device, std::move(*triaged), ending.seconds);
      });
  suspects_.erase(chosen);
}

void Suspects::end_triage(const device::Device& device, Triaged triaged, double seconds) {
  Ledger& ledger = investigation_.journal.ledger();
  history::DeviceTally& tally = investigation_.journal.tally(device);
  if (triaged.same_as) {
    count_known(*triaged.same_as, device, triaged.origin);
    investigation_.count_time_if_known(*triaged.same_as, seconds);
  } else if (triaged.known_case) {
    const history::Entry& entry =
        ledger.add_known(std::move(*triaged.known_case), triaged.is_known_case_reduced);
    ++tally.known;
    investigation_.count_time_if_known(entry.id, seconds);
    investigation_.known_features = KnownFeatures(ledger.campaign());
    if (hits_of(entry) == 1) investigation_.announce(entry, device, triaged.origin);
  } else if (!triaged.confirmed) {
    ++tally.unconfirmed;
  } else if (const history::Entry& entry =
                 ledger.add(std::move(*triaged.confirmed), !investigation_.settings.reduce);
             hits_of(entry) > 1) {
    ++tally.known;
  } else {
    if (investigation_.settings.reduce) {
      investigation_.origins[entry.id] = triaged.origin;
      if (const auto& variant = triaged.origin.variant)
        ledger.steering().entries[entry.id].variant_features = variant->features;
    }
    if (entry.is_finding) investigation_.announce(entry, device, triaged.origin);
  }
}

}  // namespace cldelta::campaign

#include "reducer/trigger.h"

#include <algorithm>

#include "case/source.h"
#include "lang/printer.h"
#include "process/cancellation.h"
#include "reducer/bounds.h"
#include "reducer/parallel.h"
#include "reducer/remedy.h"

namespace cldelta::reducer {
namespace {

constexpr std::size_t most_builds_to_explain = 3;
constexpr std::size_t most_single_sites = 4;

/// The edited cases that could show one trigger: with all its sites edited, and then with each.
struct Lead {
  Trigger trigger;
  std::vector<std::optional<cases::Case>> cases;
};

std::vector<Lead> leads_in(const Subject& subject) {
  std::vector<Lead> leads;
  for (const RemedyKind& kind : all_remedy_kinds()) {
    const Remedies remedies = kind.find(subject);
    for (auto first = remedies.begin(); first != remedies.end(); ++first) {
      const auto is_alike = [&](const Remedy& other) { return other.subject == first->subject; };
      if (std::any_of(remedies.begin(), first, is_alike)) continue;
      std::vector<const Move*> moves;
      for (const Remedy& remedy : remedies)
        if (is_alike(remedy)) moves.push_back(&remedy.move);
      Lead& lead = leads.emplace_back(
          Lead{{std::string(kind.name), first->subject, "passes " + first->description}});
      lead.cases.push_back(remedied(subject, moves));
      for (std::size_t at = 0; moves.size() > 1 && at < std::min(moves.size(), most_single_sites);
           ++at)
        lead.cases.push_back(remedied(subject, std::span(moves).subspan(at, 1)));
    }
  }
  return leads;
}

void find_remedies(Prober& prober, unsigned jobs, std::vector<Trigger>& triggers) {
  const std::vector<Lead> leads = leads_in(prober.subject());
  std::vector<Probe::Outcome> outcomes(leads.size(), Probe::Outcome::unfit);
  run_in_parallel(leads.size(), jobs, [&](std::size_t at) {
    for (const std::optional<cases::Case>& edited : leads[at].cases)
      if (outcomes[at] == Probe::Outcome::unfit) outcomes[at] = prober.probe(edited).outcome;
  });
  for (std::size_t at = 0; at < leads.size(); ++at)
    if (outcomes[at] == Probe::Outcome::passes) triggers.push_back(leads[at].trigger);
}

bool computes_the_same(const oracle::Examined& original, const oracle::Examined& edited) {
  const launch::Results& before = original.run.results;
  const launch::Results& after = edited.run.results;
  if (original.run.status != reference::Status::ran || after.size() < before.size())
    return *original.test.source == *edited.test.source;
  for (std::size_t at = 0; at < before.size(); ++at)
    if (!before[at].empty() && before[at] != after[at]) return false;
  return true;
}

/// Edits that only fit the values of one run are no use to a user, even where the results agree.
bool is_general(const Trigger& trigger) {
  return trigger.kind != "builtin" && trigger.kind != "argument" && trigger.kind != "operation" &&
         trigger.kind != "branch" && trigger.kind != "jump" && trigger.kind != "stride";
}

void try_on_original(Prober& prober, const Failure& original, unsigned jobs,
                     std::vector<Trigger>& triggers) {
  const Subject& subject = prober.subject();
  // If printing alone cures it, an edit of the tree proves nothing.
  const bool survives_printing = !subject.test.rejection &&
                                 lang::is_printable(subject.test.program) &&
                                 prober.probe(cases::reparse(subject.test, subject.target)).fails();
  std::vector<std::optional<cases::Case>> cases;
  for (const Trigger& trigger : triggers) {
    std::optional<cases::Case>& edited =
        cases.emplace_back(remedied(subject, trigger.kind, trigger.subject));
    if (edited && !survives_printing && *edited->source != *subject.test.source) edited.reset();
  }
  const oracle::Examined before{.test = subject.test, .run = original.examined.run};
  run_in_parallel(triggers.size(), jobs, [&](std::size_t at) {
    const Probe probe = prober.probe(cases[at]);
    triggers[at].cures_original = probe.passes();
    triggers[at].is_workaround =
        probe.passes() && is_general(triggers[at]) && computes_the_same(before, *probe.examined);
  });
}

bool identifies_its_bug(const Trigger& trigger) {
  const auto kinds = all_remedy_kinds();
  return std::any_of(kinds.begin(), kinds.end(), [&](const RemedyKind& kind) {
    return kind.identifies && kind.name == trigger.kind;
  });
}

}  // namespace

std::vector<Trigger> find_triggers(oracle::Oracle& oracle, const Reduction& reduction,
                                   const Failure* original, const Settings& settings) {
  std::vector<Trigger> triggers;
  if (!reduction.reduced.device || reduction.failures == 0) return triggers;
  const Deadline deadline(settings);
  const auto prepare = [&](Prober& prober, std::string_view stage) {
    if (reduction.failures < reduction.runs)
      prober.examiner().allow_for_rate(reduction.failures, reduction.runs);
    if (settings.on_progress)
      settings.on_progress({reduction.tokens_after, stage, reduction.statistics.builds});
  };
  try {
    Prober prober(oracle, reduction.reduced, deadline);
    prepare(prober, "triggers");
    // A failure that a warm worker does not show would make every edit look like a cure.
    if (!prober.probe(prober.subject().test).fails()) prober.examiner().uses_fresh_workers = true;
    find_remedies(prober, settings.jobs, triggers);
    if (original && !triggers.empty()) {
      Prober on_original(oracle, *original, deadline);
      on_original.examiner().uses_fresh_workers = prober.examiner().uses_fresh_workers;
      prepare(on_original, "workarounds");
      try_on_original(on_original, *original, settings.jobs, triggers);
    }
    prepare(prober, "bounds");
    if (lang::is_printable(prober.subject().test.program)) find_bounds(prober, triggers);
  } catch (const OutOfTime&) {
  } catch (const process::Cancelled&) {
  }
  return triggers;
}

std::optional<cases::Case> without_trigger(const Trigger& trigger, const cases::Case& test,
                                           const lang::Target& target) {
  const cases::Case written = with_own_source(test);
  return remedied(Subject(written, {.target = target}), trigger.kind, trigger.subject);
}

bool explains(oracle::Oracle& oracle, std::span<const Trigger> triggers, const Failure& failure) {
  if (!failure.device || std::none_of(triggers.begin(), triggers.end(), identifies_its_bug))
    return false;
  const Deadline none({});
  Prober prober(oracle, failure, none);
  std::vector<cases::Case> edited;
  for (const Trigger& trigger : triggers) {
    if (!identifies_its_bug(trigger)) continue;
    std::optional<cases::Case> without = remedied(prober.subject(), trigger.kind, trigger.subject);
    if (!without) return false;
    edited.push_back(std::move(*without));
  }
  std::size_t cures = 0;
  for (std::size_t at = 0; at < std::min(edited.size(), most_builds_to_explain); ++at) {
    const Probe probe = prober.probe(edited[at]);
    if (probe.fails()) return false;
    cures += probe.passes();
  }
  return cures > 0;
}

}  // namespace cldelta::reducer

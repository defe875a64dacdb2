#include "reducer/trigger.h"

#include <algorithm>

#include "case/source.h"
#include "lang/printer.h"
#include "process/cancellation.h"
#include "reducer/parallel.h"
#include "reducer/triggers/bounds.h"
#include "reducer/triggers/cures.h"
#include "reducer/triggers/remedy.h"

namespace cldelta::reducer {
namespace {

constexpr std::size_t most_builds_to_explain = 3;

bool computes_the_same(const oracle::Examined& original, const oracle::Examined& edited) {
  const cases::Results& before = original.run.results;
  const cases::Results& after = edited.run.results;
  if (original.run.status != reference::Status::ran || after.size() < before.size())
    return *original.test.source == *edited.test.source;
  return std::equal(before.begin(), before.end(), after.begin());
}

/// Edits that only fit the values of one run are no use to a user, even where the results agree.
bool is_general(const Trigger& trigger) {
  return trigger.kind != "builtin" && trigger.kind != "argument" && trigger.kind != "operation" &&
         trigger.kind != "branch" && trigger.kind != "jump" && trigger.kind != "stride" &&
         trigger.kind != "sampler" && trigger.kind != "format" && trigger.kind != "dimension" &&
         trigger.kind != "printf";
}

void try_on_original(EditTester& edit_tester, const Failure& original, unsigned jobs,
                     std::vector<Trigger>& triggers) {
  const Subject& subject = edit_tester.subject();
  // If printing alone cures it, an edit of the tree proves nothing.
  const bool survives_printing =
      !subject.test.rejection && lang::is_printable(subject.test.program) &&
      edit_tester.try_edit(cases::reparse(subject.test, subject.target)).fails();
  std::vector<std::optional<cases::Case>> cases;
  for (const Trigger& trigger : triggers) {
    std::optional<cases::Case>& edited =
        cases.emplace_back(remedied(subject, trigger.kind, trigger.subject));
    if (edited && !survives_printing && *edited->source != *subject.test.source) edited.reset();
  }
  const oracle::Examined before{.test = subject.test, .run = original.examined.run};
  run_in_parallel(triggers.size(), jobs, [&](std::size_t at) {
    const EditResult tried = edit_tester.try_edit(cases[at]);
    triggers[at].cures_original = tried.is_cured();
    triggers[at].is_workaround =
        tried.is_cured() && is_general(triggers[at]) && computes_the_same(before, *tried.examined);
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
  if (!reduction.reduced.device || reduction.failures == 0 ||
      reduction.reduced.examined.test.is_sequence() ||
      oracle.is_left_alone(*reduction.reduced.device))
    return triggers;
  if (original && reduction.cropped) original = &reduction.cropped->failure;
  if (original && original->examined.test.is_sequence()) original = nullptr;
  const Deadline deadline(settings);
  const auto prepare = [&](EditTester& edit_tester, std::string_view stage) {
    edit_tester.tester().uses_fresh_workers = reduction.needs_fresh_worker;
    if (reduction.failures < reduction.runs)
      edit_tester.tester().allow_for_rate(reduction.failures, reduction.runs);
    if (settings.on_progress)
      settings.on_progress({reduction.tokens_after, stage, reduction.statistics.builds});
  };
  try {
    deadline.check();
    EditTester edit_tester(oracle, reduction.reduced, deadline);
    prepare(edit_tester, "triggers");
    triggers = find_cures(edit_tester, settings.jobs);
    if (original && !triggers.empty() && !is_large(original->examined)) {
      EditTester on_original(oracle, *original, deadline);

      prepare(on_original, "original");
      try_on_original(on_original, *original, settings.jobs, triggers);
    }
    prepare(edit_tester, "bounds");
    if (lang::is_printable(edit_tester.subject().test.program)) find_bounds(edit_tester, triggers);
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

bool explains(oracle::Oracle& oracle, std::span<const Trigger> triggers, const Failure& failure,
              const Settings& settings) {
  if (!failure.device || failure.examined.test.is_sequence() ||
      std::none_of(triggers.begin(), triggers.end(), identifies_its_bug))
    return false;
  const Deadline deadline(settings);
  EditTester edit_tester(oracle, failure, deadline);
  std::vector<cases::Case> edited;
  for (const Trigger& trigger : triggers) {
    if (!identifies_its_bug(trigger)) continue;
    std::optional<cases::Case> without =
        remedied(edit_tester.subject(), trigger.kind, trigger.subject);
    if (!without) return false;
    edited.push_back(std::move(*without));
  }
  std::size_t cures = 0;
  try {
    for (std::size_t at = 0; at < std::min(edited.size(), most_builds_to_explain); ++at) {
      const EditResult tried = edit_tester.try_edit(edited[at]);
      if (tried.fails()) return false;
      cures += tried.is_cured();
    }
  } catch (const OutOfTime&) {
    return false;
  }
  return cures > 0;
}

}  // namespace cldelta::reducer

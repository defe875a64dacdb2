#include "reducer/triggers/cures.h"

#include <algorithm>

#include "reducer/parallel.h"
#include "reducer/triggers/remedy.h"

namespace cldelta::reducer {
namespace {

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

}  // namespace

std::vector<Trigger> find_cures(EditTester& edit_tester, unsigned jobs) {
  const std::vector<Lead> leads = leads_in(edit_tester.subject());
  std::vector<EditResult::Outcome> outcomes(leads.size(), EditResult::Outcome::unfit);
  run_in_parallel(leads.size(), jobs, [&](std::size_t at) {
    for (const std::optional<cases::Case>& edited : leads[at].cases)
      if (outcomes[at] == EditResult::Outcome::unfit)
        outcomes[at] = edit_tester.try_edit(edited).outcome;
  });
  std::vector<Trigger> triggers;
  for (std::size_t at = 0; at < leads.size(); ++at)
    if (outcomes[at] == EditResult::Outcome::cured) triggers.push_back(leads[at].trigger);
  return triggers;
}

}  // namespace cldelta::reducer

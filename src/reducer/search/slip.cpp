#include "reducer/search/slip.h"

#include "reducer/triggers/cures.h"
#include "reducer/triggers/remedy.h"

namespace cldelta::reducer {
namespace {

EditResult result_without(EditTester& edit_tester, const Trigger& cure) {
  return edit_tester.try_edit(remedied(edit_tester.subject(), cure.kind, cure.subject));
}

/// Anything less is no proof: an edit that changes values can cure one bug and wake another.
bool has_same_first_difference(const oracle::DeviceResult& a, const oracle::DeviceResult& b) {
  if (a.judgement.differences.empty() || b.judgement.differences.empty()) return false;
  const reference::Difference& x = a.judgement.differences.front();
  const reference::Difference& y = b.judgement.differences.front();
  return x.buffer == y.buffer && x.cell == y.cell && x.expected == y.expected &&
         x.actual == y.actual;
}

}  // namespace

SlipGuard::SlipGuard(oracle::Oracle& oracle, FailureTester& tester, const Deadline& deadline)
    : oracle_(oracle), tester_(tester), deadline_(deadline) {}

template <class Work>
auto SlipGuard::with_edit_tester(const Failure& failure, Work work) {
  deadline_.check();
  EditTester edit_tester(oracle_, failure, deadline_);
  edit_tester.tester().repeats = tester_.repeats;
  edit_tester.tester().uses_fresh_workers = tester_.uses_fresh_workers;
  auto result = work(edit_tester);
  tester_.builds += edit_tester.tester().builds;
  tester_.kernels_compiled += edit_tester.tester().kernels_compiled;
  return result;
}

std::optional<std::size_t> SlipGuard::find_slip(std::span<const Failure> history, unsigned jobs) {
  const std::vector<Trigger> cures = with_edit_tester(
      history.back(), [&](EditTester& edit_tester) { return find_cures(edit_tester, jobs); });
  // An edit may not suit the earliest cases, so the first that any suits decides.
  for (std::size_t at = 0; !cures.empty() && at + 1 < history.size(); at = 2 * at + 1) {
    std::vector<Trigger> useless;
    const bool is_cured = with_edit_tester(history[at], [&](EditTester& edit_tester) {
      for (const Trigger& cure : cures) {
        const EditResult tried = result_without(edit_tester, cure);
        if (tried.is_cured()) return true;
        if (tried.fails() && has_same_first_difference(tried.result, history[at].result))
          useless.push_back(cure);
      }
      return false;
    });
    if (is_cured) break;
    other_bugs_cures_ = std::move(useless);
    if (!other_bugs_cures_.empty()) return at;
  }
  return std::nullopt;
}

bool SlipGuard::is_other_bug(const Failure& failure) {
  return !other_bugs_cures_.empty() && with_edit_tester(failure, [&](EditTester& edit_tester) {
    bool is_cured = false;
    for (const Trigger& cure : other_bugs_cures_) {
      const EditResult tried = result_without(edit_tester, cure);
      if (tried.fails()) return false;
      is_cured |= tried.is_cured();
    }
    return is_cured;
  });
}

}  // namespace cldelta::reducer

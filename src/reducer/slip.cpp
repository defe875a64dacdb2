#include "reducer/slip.h"

#include "reducer/cures.h"
#include "reducer/remedy.h"

namespace cldelta::reducer {
namespace {

Probe probe_without(Prober& prober, const Trigger& cure) {
  return prober.probe(remedied(prober.subject(), cure.kind, cure.subject));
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

SlipGuard::SlipGuard(oracle::Oracle& oracle, Examiner& examiner, const Deadline& deadline)
    : oracle_(oracle), examiner_(examiner), deadline_(deadline) {}

template <class Work>
auto SlipGuard::with_prober(const Failure& failure, Work work) {
  deadline_.check();
  Prober prober(oracle_, failure, deadline_);
  prober.examiner().repeats = examiner_.repeats;
  prober.examiner().uses_fresh_workers = examiner_.uses_fresh_workers;
  auto result = work(prober);
  examiner_.builds += prober.examiner().builds;
  examiner_.kernels_compiled += prober.examiner().kernels_compiled;
  return result;
}

std::optional<std::size_t> SlipGuard::find_slip(std::span<const Failure> history, unsigned jobs) {
  const std::vector<Trigger> cures =
      with_prober(history.back(), [&](Prober& prober) { return find_cures(prober, jobs); });
  // An edit may not suit the earliest cases, so the first that any suits decides.
  for (std::size_t at = 0; !cures.empty() && at + 1 < history.size(); at = 2 * at + 1) {
    std::vector<Trigger> useless;
    const bool is_cured = with_prober(history[at], [&](Prober& prober) {
      for (const Trigger& cure : cures) {
        const Probe probe = probe_without(prober, cure);
        if (probe.passes()) return true;
        if (probe.fails() && has_same_first_difference(probe.result, history[at].result))
          useless.push_back(cure);
      }
      return false;
    });
    if (is_cured) break;
    telltales_ = std::move(useless);
    if (!telltales_.empty()) return at;
  }
  return std::nullopt;
}

bool SlipGuard::is_other_bug(const Failure& failure) {
  return !telltales_.empty() && with_prober(failure, [&](Prober& prober) {
    bool is_cured = false;
    for (const Trigger& telltale : telltales_) {
      const Probe probe = probe_without(prober, telltale);
      if (probe.fails()) return false;
      is_cured |= probe.passes();
    }
    return is_cured;
  });
}

}  // namespace cldelta::reducer

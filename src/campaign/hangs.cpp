#include "campaign/hangs.h"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/hang_causes.h"
#include "case/source.h"
#include "case/write.h"

namespace cldelta::campaign {
namespace {

finding::Finding finding_of_hang(const reducer::Failure& failure) {
  const cases::Case& test = failure.examined.test;
  const lang::Target& target = failure.device->target;
  finding::Finding found = finding::make_finding(failure.examined, failure.result, failure.device);
  found.tokens_before = found.tokens_after = cases::count_tokens(test, target);
  if (const auto& build = failure.result.shared_build)
    if (const auto whole = with_neighbours(test, *build, target)) {
      found.other_forms.push_back(cases::case_text(*whole));
      found.notes.emplace_back(
          "It was built together with other kernels. The first of the other forms is that whole "
          "program.");
    }
  return found;
}

}  // namespace

void Hangs::enter(const GpuHang& hang) {
  const reducer::Failure& failure = hang.failure;
  const device::Device& device = *failure.device;
  if (failure.result.verdict != oracle::Verdict::hang)
    return journal_.record_event(
        fmt::format("{} timed out on a kernel that may itself be at fault", device.id));

  Ledger& ledger = journal_.ledger();
  std::optional<generator::Features> features = hang_features(failure.examined.test);
  std::optional<std::string> known =
      hang_of_same_cause(ledger.campaign(), device.family, *features);
  if (!known && hang.is_aftermath && ledger.campaign().entries.contains(latest_[device.id])) {
    known = latest_[device.id];
    features.reset();
  }
  const history::Entry& entry = ledger.add_hang(finding_of_hang(failure), features, known);
  latest_[device.id] = entry.id;
  if (known)
    ++journal_.tally(device).known;
  else
    journal_.tell(
        fmt::format("found {} ({} tokens, seen once)", entry.id, entry.finding.tokens_after));
  journal_.record_event(
      fmt::format("{} hung on a kernel: hit {} of {}", device.id, hits_of(entry), entry.id));
}

bool Hangs::has_hung(const device::Device& device) {
  return std::ranges::any_of(journal_.ledger().campaign().entries, [&](const auto& known) {
    return known.second.finding.seen_once && hits_by_device(known.second).contains(device.id);
  });
}

}  // namespace cldelta::campaign

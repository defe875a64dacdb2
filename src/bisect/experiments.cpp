#include "bisect/experiments.h"

#include <algorithm>

#include "device/hang_cost.h"
#include "launch/experiment.h"

namespace cldelta::bisect {

const family::Family& driver_family_of(const device::Device& device) {
  return family::with_id(device.chain.empty() ? device.family : device.chain.consumer);
}

Experiments::Experiments(oracle::Oracle& oracle, const reducer::Failure& failure,
                         const reducer::Deadline& deadline, bool needs_fresh_worker)
    : oracle_(oracle),
      failure_(failure),
      deadline_(deadline),
      needs_fresh_worker_(needs_fresh_worker),
      tester_(oracle, failure, deadline) {
  tester_.uses_fresh_workers = needs_fresh_worker;
  const launch::Outcome& outcome = failure.result.outcome;
  const bool hung_gpu = hang_is_costly(device()) && outcome.status == launch::Status::timed_out &&
                        outcome.phase != launch::Phase::build;
  if (!hung_gpu && !oracle.is_left_alone(device()))
    safe_ = tester_.made_safe_as_text(failure.examined, tester_.reference_settings());
}

Experiments::~Experiments() { oracle_.release(changed({.wants_transcript = true})); }

device::Device Experiments::changed(const Change& change) const {
  device::Device other = device();
  for (const std::string& setting : change.settings)
    if (setting.starts_with('-'))
      other.options += (other.options.empty() ? "" : " ") + setting;
    else
      other.driver.experiment.push_back(setting);
  for (const std::string& word : change.clang_words) other.chain.tools.at(0).push_back(word);
  other.llvm = change.llvm;
  if (change.wants_transcript)
    other.driver.experiment.push_back(std::string(launch::transcript_variable) + "=1");
  return other;
}

Trial Experiments::run(const Change& change) {
  const device::Device other = changed(change);
  tester_.uses_fresh_workers =
      needs_fresh_worker_ || (!other.driver.experiment.empty() && !change.shares_worker);
  reducer::Answer answer = tester_.run_alone(safe_.value(), &other);
  return {answer.fails                      ? Trial::Outcome::fails
          : is_right(answer.result.verdict) ? Trial::Outcome::passes
                                            : Trial::Outcome::other,
          std::move(answer.result.outcome.transcript)};
}

std::string Experiments::transcript_of(Change change) {
  deadline_.check();
  change.wants_transcript = true;
  return oracle_.run(safe_.value(), changed(change), {.fresh_worker = true, .hasty = true})
      .outcome.transcript;
}

bool Experiments::control_passes(const Change& change) {
  deadline_.check();
  const device::Device other = changed(change);
  const bool passes = oracle_.is_working(other);
  oracle_.release(other);
  return passes;
}

}  // namespace cldelta::bisect

#include "corpus/known_cases.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "case/load.h"
#include "case/side_files.h"
#include "case/source.h"
#include "corpus/study.h"
#include "generator/feature_names.h"
#include "interop/load.h"
#include "reducer/trigger.h"

namespace cldelta::corpus {
namespace {

using Embedded = std::pair<std::string_view, const char*>;

constexpr Embedded shipped_texts[] = {
#include "corpus_cases.inc"
};
constexpr Embedded shipped_statuses[] = {
#include "corpus_statuses.inc"
};

/// For a case that has no study yet.
constexpr std::chrono::seconds time_to_study(30);

/// Whether the unreduced case has all that the bug's case has, and fails in its way.
bool may_hold(const finding::Evidence& unreduced, const finding::Evidence& known) {
  return unreduced.verdict == known.verdict && !known.passing_families.contains(unreduced.family) &&
         generator::has_all(unreduced.features, generator::core_of({known.features}));
}

}  // namespace

std::vector<KnownCase> shipped_cases() {
  std::vector<KnownCase> cases;
  for (const auto& [name, text] : shipped_texts) {
    KnownCase& known = cases.emplace_back(KnownCase{std::string(name), true, std::string(text)});
    if (const auto* status = std::ranges::find(shipped_statuses, name, &Embedded::first);
        status != std::end(shipped_statuses))
      known.status = parse_status(std::string(status->second), known.name);
  }
  return cases;
}

std::vector<KnownCase> cases_in_corpus(const std::string& path) {
  if (!std::filesystem::exists(path))
    throw std::runtime_error(fmt::format("{}: no such corpus or campaign", path));
  std::vector<KnownCase> cases;
  for (const std::filesystem::path file : interop::case_files(path)) {
    if (file.extension() != ".cl") continue;
    cases.push_back({file.stem(), false, cases::whole_text_of(file), read_status(file)});
  }
  if (cases.empty()) throw std::runtime_error(fmt::format("{} holds no case file", path));
  return cases;
}

KnownCase known_case_of(const std::string& name, const finding::Finding& finding) {
  KnownCase known{.name = finding.known_as ? finding.known_as->name : name,
                  .text = finding.case_text,
                  .status = {.records = {record_of(finding)}}};
  if (!finding.features.empty()) known.status.studies = {study_of(finding)};
  return known;
}

std::vector<generator::Features> features_of_bugs_in(std::span<const KnownCase> cases,
                                                     const device::Device& device) {
  std::vector<generator::Features> features;
  for (const KnownCase& known : cases)
    if (const Study* study = study_for(known.status, device.family);
        study && known.is_reduced && study->version == device.driver_version)
      features.push_back(study->evidence.features);
  return features;
}

Sighting sighting_of(const cases::Case& test, const device::Device& device,
                     const oracle::DeviceResult& result) {
  return {&device, {device.family, result.verdict, result.signature, generator::features_of(test)}};
}

finding::Finding Recognition::as_finding() const {
  const device::Device& device = *failure->device;
  finding::Finding found = finding::make_finding(failure->examined, failure->result, &device);
  found.tokens_before = found.tokens_after =
      cases::count_tokens(failure->examined.test, device.target);
  found.known_as = name();
  found.triggers = study->triggers;
  // Another version has other passes and settings, and the same library.
  if (study->cause && (study->version == device.driver_version ||
                       study->cause->ground == finding::Cause::Ground::lone_call))
    found.cause = study->cause;
  return found;
}

/// What one known case is on one device. Each thing is found out when it is first asked for.
class KnownCases::OnDevice {
 public:
  OnDevice(const KnownCase& known, const device::Device& device, const generator::Features& without)
      : known_(known), device_(device), without_(without) {}

  /// The stored one. Without one, the case is studied if it could be the sighting's bug.
  const Study* study(oracle::Oracle& oracle, const Sighting& sighting,
                     const reducer::Settings& limits) {
    if (const Study* stored = study_for(known_.status, device_.family)) return stored;
    const std::lock_guard lock(mutex_);
    if (!own_study_ && could_be(sighting.evidence) && failure(oracle))
      own_study_ = study_failure(oracle, *failure(oracle), known_.status,
                                 {.budget = time_to_study, .cancellation = limits.cancellation});
    return own_study_ ? &*own_study_ : nullptr;
  }

  /// Null if the device is not at fault.
  const reducer::Failure* present_failure(oracle::Oracle& oracle) {
    const std::lock_guard lock(mutex_);
    return failure(oracle);
  }

 private:
  /// Null if it is no case for this device.
  const cases::Case* test() {
    if (!std::exchange(is_parsed_, true)) try {
        test_ = cases::parse_case(known_.text, known_.name + ".cl", device_.target);
        if (!test_->rejection) features_ = generator::features_of(*test_);
      } catch (const std::runtime_error&) {
        // It is like no failure, and `regress` says what is wrong with it.
      }
    return test_ && !test_->rejection && !generator::has_any(features_, without_) ? &*test_
                                                                                  : nullptr;
  }

  const reducer::Failure* failure(oracle::Oracle& oracle) {
    if (!has_run_ && test()) failure_ = fresh_failure(oracle, *test(), known_.status, device_);
    has_run_ = true;
    return failure_ ? &*failure_ : nullptr;
  }

  /// As far as the case's text and its records tell.
  bool could_be(const finding::Evidence& seen) {
    std::vector<finding::Evidence> guesses;
    for (const Record& record : known_.status.records)
      if (blames_device(record.verdict) && finding::share_a_component(record.driver, seen.family))
        guesses.push_back({record.driver, record.verdict, record.signature});
    if (known_.status.records.empty()) guesses.push_back({seen.family, seen.verdict});
    if (guesses.empty() || !test()) return false;
    return std::ranges::any_of(guesses, [&](finding::Evidence& guess) {
      guess.features = features_;
      return same_bug(guess, seen) || may_hold(seen, guess);
    });
  }

  const KnownCase& known_;
  const device::Device device_;
  const generator::Features& without_;
  std::mutex mutex_;
  bool is_parsed_ = false;
  std::optional<cases::Case> test_;
  generator::Features features_;
  bool has_run_ = false;
  std::optional<reducer::Failure> failure_;
  std::optional<Study> own_study_;
};

const std::vector<KnownCase>& KnownCases::cases() const {
  const std::lock_guard lock(mutex_);
  if (std::exchange(sources_.has_shipped, false))
    std::ranges::move(shipped_cases(), std::back_inserter(sources_.given));
  return sources_.given;
}

KnownCases::OnDevice& KnownCases::on_device(const KnownCase& known,
                                            const device::Device& device) const {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<OnDevice>& tried = tried_[{&known, device.id}];
  if (!tried) tried = std::make_shared<OnDevice>(known, device, sources_.without);
  return *tried;
}

std::optional<Recognition> KnownCases::recognize(oracle::Oracle& oracle, const Sighting& sighting,
                                                 const reducer::Settings& limits) const {
  struct Candidate {
    const KnownCase* known = nullptr;
    std::optional<finding::Likeness> likeness;
    const Study* study = nullptr;
  };
  const finding::Profile seen(sighting.evidence);
  const auto started = std::chrono::steady_clock::now();
  std::vector<Candidate> candidates;
  for (const KnownCase& known : cases()) {
    const bool is_of_another_driver =
        !known.status.records.empty() &&
        std::ranges::none_of(known.status.records, [&](const Record& record) {
          return blames_device(record.verdict) &&
                 finding::share_a_component(record.driver, sighting.device->family);
        });
    if (is_of_another_driver || sighting.ruled_out.contains(known.name)) continue;
    if (const Study* study = on_device(known, *sighting.device).study(oracle, sighting, limits))
      candidates.push_back({&known, same_bug(study->evidence, seen), study});
  }
  std::ranges::stable_sort(candidates, std::greater(), [&](const Candidate& candidate) {
    return std::tuple(
        candidate.likeness.has_value(), candidate.study->evidence.verdict == seen.evidence.verdict,
        !candidate.known->is_shipped, candidate.study->is_original, candidate.likeness);
  });
  for (const auto& [known, likeness, study] : candidates) {
    reducer::Settings rest = limits;
    if (rest.budget)
      *rest.budget -=
          std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - started);
    if (!likeness && !(sighting.failure && may_hold(sighting.evidence, study->evidence) &&
                       reducer::explains(oracle, study->triggers, sighting.failure(), rest)))
      continue;
    if (const auto* failure = on_device(*known, *sighting.device).present_failure(oracle))
      return Recognition{known, study, failure,
                         likeness ? likeness->resemblance : finding::Resemblance::triggers};
  }
  return std::nullopt;
}

}  // namespace cldelta::corpus

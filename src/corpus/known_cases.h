#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "corpus/status.h"
#include "reducer/reducer.h"

namespace cldelta::corpus {

/// The reduced case of a bug that has a name.
struct KnownCase {
  std::string name;
  bool is_shipped = false;
  std::string text;
  Status status;
  bool is_reduced = true;
};

/// Those that are compiled into cldelta.
std::vector<KnownCase> shipped_cases();
/// The case files of a corpus, or one of them. Throws if there is none, or if one cannot be read.
std::vector<KnownCase> cases_in_corpus(const std::string& path);
KnownCase known_case_of(const std::string& name, const finding::Finding& finding);

/// The features of those reduced cases that were studied on this very driver.
std::vector<generator::Features> features_of_bugs_in(std::span<const KnownCase> cases,
                                                     const device::Device& device);

/// A failure that may be a known bug.
struct Sighting {
  const device::Device* device = nullptr;
  finding::Evidence evidence;
  /// With it, edits of its case are run, which recognize a bug in a case that is not reduced. It is
  /// called only if a known case needs that.
  std::function<const reducer::Failure&()> failure;
  std::set<std::string> ruled_out;  ///< Names that need not be tried.
};

/// Of a case that has been neither reduced nor studied.
Sighting sighting_of(const cases::Case& test, const device::Device& device,
                     const oracle::DeviceResult& result);

/// The known case of a failure's bug. It points into the KnownCases that gave it.
struct Recognition {
  const KnownCase* known = nullptr;
  const Study* study = nullptr;
  const reducer::Failure* failure = nullptr;  ///< Of the known case, on the sighting's device.
  finding::Resemblance resemblance{};

  finding::KnownAs name() const { return {known->name, known->is_shipped, resemblance}; }
  finding::Finding as_finding() const;
};

/// Names failures by the known cases. Any thread may ask.
class KnownCases {
 public:
  struct Sources {
    std::vector<KnownCase> given;  ///< They are tried first.
    bool has_shipped = false;
    generator::Features without;  ///< A case with any of these is run on no device.
  };
  explicit KnownCases(Sources sources) : sources_(std::move(sources)) {}

  /// A case counts only if it fails on the device now. Past the budget of `limits`, no more edits
  /// are tried.
  std::optional<Recognition> recognize(oracle::Oracle& oracle, const Sighting& sighting,
                                       const reducer::Settings& limits = {}) const;

 private:
  class OnDevice;

  const std::vector<KnownCase>& cases() const;
  OnDevice& on_device(const KnownCase& known, const device::Device& device) const;

  mutable std::mutex mutex_;
  mutable Sources sources_;  ///< The shipped cases join the others at the first failure.
  mutable std::map<std::pair<const KnownCase*, std::string>, std::shared_ptr<OnDevice>> tried_;
};

}  // namespace cldelta::corpus

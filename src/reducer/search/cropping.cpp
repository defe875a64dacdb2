#include "reducer/search/cropping.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "case/source.h"
#include "reducer/search/failure_tester.h"
#include "reducer/search/validity.h"

namespace cldelta::reducer {
namespace {

/// Where the driver chooses the groups: enough work-items in a row to fill any vector unit.
constexpr std::uint64_t row_without_groups = 64;
/// A failure that needs more groups than the last of these is sought by halves.
constexpr std::uint64_t neighbourhoods[] = {1, 4, 64};

class Cropper {
 public:
  Cropper(oracle::Oracle& oracle, const Failure& failure, const Settings& settings,
          const Deadline& deadline, UserTest* user_test, Statistics& statistics)
      : failure_(failure),
        launch_(failure.examined.test.launch()),
        settings_(settings),
        deadline_(deadline),
        unhurried_({.cancellation = settings.cancellation}),
        tester_(oracle, failure, unhurried_),
        validity_(failure.examined),
        user_test_(user_test),
        statistics_(statistics),
        tokens_(cases::count_tokens(failure.examined.test, tester_.reference_settings().target)) {
    tester_.uses_fresh_workers = true;
    group_ = launch_.local;
    if (group_.empty()) {
      group_.assign(launch_.global.size(), 1);
      group_[0] = std::gcd(launch_.global[0], row_without_groups);
    }
    culprit_.resize(launch_.global.size());
    if (const std::optional<reference::GlobalId> item = wrong_work_item())
      for (std::size_t d = 0; d < culprit_.size(); ++d)
        culprit_[d] =
            (*item)[d] - std::min((*item)[d], launch_.offset.empty() ? 0 : launch_.offset[d]);
  }

  std::optional<CroppedFailure> run() {
    try {
      if (!try_neighbourhoods()) bisect();
      // Work-items that gather their data from all over may each need little.
      if (best_ && is_large(best_->failure.examined) && launch_.local.empty())
        try_crop({culprit_, std::vector<std::uint64_t>(culprit_.size(), 1)});
    } catch (const OutOfTime&) {
    }
    statistics_.builds += tester_.builds;
    statistics_.kernels_compiled += tester_.kernels_compiled;
    return std::move(best_);
  }

 private:
  std::optional<reference::GlobalId> wrong_work_item() const {
    if (failure_.examined.run.fault) return failure_.examined.run.fault->work_item;
    const auto& differences = failure_.result.judgement.differences;
    return differences.empty() ? std::nullopt : differences.front().work_item;
  }

  Crop whole() const { return {std::vector<std::uint64_t>(group_.size()), launch_.global}; }

  /// The lower and the upper half of its groups, across the last dimension that has several, since
  /// rows tend to lie apart in memory. The one nearer to the culprit is first.
  std::optional<std::pair<Crop, Crop>> halves_of(const Crop& crop) const {
    for (std::size_t d = group_.size(); d-- > 0;) {
      const std::uint64_t groups = (crop.size[d] + group_[d] - 1) / group_[d];
      if (groups < 2) continue;
      Crop lower = crop, upper = crop;
      lower.size[d] = groups / 2 * group_[d];
      upper.first[d] += lower.size[d];
      upper.size[d] -= lower.size[d];
      return culprit_[d] < upper.first[d] ? std::pair(lower, upper) : std::pair(upper, lower);
    }
    return std::nullopt;
  }

  bool try_neighbourhoods() {
    std::vector<std::uint64_t> tried;
    for (const std::uint64_t groups : neighbourhoods) {
      Crop crop = whole();
      while (launch::work_items(crop.size) > groups * launch::work_items(group_))
        if (const auto halves = halves_of(crop))
          crop = halves->first;
        else
          break;
      if (std::exchange(tried, crop.size) != crop.size && try_crop(crop)) return true;
    }
    return false;
  }

  void bisect() {
    Crop crop = whole();
    while (const auto halves = halves_of(crop)) {
      if (try_crop(halves->first))
        crop = halves->first;
      else if (try_crop(halves->second))
        crop = halves->second;
      else
        break;
    }
    if (!best_) try_crop(crop);
  }

  /// With as little data as still fails.
  bool try_crop(Crop crop) {
    for (const bool rebases : {true, false}) {
      if (std::exchange(has_tried_, true)) deadline_.check();
      if (settings_.on_progress) settings_.on_progress({tokens_, "crop", tester_.builds});
      crop.rebases = rebases;
      ++statistics_.candidates;
      std::optional<CroppedCase> candidate =
          cropped(failure_.examined.test, failure_.provenance, crop, tester_.reference_settings());
      if (!candidate) continue;
      if (!is_promising(*candidate)) return false;
      const bool is_rebased = candidate->is_rebased;
      if (still_fails(std::move(*candidate), crop)) return true;
      if (!is_rebased) return false;
    }
    return false;
  }

  /// It is smaller, and if it is invalid, then at the same operation.
  bool is_promising(const CroppedCase& candidate) const {
    const cases::Case& best = best_ ? best_->failure.examined.test : failure_.examined.test;
    const std::optional<reference::Fault>& fault = failure_.examined.run.fault;
    return (candidate.test.launch().global != best.launch().global ||
            bytes_of_data(candidate.test) < bytes_of_data(best)) &&
           (!fault || (candidate.run.fault && candidate.run.fault->node == fault->node));
  }

  bool still_fails(CroppedCase candidate, const Crop& crop) {
    const reference::Settings settings = tester_.reference_settings();
    std::optional<oracle::Examined> examined = tester_.examine(std::move(candidate.test), settings);
    if (!validity_.admits_run(examined->run)) return false;
    const lang::Program unlimited = examined->test.program;
    examined = tester_.made_safe(std::move(*examined), settings);
    if (examined && !examined->test.source) {
      const lang::Program limited = examined->test.program;
      examined = tester_.examine(cases::reparse(examined->test, settings.target), settings);
      candidate.provenance =
          after_printing(candidate.provenance, unlimited, limited, examined->test.program);
    }
    if (!examined || !validity_.admits_run(examined->run)) return false;
    Answer answer = tester_.run_alone(*examined);
    if (!answer.fails || (user_test_ && !user_test_->accepts(*examined))) return false;
    answer.result.results = {};
    best_ = {{std::move(*examined), failure_.device, std::move(answer.result), failure_.witness,
              std::move(candidate.provenance)},
             crop};
    ++statistics_.steps;
    return true;
  }

  const Failure& failure_;
  const cases::Step& launch_;
  const Settings& settings_;
  const Deadline& deadline_;
  const Deadline unhurried_;
  FailureTester tester_;
  const ValidityCheck validity_;
  UserTest* user_test_;
  Statistics& statistics_;
  const std::size_t tokens_;
  std::vector<std::uint64_t> group_;
  std::vector<std::uint64_t> culprit_;  ///< From the launch's offset; the first if none is known.
  bool has_tried_ = false;
  std::optional<CroppedFailure> best_;
};

}  // namespace

std::optional<CroppedFailure> crop_failure(oracle::Oracle& oracle, const Failure& failure,
                                           const Settings& settings, const Deadline& deadline,
                                           UserTest* user_test, Statistics& statistics) {
  const cases::Case& test = failure.examined.test;
  const bool can_be_judged = failure.device ? !oracle.is_left_alone(*failure.device)
                                            : failure.examined.run.fault.has_value();
  if (!can_be_judged || !test.source || !cases::kernel_of(test) || test.launch().global.empty())
    return std::nullopt;
  return Cropper(oracle, failure, settings, deadline, user_test, statistics).run();
}

}  // namespace cldelta::reducer

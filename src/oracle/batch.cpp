#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>

#include "case/source.h"
#include "lang/printer.h"
#include "oracle/limits.h"
#include "oracle/state.h"

namespace cldelta::oracle {
namespace {

/// The positions in a batch of the cases that have one program.
using Siblings = std::vector<std::size_t>;

/// Cases can share a build when this is equal. An extension that one enables does no harm to
/// others.
std::string build_key(const cases::Case& test) {
  std::vector<std::string> parts = {test.options};
  for (const lang::NodePtr& declaration : test.program.declarations)
    if (const auto* pragma = declaration->get_if<lang::Pragma>();
        pragma && !pragma->text.ends_with("enable"))
      parts.push_back(pragma->text);
  return boost::join(parts, "\n");
}

bool can_share(const Examined& examined, const device::Device& device) {
  const cases::Case& test = examined.test;
  return examined.run.status == reference::Status::ran && !test.is_sequence() &&
         !test.launch().kernel.empty() && !examined.sub_groups.is_partly_invalid &&
         lang::is_printable(test.program) && !unmet_need(test, device);
}

}  // namespace

class Oracle::Batch {
 public:
  Batch(Oracle& oracle, std::span<const Examined* const> cases, const device::Device& device,
        const Attempt& attempt)
      : oracle_(oracle),
        cases_(cases.begin(), cases.end()),
        fitted_(cases.size()),
        device_(device),
        attempt_(attempt),
        results_(cases.size()) {}

  std::vector<DeviceResult> run() && {
    std::map<std::string, std::vector<Siblings>> builds;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      fitted_[i] = oracle_.state_->fit_sub_groups(*cases_[i], device_, attempt_);
      if (fitted_[i]) cases_[i] = fitted_[i].get();
      if (!can_share(*cases_[i], device_)) {
        run_alone(i);
        continue;
      }
      std::vector<Siblings>& programs = builds[build_key(test(i))];
      const auto same = std::find_if(programs.begin(), programs.end(), [&](const Siblings& known) {
        return test(known[0]).program.declarations == test(i).program.declarations;
      });
      (same == programs.end() ? programs.emplace_back() : *same).push_back(i);
    }
    for (const auto& [key, programs] : builds) build(programs);
    for (std::size_t i = 0; i < results_.size(); ++i)
      if (!results_[i].examined_again) results_[i].examined_again = fitted_[i];
    return std::move(results_);
  }

 private:
  const cases::Case& test(std::size_t i) const { return cases_[i]->test; }
  void run_alone(std::size_t i) {
    if (is_abandoned_)
      results_[i] = {.device = device_.id,
                     .message = "not run, since a kernel of its batch hung the GPU",
                     .obstacle = Obstacle::left_alone};
    else
      results_[i] = oracle_.run(*cases_[i], device_, attempt_);
  }
  static std::string prefix(std::size_t program, std::size_t programs) {
    return programs == 1 ? "" : fmt::format("t{}_", program);
  }

  device::Request request_for(std::span<const Siblings> programs) const {
    device::Request request =
        oracle_.state_->request_for(*cases_[programs[0][0]], device_, attempt_);
    request.build_timeout += request.build_timeout * (programs.size() / 8);
    request.launches.clear();
    for (std::size_t p = 0; p < programs.size(); ++p) {
      const cases::Case& first = test(programs[p][0]);
      const std::string own = prefix(p, programs.size());
      request.source += own.empty() ? cases::source_of(first) : lang::print(first.program, {own});
      for (const std::size_t i : programs[p]) {
        device::Request alone = oracle_.state_->request_for(*cases_[i], device_, attempt_);
        request.launch_timeout = std::max(request.launch_timeout, alone.launch_timeout);
        request.launches.push_back(std::move(alone.launches.front()));
        request.launches.back().kernel.insert(0, own);
      }
    }
    return request;
  }

  /// Whether the build of one of the programs failed.
  bool build(std::span<const Siblings> programs) {
    if (is_abandoned_ || !oracle_.state_->admits(device_)) {
      for (const Siblings& siblings : programs)
        for (const std::size_t i : siblings) run_alone(i);
      return false;
    }
    const device::Request request = request_for(programs);
    device::Response response = oracle_.state_->submit(device_, request, programs.size());
    const auto source = std::make_shared<const std::string>(request.source);
    const auto record = [&](std::size_t i, std::size_t p, launch::Outcome outcome) {
      const std::string own = prefix(p, programs.size());
      results_[i] = oracle_.state_->conclude(*cases_[i], device_, std::move(outcome), own);
      if (!own.empty()) results_[i].shared_build = {source, own + test(i).launch().kernel};
      if (oracle_.hung_gpu(device_, results_[i].outcome))
        oracle_.state_->note_gpu_hang(*cases_[i], device_, results_[i]);
      is_abandoned_ |= results_[i].seen_once && oracle_.settings().hang_watcher;
    };

    // A driver that translates the whole program when its first kernel is made fails there for any
    // of them.
    const launch::Outcome& built = response.build.ok() ? response.launches.front() : response.build;
    const bool has_failed = !built.ok() && built.phase == launch::Phase::build;
    if (has_failed && programs.size() > 1) {
      if (split(programs)) return true;
      // Each builds, but not all together. A build that large may simply take too long.
      const std::size_t first = programs[0][0];
      if (is_right(results_[first].verdict) && !needs_care(built)) record(first, 0, built);
      return true;
    }

    std::vector<Siblings> skipped;
    auto outcome = response.launches.begin();
    for (std::size_t p = 0; p < programs.size(); ++p) {
      Siblings rest;
      const DeviceResult* uncompiled = nullptr;
      for (const std::size_t i : programs[p]) {
        launch::Outcome own = response.build.ok() ? std::move(*outcome++) : response.build;
        if (uncompiled) {
          results_[i] = *uncompiled;
          results_[i].examined_again = nullptr;
        } else if (own.status == launch::Status::skipped) {
          rest.push_back(i);
        } else if (needs_care(own)) {
          run_alone(i);
        } else {
          record(i, p, std::move(own));
        }
        const Verdict verdict = results_[i].verdict;
        if (verdict == Verdict::compiler_crash || verdict == Verdict::build_failure ||
            verdict == Verdict::hang || results_[i].seen_once)
          uncompiled = &results_[i];
      }
      if (!rest.empty()) skipped.push_back(std::move(rest));
    }
    if (!skipped.empty()) build(skipped);
    return has_failed;
  }

  /// For programs that are known to fail together: if one half builds, the other is not tried
  /// whole.
  bool split(std::span<const Siblings> programs) {
    const auto front = programs.first(programs.size() / 2);
    const auto back = programs.subspan(front.size());
    const bool front_failed = build(front);
    const bool back_failed = front_failed || back.size() == 1 ? build(back) : split(back);
    return front_failed || back_failed;
  }

  /// Limits of time and memory are judged by `Oracle::run`, which launches the case again.
  bool needs_care(const launch::Outcome& outcome) const {
    if (oracle_.hung_gpu(device_, outcome)) return false;
    return (outcome.status == launch::Status::timed_out && !attempt_.hasty) ||
           outcome.status == launch::Status::out_of_memory;
  }

  Oracle& oracle_;
  std::vector<const Examined*> cases_;
  /// Those that had to be examined again, for the device's sub-groups.
  std::vector<std::shared_ptr<const Examined>> fitted_;
  const device::Device& device_;
  const Attempt& attempt_;
  std::vector<DeviceResult> results_;
  /// The cases were made before the watcher learned of the hang, so more may have its cause.
  bool is_abandoned_ = false;
};

std::vector<DeviceResult> Oracle::run_batch(std::span<const Examined* const> batch,
                                            const device::Device& device, const Attempt& attempt) {
  return Batch(*this, batch, device, attempt).run();
}

std::optional<cases::Case> with_neighbours(const cases::Case& test, const SharedBuild& build,
                                           const lang::Target& target) {
  // Arguments follow their parameters' names, so the case needs its kernel under the shared name.
  cases::Case renamed = test;
  for (lang::NodePtr& declaration : renamed.program.declarations) {
    if (declaration.get() != cases::kernel_of(test)) continue;
    lang::Function function = declaration->as<lang::Function>();
    function.name = build.kernel;
    declaration = lang::with_form(*declaration, std::move(function));
  }
  renamed.launch().kernel = build.kernel;
  return cases::with_source(renamed, *build.source, target);
}

}  // namespace cldelta::oracle

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "bisect/passes.h"

namespace cldelta::bisect {
namespace {

using Gap = finding::Cause::Gap;
using finding::NamedPass;

std::string limit_option(long limit) { return fmt::format("-opt-bisect-limit={}", limit); }

/// From version 22, LLVM logs a pass by the name that -opt-disable takes: "loop-unroll".
bool is_option_name(const std::string& name) {
  return std::ranges::none_of(name, [](unsigned char c) { return std::isupper(c) || c == ' '; });
}

class LlvmSearch {
 public:
  LlvmSearch(Experiments& experiments, Llvm llvm)
      : experiments_(experiments),
        llvm_(llvm),
        family_(driver_family_of(experiments.device()).bisection) {}

  PassSearch run() {
    if (llvm_ == Llvm::of_tools ? !starts_with_clang(experiments_.device().chain)
                                : !family_.has_shared_llvm && family_.llvm_variable.empty())
      return {};
    const Trial without_any = with_limit(0);
    if (llvm_pass_runs(without_any.transcript).empty() && without_any.fails()) return {};
    // A low limit can break a compiler for every kernel.
    needs_control_ = without_any.fails();
    if (without_any.fails() && (experiments_.failure().result.outcome.ok() || control_passes(0)))
      return {.gap = Gap::fails_without_passes};

    Trial with_all = with_limit(-1);
    runs_ = llvm_pass_runs(with_all.transcript);
    // Some versions of LLVM take an option only once, or count on from the last build.
    if (shares_worker_ && (runs_.empty() || runs_.front().number != 1 || !with_all.fails())) {
      shares_worker_ = false;
      with_all = with_limit(-1);
      runs_ = llvm_pass_runs(with_all.transcript);
    }
    if (runs_.empty() || std::ssize(runs_) != runs_.back().number) return {};
    if (!with_all.fails()) return {.gap = Gap::did_not_repeat};
    if (without_any.passes()) last_passing_ = 0;

    PassSearch search = search_limits();
    if (search.pass && (llvm_ == Llvm::of_tools || family_.has_shared_llvm))
      search.print_ir = [&experiments = experiments_, number = search.pass->number,
                         change = with({limit_option(search.pass->number), "-print-after-all",
                                        "-print-module-scope"})] {
        return llvm_ir_around(experiments.transcript_of(change), number);
      };
    return search;
  }

 private:
  bool is_crash() const {
    return experiments_.failure().result.verdict == oracle::Verdict::compiler_crash;
  }

  /// The first limit above `good` at which the trial is bad, given that it is at `bad`.
  long first_limit(long good, long bad, long first_try, bool (*is_bad)(const Trial&)) {
    for (long next = first_try; good + 1 < bad; next = (good + bad) / 2) {
      const Trial trial = with_limit(next);
      if (trial.passes()) last_passing_ = std::max(last_passing_.value_or(0), next);
      (is_bad(trial) && (!needs_control_ || control_passes(next)) ? bad : good) = next;
    }
    return bad;
  }

  PassSearch search_limits() {
    const long last = runs_.back().number;
    // A crash is most often the fault of the pass that it is in.
    const long first_same = first_limit(0, last, is_crash() ? last - 1 : last / 2,
                                        [](const Trial& trial) { return trial.fails(); });
    const bool dies_in_it = is_crash() && first_same == last;
    if (last_passing_ == first_same - 1) return named(first_same, dies_in_it);
    // Just before, it fails in another way. A pass may have made bad IR, on which the next one
    // dies.
    if (const long good = last_passing_.value_or(first_same); good < first_same) {
      const long first_any = first_limit(good, first_same - 1, (good + first_same) / 2,
                                         [](const Trial& trial) { return !trial.passes(); });
      if (PassSearch earlier = named(first_any, false); earlier.pass->skipping_cures)
        return earlier;
    }
    PassSearch search = named(first_same, dies_in_it);
    return dies_in_it || search.pass->skipping_cures
               ? search
               : PassSearch{.gap = Gap::changes_without_passes};
  }

  PassSearch named(long number, bool dies_in_it) {
    const PassRun& run = runs_.at(static_cast<std::size_t>(number - 1));
    PassSearch search{
        NamedPass{.name = run.name,
                  .method = dies_in_it ? NamedPass::Method::crash : NamedPass::Method::limit,
                  .number = static_cast<unsigned>(number)},
        Gap::none, run.is_of_back_end};
    try_skipping(search);
    return search;
  }

  Change with(const std::vector<std::string>& options) const {
    Change change{.wants_transcript = true};
    if (llvm_ == Llvm::of_tools) {
      for (const std::string& option : options)
        change.clang_words.insert(change.clang_words.end(), {"-mllvm", option});
    } else if (family_.has_shared_llvm) {
      change.llvm.options = options;
    } else {
      const std::string assignment = fmt::format("{}=", family_.llvm_variable);
      std::string setting = assignment;
      for (const std::string& own : experiments_.device().driver.environment)
        if (own.starts_with(assignment)) setting = own + " ";
      change.settings = {fmt::format("{}{}", setting, fmt::join(options, " "))};
    }
    return change;
  }

  Trial with_limit(long limit) {
    Change change = with({limit_option(limit)});
    change.shares_worker = shares_worker_;
    return experiments_.run(change);
  }

  bool control_passes(long limit) {
    return experiments_.control_passes(with({limit_option(limit)}));
  }

  void try_skipping(PassSearch& search) {
    NamedPass& pass = *search.pass;
    const std::string option = "-opt-disable=" + pass.name;
    const bool has_option = is_option_name(pass.name);
    if (!has_option && (llvm_ == Llvm::of_tools || !family_.has_shared_llvm)) return;
    const Change change =
        has_option ? with({option})
                   : Change{.llvm = {{}, pass.name, pass.number}, .wants_transcript = true};
    const Trial trial = experiments_.run(change);
    bool was_skipped = has_option, ran_too = false;
    for (const PassRun& run : llvm_pass_runs(trial.transcript))
      if (run.name == pass.name) (run.ran ? ran_too : was_skipped) = true;
    if (!was_skipped) return;
    pass.skip = ran_too ? NamedPass::Skip::one_run : NamedPass::Skip::every_run;
    pass.skipping_cures = trial.passes();
    if (trial.passes() && has_option)
      search.setting = llvm_ == Llvm::of_tools   ? "-mllvm " + option
                       : change.settings.empty() ? ""
                                                 : change.settings.front();
  }

  Experiments& experiments_;
  const Llvm llvm_;
  const family::Bisection& family_;
  bool shares_worker_ = llvm_ == Llvm::of_tools || family_.has_shared_llvm;
  bool needs_control_ = false;
  std::vector<PassRun> runs_;         ///< With no limit.
  std::optional<long> last_passing_;  ///< The highest limit at which the case was seen to pass.
};

}  // namespace

PassSearch search_llvm_passes(Experiments& experiments, Llvm llvm) {
  return LlvmSearch(experiments, llvm).run();
}

}  // namespace cldelta::bisect

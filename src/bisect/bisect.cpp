#include "bisect/bisect.h"

#include <cstdlib>

#include "bisect/lone_call.h"
#include "bisect/passes.h"
#include "bisect/stage.h"
#include "bisect/transcript.h"
#include "reducer/triggers/edit_tester.h"
#include "reducer/triggers/remedy.h"

namespace cldelta::bisect {
namespace {

using family::Stage;
using family::Switch;
using finding::Cause;

constexpr Switch no_optimization = {"-cl-opt-disable", Stage::optimizer};

std::vector<Switch> switches_for(const reducer::Failure& failure) {
  const device::Device& device = *failure.device;
  const cases::Case& test = failure.examined.test;
  const int version = std::atoi(device.driver_version.c_str());
  std::uint64_t work_items = 0;
  for (const cases::Step& step : test.steps)
    work_items = std::max(work_items, launch::work_items(step));
  std::vector<Switch> switches;
  for (const Switch& row : driver_family_of(device).bisection.switches)
    // The variables are those of a family's CPU devices.
    if ((row.setting.starts_with('-') || device.type == device::Type::cpu) &&
        failure.result.outcome.tool.empty() && version >= row.since_version &&
        version < row.before_version && work_items <= row.most_work_items)
      switches.push_back(row);
  if (test.options.find(no_optimization.setting) == std::string::npos)
    switches.push_back(no_optimization);
  return switches;
}

class Bisection {
 public:
  Bisection(oracle::Oracle& oracle, const reducer::Failure& failure, const Settings& settings)
      : oracle_(oracle),
        failure_(failure),
        device_(*failure.device),
        settings_(settings),
        deadline_(settings.limits) {}

  Cause run() {
    try {
      gather_evidence();
    } catch (const reducer::OutOfTime&) {
      if (!cause_.pass) cause_.gap = Cause::Gap::out_of_time;
    }
    // A tool says itself where it died, also in a pass that cannot be skipped.
    if (std::string name = llvm_pass_at_death(failure_.result.outcome.diagnostics);
        !name.empty() &&
        (!cause_.pass || cause_.pass->method == finding::NamedPass::Method::crash)) {
      if (!cause_.pass || cause_.pass->name != name) {
        cause_.pass = {.name = std::move(name), .method = finding::NamedPass::Method::crash};
        print_ir_ = {};
      }
      cause_.gap = Cause::Gap::none;
    }
    name_stage();
    if (print_ir_ && settings_.wants_ir && settings_.wants_ir(cause_)) save_ir();
    return std::move(cause_);
  }

 private:
  void gather_evidence() {
    if (!settings_.is_steady) {
      cause_.gap = Cause::Gap::did_not_repeat;
      return;
    }
    Experiments& experiments =
        experiments_.emplace(oracle_, failure_, deadline_, settings_.needs_fresh_worker);
    if (!experiments.may_run()) {
      cause_.gap = Cause::Gap::unsafe_for_gpu;
      return;
    }
    cause_.call = find_lone_call(oracle_, failure_, deadline_);
    const bool is_wrong_function =
        cause_.call && cause_.call->mismatch && !cause_.call->needs_literals;
    if (is_wrong_function || stage_by_moment(device_, failure_.result) == Stage::runtime) return;
    if (!experiments.run({}).fails()) {
      cause_.gap = Cause::Gap::did_not_repeat;
      return;
    }
    for (const Switch& row : switches_for(failure_))
      if (experiments.run({.settings = {std::string(row.setting)}}).passes()) {
        cause_.settings.emplace_back(row.setting);
        if (!curing_switch_) curing_switch_ = row;
      }
    choose_workaround();
    if (!stage_by_words(device_, failure_.result) && !is_cured_by(Stage::work_group))
      needs_groups_ = passes_in_groups_of_one();
    search_passes(experiments);
  }

  void search_passes(Experiments& experiments) {
    const auto take = [&](PassSearch search) {
      if (search.gap != Cause::Gap::no_pass_control || cause_.gap == Cause::Gap::none)
        cause_.gap = search.gap;
      if (!search.pass) return false;
      stage_of_pass_ = stage_of_pass(device_, search.pass->name, search.is_of_back_end);
      cause_.pass = std::move(search.pass);
      print_ir_ = std::move(search.print_ir);
      if (!search.setting.empty()) cause_.settings.push_back(std::move(search.setting));
      return true;
    };
    if (take(search_llvm_passes(experiments, Llvm::of_tools)) ||
        !failure_.result.outcome.tool.empty())
      return;
    if (!take(search_nir_passes(experiments)))
      take(search_llvm_passes(experiments, Llvm::of_driver));
  }

  void save_ir() try {
    IrPair ir = print_ir_();
    cause_.pass->ir_before = std::move(ir.before);
    cause_.pass->ir_after = std::move(ir.after);
  } catch (const reducer::OutOfTime&) {
    // The pass is named all the same.
  }

  void choose_workaround() {
    if (cause_.settings.empty()) return;
    if (!settings_.original) {
      cause_.workaround = cause_.settings.front();
      return;
    }
    if (reducer::is_large(settings_.original->examined)) return;
    Experiments on_original(oracle_, *settings_.original, deadline_, settings_.needs_fresh_worker);
    for (const std::string& setting : cause_.settings)
      if (cause_.workaround.empty() && on_original.may_run() &&
          on_original.run({.settings = {setting}}).passes())
        cause_.workaround = setting;
  }

  /// A GPU runs work-items as they are, with nothing to transform.
  bool passes_in_groups_of_one() {
    if (device_.type != device::Type::cpu || failure_.examined.test.is_sequence()) return false;
    reducer::EditTester tester(oracle_, failure_, deadline_);
    tester.tester().uses_fresh_workers = settings_.needs_fresh_worker;
    return tester.try_edit(remedied(tester.subject(), "launch", "local")).is_cured();
  }

  bool is_cured_by(Stage stage) const { return curing_switch_ && curing_switch_->stage == stage; }

  /// The first evidence that there is decides. An optimization often only exposes the bug of a
  /// later stage, so it comes late.
  void name_stage() {
    using enum Cause::Ground;
    const auto when = [](bool holds, Stage stage) {
      return holds ? std::optional(stage) : std::nullopt;
    };
    const std::optional<finding::LoneCall>& call = cause_.call;
    const std::optional<Stage> of_call =
        when(call.has_value(), call && call->needs_literals ? Stage::optimizer : Stage::library);
    const bool is_pass_to_blame =
        cause_.pass && stage_of_pass_ != Stage::optimizer && cause_.pass->skipping_cures;
    const std::pair<Cause::Ground, std::optional<Stage>> evidence[] = {
        {lone_call, call && call->mismatch ? of_call : std::nullopt},
        {drivers_words, stage_by_words(device_, failure_.result)},
        {moment, stage_by_moment(device_, failure_.result)},
        {pass, is_pass_to_blame ? stage_of_pass_ : std::nullopt},
        {setting, curing_switch_ && !is_cured_by(Stage::optimizer)
                      ? std::optional(curing_switch_->stage)
                      : std::nullopt},
        {group_size, when(needs_groups_, Stage::work_group)},
        {lone_call, of_call},
        {pass, stage_of_pass_},
        {setting, when(curing_switch_.has_value(), Stage::optimizer)}};
    for (const auto& [ground, stage] : evidence)
      if (stage && !cause_.stage) {
        cause_.stage = stage;
        cause_.ground = ground;
      }
  }

  oracle::Oracle& oracle_;
  const reducer::Failure& failure_;
  const device::Device& device_;
  const Settings& settings_;
  const reducer::Deadline deadline_;
  std::optional<Experiments> experiments_;
  Cause cause_;
  std::function<IrPair()> print_ir_;
  std::optional<Switch> curing_switch_;  ///< The first.
  std::optional<Stage> stage_of_pass_;
  bool needs_groups_ = false;
};

}  // namespace

Cause find_cause(oracle::Oracle& oracle, const reducer::Failure& failure,
                 const Settings& settings) {
  return Bisection(oracle, failure, settings).run();
}

Cause find_cause(oracle::Oracle& oracle, const reducer::Reduction& reduction,
                 const reducer::Failure& original, Settings settings) {
  settings.needs_fresh_worker = reduction.needs_fresh_worker;
  settings.is_steady = reduction.failures == reduction.runs;
  settings.original = reduction.cropped ? &reduction.cropped->failure : &original;
  return find_cause(oracle, reduction.reduced, settings);
}

}  // namespace cldelta::bisect

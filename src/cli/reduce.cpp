#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "bisect/bisect.h"
#include "campaign/stopwatch.h"
#include "case/lines.h"
#include "case/source.h"
#include "cli/command.h"
#include "cli/common.h"
#include "cli/first_failure.h"
#include "cli/known.h"
#include "cli/output.h"
#include "cli/reduce_folder.h"
#include "finding/ir_test.h"
#include "finding/rank.h"
#include "finding/reproducer_check.h"
#include "finding/rerun.h"
#include "finding/title.h"
#include "process/cancellation.h"
#include "reducer/pass.h"
#include "reducer/trigger.h"
#include "reducer/user_source.h"
#include "report/cause.h"
#include "report/finding_folder.h"
#include "report/user_source.h"

namespace cldelta::cli {
namespace {

constexpr unsigned usual_tries = 5;
/// Past this much data, what the reference knows of each cell is not kept while others are run.
constexpr std::uint64_t most_bytes_with_outputs = 16 << 20;
constexpr std::uint64_t most_bytes_to_checkpoint = 1 << 20;
constexpr std::size_t most_lines_to_tell = 12;

/// On stderr: in a terminal one line that is redrawn, elsewhere a new line now and then.
class ProgressLine {
 public:
  ~ProgressLine() { erase(); }

  void show(const reducer::Progress& progress) {
    const double now = clock_.seconds();
    if (now < next_) return;
    next_ = now + (is_terminal_ ? 0.1 : 5);
    erase();
    fmt::print(stderr, "{:.0f}s: {} tokens, {} builds, {}{}", now, progress.tokens, progress.builds,
               progress.pass, is_terminal_ ? "" : "\n");
    is_drawn_ = is_terminal_;
  }

  void erase() {
    if (std::exchange(is_drawn_, false)) std::fputs("\r\x1b[K", stderr);
  }

 private:
  const campaign::Stopwatch clock_{};
  const bool is_terminal_ = isatty(STDERR_FILENO);
  double next_ = 0;
  bool is_drawn_ = false;
};

/// Those that `check` needs too, to come to the same verdict.
std::vector<std::string> check_flags_among(const Arguments& arguments) {
  std::vector<std::string> words;
  for (const std::string flag : {"allow", "step-limit", "timeout", "tolerance"})
    for (const std::string& value : arguments.all(flag))
      words.insert(words.end(), {"--" + flag, value});
  if (arguments.has("run-invalid")) words.emplace_back("--run-invalid");
  return words;
}

report::Json::array_t passes_json(const reducer::Statistics& statistics) {
  report::Json::array_t passes;
  for (const reducer::PassStatistics& row : statistics.passes)
    if (row.tried > 0)
      passes.emplace_back(
          report::Json{{"name", row.pass}, {"tried", row.tried}, {"kept", row.kept}});
  return passes;
}

std::string note_on_steps(std::size_t before, const cases::Case& reduced) {
  if (!reduced.is_sequence()) return fmt::format("The case had {} steps. One is enough.", before);
  return fmt::format(
      "The case had {} steps, and keeps {}. Triggers and workarounds are sought only for one "
      "launch.",
      before, reduced.steps.size());
}

class ReduceCommand {
 public:
  explicit ReduceCommand(const Arguments& arguments)
      : arguments_(arguments),
        output_(arguments),
        folder_(arguments.required("output")),
        pool_(pool_settings(arguments)),
        oracle_(pool_, oracle_settings(arguments)),
        rerun_(device_selection(arguments).file, check_flags_among(arguments)),
        known_(known_sources(arguments)),
        budget_(arguments.duration("for")),
        settings_{.jobs = pool_.jobs(),
                  .cancellation = &process::cancel_on_interrupt(),
                  .test_command = arguments.text("test").value_or(""),
                  .on_progress = [this](const reducer::Progress& now) { progress_.show(now); },
                  .on_checkpoint = [this](const reducer::Failure& best) { checkpoint(best); }} {}

  int run() {
    const auto tries =
        static_cast<unsigned>(arguments_.number("tries", 1, 1000).value_or(usual_tries));
    std::vector<interop::Loaded> cases = load_operand(arguments_, output_);
    report::check_finding_folder(folder_, output_.files());
    devices_ = device::select_devices(pool_, device_selection(arguments_));
    double seconds = 0;
    auto failure = first_failure(oracle_, cases, devices_, tries, output_, &seconds);
    if (!failure) return decline(cases.front().test);
    time_to_check_ = campaign::as_milliseconds(seconds);
    cases.clear();
    return reduce(std::move(*failure));
  }

 private:
  int decline(const cases::Case& test) {
    const oracle::Verdict verdict = explain_lack_of_failure(oracle_, test, devices_, output_);
    output_.finish(report::Json{{"verdict", name_of(verdict)}});
    require_a_device(verdict);
    output_.note("cldelta: there is nothing to reduce; for a failure that is rare, raise --tries");
    return exit_nothing_to_do;
  }

  /// Work that has begun is not cut short, so none may begin in the last `reserve` of the time.
  const reducer::Settings& settings_for_the_time_left(std::chrono::milliseconds reserve = {}) {
    if (budget_)
      settings_.budget = *budget_ - reserve - campaign::as_milliseconds(clock_.seconds());
    return settings_;
  }

  finding::Finding finding_of(const reducer::Failure& failure) const {
    finding::Finding found =
        finding::make_finding(failure.examined, failure.result, failure.device);
    rerun_.note_in(found);
    return found;
  }

  void checkpoint(const reducer::Failure& best) {
    // Writing it out would take longer than the next steps do.
    if (reducer::bytes_of_data(best.examined.test) > most_bytes_to_checkpoint) return;
    finding::Finding found = finding_of(best);
    found.failures = found.runs = 0;
    found.tokens_before = tokens_before_;
    found.tokens_after = cases::count_tokens(best.examined.test, target_);
    found.notes.emplace_back("The reduction had not ended when this was written.");
    results_->checkpoint(found);
  }

  int reduce(reducer::Failure failure) {
    output_.note(fmt::format("{}: reducing {}{}", failure.examined.test.name,
                             name_of(failure.result.verdict),
                             failure.device ? " on " + failure.device->id : ""));
    if (failure.device) target_ = failure.device->target;
    tokens_before_ = cases::count_tokens(failure.examined.test, target_);
    reducer::Statistics of_steps;
    const std::size_t steps = failure.examined.test.steps.size();
    if (steps > 1)
      failure = reducer::with_fewer_steps(oracle_, failure, settings_for_the_time_left(), of_steps);
    failure.provenance = reducer::provenance_of(oracle_, failure);
    results_.emplace(folder_, target_, output_.files());
    // A --test may yet reject the case, and the folder is then left as it was.
    if (!results_->has_earlier_result() && settings_.test_command.empty()) checkpoint(failure);
    reducer::Reduction reduction =
        reducer::reduce(oracle_, failure, settings_for_the_time_left(), std::move(of_steps));
    if (steps > 1) reduction.notes.push_back(note_on_steps(steps, reduction.reduced.examined.test));
    const double seconds = clock_.seconds();
    if (reducer::bytes_of_data(failure.examined.test) > most_bytes_with_outputs)
      failure.examined.run.outputs.reset();

    finding::Finding found = finding_of(reduction.reduced);
    found.origin = failure.examined.test.name;
    found.failures = reduction.failures;
    found.runs = reduction.runs;
    found.tokens_before = reduction.tokens_before;
    found.tokens_after = reduction.tokens_after;
    found.notes.insert(found.notes.end(), reduction.notes.begin(), reduction.notes.end());
    found.user_source = reducer::locate_in_source(failure, reduction);
    results_->checkpoint(found);
    const std::vector<std::string> others = add_evidence(failure, reduction, found);
    progress_.erase();
    const std::filesystem::path place =
        results_->conclude(found, reduction.ending == reducer::Ending::finished);
    tell(found, place, reduction, others, seconds);
    return 0;
  }

  bool has_time_to_confirm(const reducer::Failure& other) {
    if (!budget_ || other.result.seen_once) return true;
    // The oracle waits for a hang once, and then four times as long.
    if (other.result.verdict == oracle::Verdict::hang)
      return settings_for_the_time_left(5 * oracle_.settings().timeout).budget->count() > 0;
    return !reducer::is_large(other.examined) ||
           settings_for_the_time_left(time_to_check_).budget->count() > 0;
  }

  void identify(const reducer::Failure& original, const reducer::Reduction& reduction,
                finding::Finding& found) {
    const bool is_of_device =
        blames_device(found.verdict) && reduction.failures > 0 && !found.seen_once;
    if (!arguments_.has("no-triggers")) {
      const campaign::Stopwatch bisection;
      if (is_of_device)
        found.cause = bisect::find_cause(
            oracle_, reduction, original,
            {settings_for_the_time_left(), [](const finding::Cause&) { return true; }});
      bisection_seconds_ = bisection.seconds();
      if (!original.examined.test.is_sequence())
        found.triggers =
            reducer::find_triggers(oracle_, reduction, &original, settings_for_the_time_left());
    }
    if (!is_of_device || reduction.ending != reducer::Ending::finished) return;
    if (const auto named = known_.recognize(oracle_, {original.device, evidence_of(found)},
                                            settings_for_the_time_left()))
      found.known_as = named->name();
  }

  /// Returns the folders of the other failures that held up.
  std::vector<std::string> add_evidence(const reducer::Failure& original,
                                        const reducer::Reduction& reduction,
                                        finding::Finding& found) {
    std::vector<std::string> others;
    if (!original.device) return others;
    try {
      if (reduction.ending != reducer::Ending::out_of_time ||
          !reducer::is_large(reduction.reduced.examined))
        finding::call_witnesses(oracle_, reduction.reduced.examined.test, devices_,
                                *original.device, reduction.reduced.result, found);
      found.ir_test = finding::ir_test_for(
          oracle_, reduction.reduced.examined.test, *original.device, reduction.reduced.result,
          std::min(settings_for_the_time_left().budget.value_or(finding::ir_patience),
                   finding::ir_patience));
      if (reduction.ending == reducer::Ending::finished)
        try_reproducer(oracle_, *original.device, found);
      for (const reducer::Failure& other : reduction.others) {
        if (!has_time_to_confirm(other)) continue;
        const oracle::Confirmation again =
            other.result.seen_once
                ? oracle::Confirmation{other.examined, other.result, 1, 1}
                : oracle_.confirm(other.examined.test, *other.device, other.result);
        if (again.failures == 0) continue;
        finding::Finding beside = finding_of({again.examined, other.device, again.result});
        beside.notes.emplace_back("The kernel is not reduced yet; `cldelta reduce` shrinks it.");
        others.push_back(folder_ / "others" / beside.fingerprint);
        if (!report::holds_finding(others.back()))
          report::write_finding(others.back(), beside, output_.files());
      }
      identify(original, reduction, found);
      if (arguments_.has("no-triggers") || original.examined.test.is_sequence() ||
          reduction.ending != reducer::Ending::finished)
        return others;
      found.user_source.sought_workarounds = true;
      found.user_source.workarounds = reducer::find_workarounds(
          oracle_, original, reduction, settings_for_the_time_left(time_to_check_));
    } catch (const process::Cancelled&) {
      // The reduced case is the result; its evidence is as much as there was time for.
    }
    return others;
  }

  void tell_source(const finding::UserSource& source, const std::filesystem::path& place) const {
    std::vector<finding::SurvivingLine> lines = source.lines;
    lines.resize(std::min(lines.size(), most_lines_to_tell));
    if (!lines.empty())
      output_.say(
          fmt::format("  it comes from {}{}:",
                      lines.size() < source.lines.size()
                          ? fmt::format("{} lines, first these", source.lines.size())
                          : "these lines",
                      source.kernel.empty() ? "" : fmt::format(" (kernel `{}`)", source.kernel)));
    const std::string listing = report::listing_of(lines);
    for (const std::string_view line : cases::split_lines(listing))
      output_.say(fmt::format("    {}", line));
    for (std::size_t at = 0; at < source.workarounds.size(); ++at) {
      const finding::Workaround& workaround = source.workarounds[at];
      output_.say(fmt::format("  workaround: {}{}", workaround.description,
                              workaround.patch.empty()
                                  ? ""
                                  : "; see " + (place / report::patch_file_name(at)).string()));
    }
  }

  void tell(const finding::Finding& found, const std::filesystem::path& place,
            const reducer::Reduction& reduction, const std::vector<std::string>& others,
            double seconds) const {
    const reducer::Statistics& statistics = reduction.statistics;
    output_.say(fmt::format("{}: {} tokens to {}, with {} kernels compiled in {:.1f}s",
                            name_of(found.verdict), found.tokens_before, found.tokens_after,
                            statistics.kernels_compiled, seconds));
    const std::optional<finding::Rank> rank = rank_of(found);
    if (rank) output_.say(fmt::format("  {}: {}", name_of(*rank), title_of(found)));
    if (found.known_as) output_.say("  " + report::describe(*found.known_as));
    for (const std::string& sentence : report::cause_sentences(found)) output_.say("  " + sentence);
    if (found.failures < found.runs)
      output_.say(fmt::format("  fails in {} of {} runs", found.failures, found.runs));
    std::vector<std::string> triggers;
    for (const finding::Trigger& trigger : found.triggers) {
      triggers.push_back(trigger.description);
      output_.say("  " + trigger.description);
    }
    if (found.reproducer_shows_bug == false)
      output_.say("  repro.c was run once, and did not show the bug");
    if (!found.culprit.empty()) output_.say("  " + found.culprit);
    tell_source(found.user_source, place);
    for (const std::string& note : found.notes) output_.say("  " + note);
    for (const std::string& other : others)
      output_.say("  met another failure on the way: " + other);
    output_.say(fmt::format("see {} and {}", (place / "reduced.cl").string(),
                            (place / "report.md").string()));
    output_.finish(report::Json{
        {"verdict", name_of(found.verdict)},
        {"tokens_before", found.tokens_before},
        {"tokens_after", found.tokens_after},
        {"kernels_compiled", statistics.kernels_compiled},
        {"seconds", seconds},
        {"device", found.device.id},
        {"dir", place.string()},
        {"finished", reduction.ending == reducer::Ending::finished},
        {"failures", found.failures},
        {"runs", found.runs},
        {"builds", statistics.builds},
        {"candidates", statistics.candidates},
        {"refused", statistics.refused},
        {"steps", statistics.steps},
        {"launches", reduction.reduced.examined.test.only_builds()
                         ? 0
                         : reduction.reduced.examined.test.steps.size()},
        {"passes", passes_json(statistics)},
        {"triggers", triggers},
        {"others", others},
        {"title", title_of(found)},
        {"class", rank ? report::Json(name_of(*rank)) : report::Json()},
        {"known", found.known_as ? report::Json(found.known_as->name) : report::Json()},
        {"bisection_seconds", bisection_seconds_},
        {"cause", report::bisection_json(found)},
        {"source", report::to_json(found.user_source)}});
  }

  const campaign::Stopwatch clock_{};
  const Arguments& arguments_;
  Output output_;
  const std::filesystem::path folder_;
  device::Pool pool_;
  oracle::Oracle oracle_;
  std::vector<device::Device> devices_;
  const finding::Rerun rerun_;
  const corpus::KnownCases known_;
  std::optional<std::chrono::milliseconds> budget_;
  std::chrono::milliseconds time_to_check_{};  ///< That the original took.
  double bisection_seconds_ = 0;
  lang::Target target_;
  std::uint64_t tokens_before_ = 0;
  std::optional<ReduceFolder> results_;
  ProgressLine progress_;
  reducer::Settings settings_;
};

int run_reduce(const Arguments& arguments) {
  if (arguments.has("list-passes")) {
    for (const reducer::Pass& pass : reducer::all_passes())
      fmt::print("{:20}{}\n", pass.name, pass.summary);
    return 0;
  }
  if (arguments.operands().size() != 1)
    throw std::runtime_error("reduce needs one case: cldelta reduce kernel.cl -o reduced");
  return ReduceCommand(arguments).run();
}

}  // namespace

Command reduce_command() {
  return {"reduce",
          "CASE -o DIR [FLAG...]",
          "shrink a case to a minimal one with the same verdict, and find its cause",
          "cldelta reduce kernel.cl -o reduced\n"
          "cldelta reduce kernel.cl -o reduced --device pocl --for 2m --test 'grep -q barrier'",
          {{{"output,o", "DIR", "where reduced.cl, report.md and repro.c go"},
            {"for", "TIME", "stop after this long, with the best case so far"},
            {"test", "COMMAND",
             "keep only cases for which this shell command succeeds; it gets the case's path"},
            {"tries", "N", "run a case that passes this often before giving up (default: 5)"},
            {"no-triggers", "", "skip the search for the cause, triggers and workarounds"},
            known_flag(),
            {"list-passes", "", "list the passes, and do nothing else"}},
           device_flags(),
           launch_flags(),
           validity_flags(),
           effort_flags(),
           output_flags()},
          run_reduce};
}

}  // namespace cldelta::cli

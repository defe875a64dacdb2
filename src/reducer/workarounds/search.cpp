#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "case/source.h"
#include "lang/same_tree.h"
#include "process/cancellation.h"
#include "reducer/search/failure_tester.h"
#include "reducer/search/validity.h"
#include "reducer/triggers/edit_tester.h"
#include "reducer/user_source.h"
#include "reducer/workarounds/tweak.h"

namespace cldelta::reducer {
namespace {

constexpr std::size_t most_patches = 2;
/// Each try builds the whole original.
constexpr std::uint64_t most_tries_of_patches = 30;
constexpr std::size_t most_lone_sites = 4;

using Outcome = EditResult::Outcome;
using TweakSites = std::vector<TweakSite>;

class WorkaroundFinder {
 public:
  WorkaroundFinder(oracle::Oracle& oracle, const Failure& original, const Reduction& reduction,
                   const Settings& settings)
      : original_(original),
        test_(original.examined.test),
        reduction_(reduction),
        settings_(settings),
        deadline_(settings),
        tester_(oracle, original, deadline_),
        validity_(original.examined),
        reference_(tester_.reference_settings()),
        source_(test_, reference_.target, original.provenance,
                surviving_tokens(reduction.reduced.provenance)),
        map_(test_, reference_.target) {
    tester_.uses_fresh_workers = reduction.needs_fresh_worker;
    if (reduction.failures < reduction.runs)
      tester_.allow_for_rate(reduction.failures, reduction.runs);
  }

  /// Adds to `found` as it goes.
  void run(std::vector<finding::Workaround>& found) {
    // Without the reference's results, nothing shows that a patch keeps them.
    const bool can_patch = original_.examined.run.status == reference::Status::ran;
    const bool is_costly = is_large(original_.examined);
    for (const Tweak& tweak : tweaks_for(source_)) {
      if (tweak.options) {
        if (try_change(*test_.source, *tweak.options, reduction_.cropped.has_value()) !=
                Outcome::cured ||
            !holds_for_whole(*test_.source, *tweak.options))
          continue;
        found.push_back({.description = tweak.description, .options = *tweak.options});
        return;
      }
      if (!can_patch || found.size() >= most_patches || tries_ >= most_tries_of_patches) continue;
      const TweakSites sites = curing_sites(tweak);
      if (sites.empty()) continue;
      const Patch patch = *patch_for(sites);
      if (!holds_for_whole(patch.source, test_.options)) continue;
      found.push_back({tweak.description, folder_line() + patch.diff});
      if (is_costly) return;
    }
  }

 private:
  std::string folder_line() const {
    const bool is_here = map_.root() == std::filesystem::current_path();
    return is_here ? "" : fmt::format("Apply this in {}\n\n", map_.root().string());
  }

  /// As few as it finds; none if the tweak is no cure.
  TweakSites curing_sites(const Tweak& tweak) {
    TweakSites sites = tweak.sites;
    std::erase_if(sites, [this](const TweakSite& site) { return !patch_for({site}); });
    if (sites.empty()) return {};
    const Outcome outcome = try_sites(sites);
    if (outcome == Outcome::unfit && sites.size() > 1) {
      for (const TweakSite& site : std::span(sites).first(std::min(sites.size(), most_lone_sites)))
        if (try_sites({site}) == Outcome::cured) return {site};
    } else if (outcome == Outcome::fails && !tweak.other_sites.empty()) {
      sites.insert(sites.end(), tweak.other_sites.begin(), tweak.other_sites.end());
      return try_sites(sites) == Outcome::cured ? sites : TweakSites();
    }
    if (outcome != Outcome::cured) return {};

    while (sites.size() > 1) {
      const auto middle = sites.begin() + static_cast<std::ptrdiff_t>(sites.size() / 2);
      if (TweakSites late(middle, sites.end()); try_sites(late) == Outcome::cured)
        sites = std::move(late);
      else if (TweakSites early(sites.begin(), middle); try_sites(early) == Outcome::cured)
        sites = std::move(early);
      else
        break;
    }
    return sites;
  }

  std::optional<Patch> patch_for(const TweakSites& sites) const {
    const std::optional<std::vector<TextEdit>> edits = edits_of(source_, sites);
    return edits ? make_patch(map_, *edits) : std::nullopt;
  }

  /// An expression is whole if parentheses around it leave the tree as it is.
  bool takes_whole_expressions(const TweakSites& sites) const {
    std::vector<TextEdit> edits;
    for (const TweakSite& site : sites)
      for (const LocatedSource::Extent& extent : site.expressions)
        edits.insert(edits.end(),
                     {source_.before(extent.first, "("), source_.after(extent.last, ")")});
    const auto tree_of = [&](const std::string& text) {
      return frontend::parse(text, test_.options, reference_.target, frontend::Origin::foreign)
          .program;
    };
    return edits.empty() ||
           lang::same_tree(tree_of(*test_.source), tree_of(with_edits(*test_.source, edits)));
  }

  Outcome try_sites(const TweakSites& sites) {
    const std::optional<Patch> patch = patch_for(sites);
    if (!patch) return Outcome::unfit;
    ++tries_;
    const Outcome outcome =
        try_change(patch->source, test_.options, reduction_.cropped.has_value());
    return outcome == Outcome::cured && !takes_whole_expressions(sites) ? Outcome::unfit : outcome;
  }

  /// Where tries are made on the cropped case, the last word is the whole one's.
  bool holds_for_whole(const std::string& source, const std::string& options) {
    return !reduction_.cropped || try_change(source, options, false) == Outcome::cured;
  }

  Outcome try_change(std::string source, const std::string& options, bool crops) {
    deadline_.check();
    if (settings_.on_progress)
      settings_.on_progress({reduction_.tokens_after, "workarounds", reduction_.statistics.builds});
    cases::Case changed = test_;
    changed.options = options;
    changed = cases::with_parsed_source(std::move(changed), std::move(source), reference_.target,
                                        frontend::Origin::foreign);
    if (changed.rejection || !validity_.admits_text(changed)) return Outcome::unfit;
    // Beyond the reference, [expect] is all that can judge.
    if (original_.examined.run.status == reference::Status::ran) changed.drop_expect();
    if (crops) {
      std::optional<CroppedCase> part =
          cropped(std::move(changed), {}, reduction_.cropped->crop, reference_);
      if (!part) return Outcome::unfit;
      changed = std::move(part->test);
    }

    std::optional<oracle::Examined> examined = tester_.examine(std::move(changed), reference_);
    if (!validity_.admits_run(examined->run) || (!crops && !keeps_results(examined->run)))
      return Outcome::unfit;
    examined = tester_.made_safe_as_text(std::move(*examined), reference_);
    if (!examined) return Outcome::unfit;
    const Answer answer = tester_.run_alone(*examined);
    if (answer.fails) return Outcome::fails;
    // Only a crash or a refusal can be seen to end where nothing judges the results.
    const bool is_right = oracle::is_right(answer.result.verdict)
                              ? answer.result.verdict != original_.result.verdict
                              : answer.result.obstacle == oracle::Obstacle::unjudged &&
                                    !original_.result.outcome.ok();
    return is_right && (crops || original_allows(answer.result.results).value_or(true))
               ? Outcome::cured
               : Outcome::unfit;
  }

  /// Nothing if that cannot be told.
  std::optional<bool> original_allows(const cases::Results& results) const {
    const reference::Run& run = original_.examined.run;
    if (!run.outputs || results.size() != run.results.size() || results.empty())
      return std::nullopt;
    const reference::Agreement agreement = reference::judge(test_, run, results).agreement;
    return agreement == reference::Agreement::equal || agreement == reference::Agreement::permitted;
  }

  bool keeps_results(const reference::Run& run) const {
    const reference::Run& before = original_.examined.run;
    return before.status != reference::Status::ran ||
           (run.printout == before.printout &&
            (run.results == before.results || original_allows(run.results).value_or(false)));
  }

  const Failure& original_;
  const cases::Case& test_;
  const Reduction& reduction_;
  const Settings& settings_;
  const Deadline deadline_;
  FailureTester tester_;
  const ValidityCheck validity_;
  const reference::Settings reference_;
  const LocatedSource source_;
  const SourceMap map_;
  std::uint64_t tries_ = 0;
};

}  // namespace

std::vector<finding::Workaround> find_workarounds(oracle::Oracle& oracle, const Failure& original,
                                                  const Reduction& reduction,
                                                  const Settings& settings) {
  std::vector<finding::Workaround> found;
  if (!original.device || !original.examined.test.source || original.examined.test.rejection ||
      original.examined.test.is_sequence() || reduction.failures == 0 ||
      oracle.is_left_alone(*original.device))
    return found;
  try {
    WorkaroundFinder(oracle, original, reduction, settings).run(found);
  } catch (const OutOfTime&) {
  } catch (const process::Cancelled&) {
  }
  return found;
}

}  // namespace cldelta::reducer

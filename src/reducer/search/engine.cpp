#include "reducer/search/engine.h"

#include <algorithm>
#include <set>

#include "case/source.h"
#include "lang/printer.h"
#include "reducer/editing/rename.h"
#include "reducer/search/round.h"
#include "reducer/sequence/best_sequence.h"

namespace cldelta::reducer {
namespace {

/// In a case this small, listing the moves of every tier costs next to nothing.
constexpr std::uint64_t tokens_for_all_tiers = 600;
/// The next tier joins in when no candidate promises this share of the case.
constexpr double promise_of_a_tier = 0.04;

bool has_printable_tree(const cases::Case& test) {
  return !test.rejection && lang::is_printable(test.program);
}

class Engine {
 public:
  Engine(const oracle::Examined& failing, const Answer& answer, InterestingnessTest& interesting,
         const EngineSettings& settings, Statistics& statistics)
      : settings_(settings),
        statistics_(statistics),
        state_{
            .interesting = interesting, .reference = settings.reference, .statistics = statistics},
        best_{.examined = failing, .provenance = settings.provenance},
        answer_(answer) {
    best_.examined.test = with_own_source(std::move(best_.examined.test));
    best_.size = size_of(best_.examined.test);
    if (statistics.passes.empty())
      for (const Pass& pass : all_passes()) statistics.passes.push_back({.pass = pass.name});
  }

  void run() {
    if (!adopt_printed()) {
      if (!adopt_preprocessed()) best_.labels = state_.labeller.follow({}, {}, best_.size.tokens);
      // The tree's passes are far stronger, so they take over as soon as there is a tree.
      const bool awaits_tree = !has_printable_tree(best_.examined.test);
      descend(Medium::text, awaits_tree);
      if (!adopt_printed()) {
        if (awaits_tree && has_printable_tree(best_.examined.test)) descend(Medium::text, false);
        adopt_text(tidied(*best_.examined.test.source), "format");
        return;
      }
    }
    descend(Medium::tree, false);
    adopt_tree(with_canonical_names(best_.examined.test, best_.examined.run), "rename");
  }

 private:
  const lang::Target& target() const { return settings_.reference.target; }

  bool adopt_printed() {
    best_.provenance = completed(std::move(best_.provenance), best_.examined.test, target());
    return has_printable_tree(best_.examined.test) && adopt_tree(best_.examined.test, "print");
  }

  /// Its nodes have the ids that they have in the best case.
  bool adopt_tree(const cases::Case& edited, std::string_view name) {
    cases::Case test = cases::reparse(edited, target());
    Provenance provenance = after_printing(best_.provenance, {}, edited.program, test.program);
    return adopt(std::move(test), std::move(provenance), Medium::tree, name);
  }

  bool adopt_preprocessed() {
    const cases::Case& test = best_.examined.test;
    std::optional<frontend::Preprocessed> preprocessed =
        frontend::preprocess(*test.source, test.options, target(), frontend::Origin::foreign);
    return preprocessed && adopt_text(std::move(preprocessed->text), "preprocess");
  }

  bool adopt_text(std::string source, std::string_view name) {
    Provenance provenance = after_rewriting(best_.provenance, *best_.examined.test.source, source);
    std::optional<cases::Case> test =
        parse_draft({.adjusted = best_.examined.test, .source = std::move(source)}, target(),
                    frontend::Origin::foreign);
    return test && adopt(std::move(*test), std::move(provenance), Medium::text, name);
  }

  /// Takes a rewording of the best case, if it fails too.
  bool adopt(cases::Case test, Provenance provenance, Medium medium, std::string_view name) {
    settings_.on_work(name);
    std::optional<Candidate> candidate =
        make_rewording(state_, best_, std::move(test), medium, std::move(provenance));
    if (!candidate) return false;
    const oracle::Examined* asked[] = {&candidate->examined};
    // The same text has the same tree, so the old answer fits it.
    const bool is_same = *candidate->examined.test.source == *best_.examined.test.source;
    Answer answer = is_same ? answer_ : std::move(state_.interesting.ask(asked).front());
    if (!answer.fails) return false;
    accept(std::move(*candidate), std::move(answer), true);
    return true;
  }

  void accept(Candidate candidate, Answer answer, bool is_rewording) {
    best_ = std::move(candidate);
    answer_ = std::move(answer);
    if (is_rewording) state_.refused.clear();
    ++statistics_.steps;
    settings_.on_step({best_.examined, answer_, best_.size, is_rewording, best_.provenance});
  }

  void descend(Medium medium, bool until_tree) {
    Agenda agenda(state_.labeller);
    Tier tier = Tier::coarse;
    while (!until_tree || !has_printable_tree(best_.examined.test)) {
      if (best_.size.tokens <= tokens_for_all_tiers) tier = Tier::fine;
      std::optional<std::pair<Candidate, Answer>> better = improve(agenda, medium, tier);
      if (!better) return;
      accept(std::move(better->first), std::move(better->second), false);
    }
  }

  /// Searches until some candidate fails, or every move has been tried by itself.
  std::optional<std::pair<Candidate, Answer>> improve(Agenda& agenda, Medium medium, Tier& tier) {
    CandidateMaker maker(state_, best_, answer_, medium);
    agenda.draw_up(maker.subject(), best_.labels, medium, tier);
    agenda.cost_of_success = state_.interesting.cost_of_failing();
    bool is_complete = false;
    while (true) {
      const double least_promise =
          tier == Tier::fine ? 0 : promise_of_a_tier * static_cast<double>(best_.size.tokens);
      std::vector<Trial> round =
          plan_round(agenda, maker, uninteresting_, least_promise, settings_.on_work, statistics_);
      if (!round.empty()) {
        if (auto better = run_round(agenda, round)) return better;
        continue;
      }
      if (is_complete) return std::nullopt;
      // At the last tier, drawing up again adds the moves that the losses since have called for.
      is_complete = tier == Tier::fine;
      if (!is_complete) tier = static_cast<Tier>(static_cast<int>(tier) + 1);
      agenda.draw_up(maker.subject(), best_.labels, medium, tier);
    }
  }

  std::optional<std::pair<Candidate, Answer>> run_round(Agenda& agenda, std::vector<Trial>& round) {
    std::vector<const oracle::Examined*> asked;
    for (const Trial& trial : round) asked.push_back(&trial.candidate.examined);
    std::vector<Answer> answers = state_.interesting.ask(asked);

    std::optional<std::size_t> smallest;
    for (std::size_t at = 0; at < round.size(); ++at) {
      const Trial& trial = round[at];
      count(trial.plan, answers[at].fails);
      agenda.beliefs.calibrate(trial.plan.chance, answers[at].fails);
      if (!answers[at].fails) {
        uninteresting_.insert(trial.candidate.digest);
        note_lost(agenda, trial.plan, best_.size.tokens);
        continue;
      }
      // The moves of those not taken are now believed safe, and so join the next candidate.
      for (const Proposal* proposal : trial.plan.proposals) {
        agenda.beliefs.note_kept(proposal->atoms);
        *proposal->history = {.label = proposal->history->label, .is_proven = true};
      }
      if (!smallest || trial.candidate.size < round[*smallest].candidate.size) smallest = at;
    }
    if (!smallest) return std::nullopt;
    // What a pass offers next in the place of a move that was made is a new move.
    for (const Proposal* proposal : round[*smallest].plan.proposals) *proposal->history = {};
    return std::pair(std::move(round[*smallest].candidate), std::move(answers[*smallest]));
  }

  void count(const Plan& plan, bool kept) {
    std::set<const Pass*> passes;
    for (const Proposal* proposal : plan.proposals) passes.insert(proposal->pass);
    for (const Pass* pass : passes) {
      PassStatistics& row =
          statistics_.passes[static_cast<std::size_t>(pass - all_passes().data())];
      ++row.tried;
      row.kept += kept;
    }
  }

  const EngineSettings& settings_;
  Statistics& statistics_;
  SearchState state_;
  Candidate best_;
  Answer answer_;
  std::unordered_set<std::uint64_t> uninteresting_;
};

}  // namespace

void minimize(const oracle::Examined& failing, const Answer& answer,
              InterestingnessTest& interesting, const EngineSettings& settings,
              Statistics& statistics) {
  if (!failing.test.is_sequence())
    return Engine(failing, answer, interesting, settings, statistics).run();
  BestSequence best(failing, answer, interesting, settings, statistics);
  shrink_sequence(best);
  if (best.examined.test.is_sequence()) return;
  EngineSettings for_one_launch = settings;
  for_one_launch.provenance = best.provenance;
  Engine(best.examined, best.answer, interesting, for_one_launch, statistics).run();
}

}  // namespace cldelta::reducer

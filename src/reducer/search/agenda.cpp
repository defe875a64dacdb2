#include "reducer/search/agenda.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "reducer/search/footprint.h"
#include "reducer/search/model.h"

namespace cldelta::reducer {
namespace {

/// Planning takes time in proportion to this.
constexpr std::size_t most_proposals = 4000;

std::vector<Beliefs::Prior> priors_of(const Labels& labels) {
  const auto units =
      labels.size() - static_cast<std::size_t>(std::count(labels.begin(), labels.end(), 0));
  const double risk = model::risk_of_unit(std::max<std::size_t>(units, 1));
  std::vector<Beliefs::Prior> priors;
  for (const Label label : labels)
    for (const Loss aspect : {Loss::syntax, Loss::opacity, Loss::meaning})
      if (label)
        priors.push_back(
            {atom_of(label, aspect), risk * model::aspect_share[static_cast<int>(aspect)]});
  return priors;
}

/// Fills in what follows from the first `removed` units of the footprint.
void weigh(Proposal& proposal, const Footprint& footprint, std::size_t removed,
           const Labels& labels) {
  for (const std::uint32_t unit : footprint.targets) proposal.claims.push_back(labels[unit]);
  for (std::size_t at = 0; at < removed; ++at) {
    const Label label = labels[footprint.removed[at]];
    proposal.claims.push_back(label);
    for (const Loss aspect : {Loss::syntax, Loss::opacity, Loss::meaning})
      if (aspect <= proposal.pass->loss) proposal.atoms.push_back(atom_of(label, aspect));
  }
  const double net = static_cast<double>(removed) - static_cast<double>(footprint.added);
  // A move that grows the case must not hide behind the gains of others.
  proposal.is_solitary = net < 0;
  proposal.gain =
      net < 0 ? model::gamble_gain : std::max(net + proposal.move->worth, model::polish_gain);
}

}  // namespace

Label Agenda::label_of_part(const std::string& part) {
  Label& label = parts_[part];
  if (!label) label = labeller_.fresh();
  return label;
}

void Agenda::draw_up(const Subject& subject, const Labels& labels, Medium medium, Tier tier) {
  proposals.clear();
  std::vector<Beliefs::Prior> priors = priors_of(labels);
  FootprintEstimator estimator(subject);
  for (const Pass& pass : all_passes()) {
    if ((pass.medium != medium && pass.medium != Medium::both) || pass.tier > tier) continue;
    std::map<std::string, unsigned> moves_at;
    for (Move& found : pass.find_moves(subject)) {
      // A pass for both media may edit the tree, which text has no way to follow.
      if (medium == Medium::text && !found.edits.empty()) continue;
      const auto move = std::make_shared<const Move>(std::move(found));
      const Footprint footprint = estimator.footprint_of(*move);
      const std::string site =
          move->part.empty() ? std::to_string(labels[footprint.targets.at(0)]) : move->part;
      const std::string key = fmt::format("{} {} {}", pass.name, site, moves_at[site]++);

      Proposal proposal{.move = move, .pass = &pass, .history = &histories_[key]};
      weigh(proposal, footprint, footprint.removed.size(), labels);
      if (!move->part.empty()) proposal.claims.push_back(label_of_part(move->part));
      if (proposal.atoms.empty() || move->adjust) {
        if (!proposal.history->label) proposal.history->label = labeller_.fresh();
        proposal.atoms.push_back(atom_of(proposal.history->label, Loss::syntax));
        priors.push_back({proposal.atoms.back(), model::change_risk[static_cast<int>(pass.loss)]});
      }
      // The failure may need code that the move leaves dead, such as an unused parameter.
      if (proposal.history->losses_alone && pass.loss != Loss::syntax &&
          footprint.cut > footprint.added + 1 && footprint.cut < footprint.removed.size()) {
        Proposal keeping_dead_code{.move = move,
                                   .pass = &pass,
                                   .history = &histories_[key + " keeping dead code"],
                                   .removes_dead_code = false};
        weigh(keeping_dead_code, footprint, footprint.cut, labels);
        keeping_dead_code.is_solitary = true;
        proposals.push_back(std::move(keeping_dead_code));
      }
      proposals.push_back(std::move(proposal));
    }
  }
  beliefs.set_atoms(std::move(priors));
  if (proposals.size() <= most_proposals || tier == Tier::fine) return;
  std::stable_sort(proposals.begin(), proposals.end(),
                   [](const Proposal& a, const Proposal& b) { return a.gain > b.gain; });
  proposals.resize(most_proposals);
}

}  // namespace cldelta::reducer

#include "reducer/agenda.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "reducer/footprint.h"

namespace cldelta::reducer {
namespace {

/// The gain of a move that removes nothing, and of one that only pays if the sweep is lucky. The
/// first is low since values polished early are soon gone, or sit on a threshold that blocks other
/// moves.
constexpr double polish_gain = 0.02;
constexpr double gamble_gain = 0.2;
/// Planning takes time in proportion to this.
constexpr std::size_t most_options = 4000;

/// How a node's hazard is shared among its aspects.
constexpr double aspect_share[] = {0.1, 0.3, 0.6};
/// The hazard of a move that removes nothing, by its Loss.
constexpr double change_hazard[] = {0.05, 0.3, 0.5};

/// What a failure needs lies in a few clusters, so in a large case it is as if it needed a few
/// nodes; in a small one it needs most.
double hazard_of_unit(std::size_t units) {
  const auto count = static_cast<double>(units);
  return std::min(0.5, (4 + 600 / count) / count);
}

std::vector<Beliefs::Prior> priors_of(const Labels& labels) {
  const auto units =
      labels.size() - static_cast<std::size_t>(std::count(labels.begin(), labels.end(), 0));
  const double hazard = hazard_of_unit(std::max<std::size_t>(units, 1));
  std::vector<Beliefs::Prior> priors;
  for (const Label label : labels)
    for (const Loss aspect : {Loss::form, Loss::opacity, Loss::meaning})
      if (label)
        priors.push_back({atom_of(label, aspect), hazard * aspect_share[static_cast<int>(aspect)]});
  return priors;
}

/// Fills in what follows from the first `removed` units of the footprint.
void weigh(Option& option, const Footprint& footprint, std::size_t removed, const Labels& labels) {
  for (const std::uint32_t unit : footprint.targets) option.claims.push_back(labels[unit]);
  for (std::size_t at = 0; at < removed; ++at) {
    const Label label = labels[footprint.removed[at]];
    option.claims.push_back(label);
    for (const Loss aspect : {Loss::form, Loss::opacity, Loss::meaning})
      if (aspect <= option.pass->loss) option.atoms.push_back(atom_of(label, aspect));
  }
  const double net = static_cast<double>(removed) - static_cast<double>(footprint.added);
  // A move that grows the case must not hide behind the gains of others.
  option.is_solitary = net < 0;
  option.gain = net < 0 ? gamble_gain : std::max(net + option.move->worth, polish_gain);
}

}  // namespace

Label Agenda::label_of_part(const std::string& part) {
  Label& label = parts_[part];
  if (!label) label = labeller_.fresh();
  return label;
}

void Agenda::draw_up(const Subject& subject, const Labels& labels, Medium medium, Tier tier) {
  options.clear();
  std::vector<Beliefs::Prior> priors = priors_of(labels);
  Surveyor surveyor(subject);
  for (const Pass& pass : all_passes()) {
    if ((pass.medium != medium && pass.medium != Medium::both) || pass.tier > tier) continue;
    std::map<std::string, unsigned> moves_at;
    for (Move& found : pass.find_moves(subject)) {
      // A pass for both media may edit the tree, which text has no way to follow.
      if (medium == Medium::text && !found.edits.empty()) continue;
      const auto move = std::make_shared<const Move>(std::move(found));
      const Footprint footprint = surveyor.footprint_of(*move);
      const std::string site =
          move->part.empty() ? std::to_string(labels[footprint.targets.at(0)]) : move->part;
      const std::string key = fmt::format("{} {} {}", pass.name, site, moves_at[site]++);

      Option option{.move = move, .pass = &pass, .record = &records_[key]};
      weigh(option, footprint, footprint.removed.size(), labels);
      if (!move->part.empty()) option.claims.push_back(label_of_part(move->part));
      if (option.atoms.empty() || move->adjust) {
        if (!option.record->label) option.record->label = labeller_.fresh();
        option.atoms.push_back(atom_of(option.record->label, Loss::form));
        priors.push_back({option.atoms.back(), change_hazard[static_cast<int>(pass.loss)]});
      }
      // The failure may need something that the sweep takes: a parameter that is merely there, say.
      if (option.record->strikes && pass.loss != Loss::form &&
          footprint.cut > footprint.added + 1 && footprint.cut < footprint.removed.size()) {
        Option unswept{
            .move = move, .pass = &pass, .record = &records_[key + " unswept"], .sweeps = false};
        weigh(unswept, footprint, footprint.cut, labels);
        unswept.is_solitary = true;
        options.push_back(std::move(unswept));
      }
      options.push_back(std::move(option));
    }
  }
  beliefs.set_atoms(std::move(priors));
  if (options.size() <= most_options || tier == Tier::fine) return;
  std::stable_sort(options.begin(), options.end(),
                   [](const Option& a, const Option& b) { return a.gain > b.gain; });
  options.resize(most_options);
}

}  // namespace cldelta::reducer

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

// The probability model by which candidates are planned, and its constants.
//
// A case is a set of atoms: for each node or token, its syntax, the opacity of its value, and its
// meaning (see Loss). The failure needs each atom with some probability p, independently of the
// others, and survives a candidate that loses none that it needs. An atom's risk is -log(1 - p),
// so the risks of a candidate's lost atoms add up, and its chance is exp(-sum).
//
// A candidate that loses the failure has lost a needed atom. By Bayes' rule each of its atoms then
// has the probability p / P, where P is the probability that any of them was needed. A candidate
// that keeps the failure clears its atoms. This is the idea of probabilistic delta debugging, with
// moves of many kinds in place of deletions.
//
// A move's gain is the number of nodes or tokens that it removes. The planner adds moves to a
// candidate for as long as that raises
//
//   merit = gain * chance / (1 + cost_of_success * chance),
//
// the expected gain for each build's worth of time. cost_of_success counts the builds that a crash
// or a hang costs beyond its own.
//
// No constant here is derived, or fitted by a procedure. They are estimates, checked only as a
// whole by the sizes and build counts of bench/reduce/run, so run that after changing one. They
// decide how many builds a reduction takes and which local minimum it ends in. They cannot end it
// early, since every move is tried by itself before the end.
namespace cldelta::reducer::model {

/// The prior risk of one node or token, in a case of so many. What a failure needs lies in a few
/// clusters, so a large case acts as if it needed about four nodes. A small one needs most of them.
inline double risk_of_unit(std::size_t units) {
  constexpr double clusters = 4, small_case_weight = 600, highest = 0.5;
  const auto count = static_cast<double>(units);
  return std::min(highest, (clusters + small_case_weight / count) / count);
}

/// How that risk is shared among a unit's atoms, by Loss.
constexpr double aspect_share[] = {0.1, 0.3, 0.6};
/// The prior risk of a move that changes something and removes nothing, by its Loss.
constexpr double change_risk[] = {0.05, 0.3, 0.5};

/// The most that p can become. A failure that needs a node now may not after a change elsewhere.
constexpr double highest_suspicion = 0.9;
/// The factor on the risk of a cleared atom.
constexpr double suspicion_left_when_cleared = 0.01;

/// All priors have one factor, which each answer moves up the slope of its log-likelihood.
constexpr double learning_rate = 0.25;
constexpr double least_caution = 0.15;
constexpr double most_caution = 1.5;
/// The answer for a candidate with no more chance than this does not move the factor.
constexpr double least_chance_to_learn_from = 0.02;

/// What a move's own history adds. Each loss alone about halves its chance. Losses with other moves
/// count little at first and then double, so that it is tried alone in the end whatever the
/// beliefs.
inline double risk_of_history(unsigned losses_alone, unsigned losses_with_others) {
  constexpr double for_each_loss_alone = 0.7, for_first_loss_with_others = 0.002;
  return for_each_loss_alone * losses_alone +
         for_first_loss_with_others * (std::exp2(losses_with_others) - 1);
}
/// Keeps a move's chance above zero.
constexpr double highest_risk = 50;

/// The chance that the failure survives a loss that it did not survive before: small, but growing
/// as the rest of the case is removed.
inline double second_chance(std::uint64_t tokens_then, std::uint64_t tokens_now) {
  constexpr double at_once = 0.06, more_when_all_else_is_gone = 0.4;
  const double left = static_cast<double>(tokens_now) / static_cast<double>(tokens_then);
  return at_once + more_when_all_else_is_gone * std::max(0.0, 1 - left);
}

/// A move that made a candidate invalid has its chance discounted, and is tried only alone, until
/// the case has shrunk to this share.
constexpr double deferral_share = 0.8;
constexpr double deferral_discount = 0.05;

/// The gain of a move that removes nothing. It is low since values that are simplified early are
/// soon gone anyway, or end on a threshold that blocks other moves.
constexpr double polish_gain = 0.02;
/// The gain of a move that grows the case, and pays only if it leaves enough dead code.
constexpr double gamble_gain = 0.2;

}  // namespace cldelta::reducer::model

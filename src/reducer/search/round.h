#pragma once

#include <functional>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "reducer/search/agenda.h"
#include "reducer/search/candidate.h"
#include "reducer/search/planner.h"

namespace cldelta::reducer {

/// A candidate, and the moves that made it.
struct Trial {
  Plan plan;
  Candidate candidate;
};

/// The next candidates to put to the interestingness test together: as many as it takes to expect
/// one success. None once every proposal is settled, or none is left that promises a gain of
/// `least_promise`. `uninteresting` holds the digests of those that are known to have lost the
/// failure.
std::vector<Trial> plan_round(Agenda& agenda, CandidateMaker& maker,
                              const std::unordered_set<std::uint64_t>& uninteresting,
                              double least_promise,
                              const std::function<void(std::string_view)>& on_work,
                              Statistics& statistics);

/// Learns from a plan whose candidate lost the failure.
void note_lost(Agenda& agenda, const Plan& plan, std::uint64_t tokens);

}  // namespace cldelta::reducer

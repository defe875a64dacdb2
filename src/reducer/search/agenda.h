#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "reducer/pass.h"
#include "reducer/search/beliefs.h"
#include "reducer/search/candidate.h"

namespace cldelta::reducer {

/// What earlier tries of one move came to. It outlasts changes elsewhere in the case.
struct MoveHistory {
  unsigned losses_alone = 0;     ///< Times that it lost the failure by itself.
  std::uint64_t refused_at = 0;  ///< The size of the case when it last made a candidate invalid.
  Label label = 0;         ///< For a move that removes nothing: it stands for what it changes.
  bool is_proven = false;  ///< It was in a candidate that failed, though another was taken.
};

/// A move, with what the search knows about it.
struct Proposal {
  std::shared_ptr<const Move> move;
  const Pass* pass = nullptr;
  MoveHistory* history = nullptr;
  double gain = 0;  ///< In units; always above zero.
  std::vector<Atom> atoms;
  std::vector<Label> claims;  ///< No other move of its candidate may have one of these.
  bool removes_dead_code = true;
  bool is_solitary = false;  ///< It is tried only by itself.
  bool is_settled = false;   ///< It was tried by itself on this very case.
  unsigned losses_with_others =
      0;  ///< Times that a candidate with it and other moves lost the failure.
};

/// All the moves that the passes offer for the best case, and the memory of those for earlier ones.
class Agenda {
 public:
  explicit Agenda(Labeller& labeller) : labeller_(labeller) {}

  /// Lists the moves of the passes up to a tier, and tells the beliefs which atoms there are.
  void draw_up(const Subject& subject, const Labels& labels, Medium medium, Tier tier);

  std::vector<Proposal> proposals;
  Beliefs beliefs;
  double cost_of_success = 0;  ///< See InterestingnessTest::cost_of_failing.

 private:
  Label label_of_part(const std::string& part);

  Labeller& labeller_;
  std::unordered_map<std::string, MoveHistory> histories_;
  std::unordered_map<std::string, Label> parts_;
};

}  // namespace cldelta::reducer

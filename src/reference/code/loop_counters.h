#pragma once

#include <unordered_map>
#include <vector>

#include "reference/code/functions.h"
#include "reference/code/operators.h"

namespace cldelta::reference {

/// Counts the iterations of each loop that may pause, in one function. Work-items must meet at a
/// barrier in the same iteration of every loop around it, and the counters show whether they do.
///
/// A loop made of `goto` is the statements of a block from a label to the last that jumps back to
/// it.
class LoopCounters {
 public:
  LoopCounters(Emitter& emitter, Operators& operators, const Functions& functions)
      : emitter_(emitter), operators_(operators), functions_(functions) {}

  /// Where in Code::loop_counters those around this point are.
  std::uint32_t enclosing();

  /// For a for, while or do. Returns whether it is counted; only then call the other two.
  bool begin_loop(const lang::Node& loop);
  void count_iteration(const lang::Node& loop) { increment(open_.back(), loop); }
  void end_loop() { open_.pop_back(); }

  /// Call for each block of a function that has labels, before any of it is compiled.
  void find_goto_loops(const lang::Node& block);
  /// Call around each statement of a block.
  void before_statement(const lang::Node& statement);
  void after_statement(const lang::Node& statement);
  void before_goto(const lang::Node& jump);

 private:
  struct GotoLoop {
    const lang::Node* last = nullptr;
    Register counter = 0;
  };

  void increment(Register counter, const lang::Node& node);

  Emitter& emitter_;
  Operators& operators_;
  const Functions& functions_;
  std::vector<Register> open_;
  std::unordered_map<lang::NodeId, GotoLoop> goto_loops_;  ///< By label.
  std::unordered_multimap<const lang::Node*, Register>
      ending_at_;  ///< The open ones, by their last statement.
};

}  // namespace cldelta::reference

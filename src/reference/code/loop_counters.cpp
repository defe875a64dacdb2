#include "reference/code/loop_counters.h"

#include <algorithm>
#include <optional>

namespace cldelta::reference {

std::uint32_t LoopCounters::enclosing() {
  if (open_.empty()) return 0;
  emitter_.code().loop_counters.push_back(open_);
  return emitter_.code().loop_counters.size() - 1;
}

bool LoopCounters::begin_loop(const lang::Node& loop) {
  if (!contains(loop, [&](const lang::Node& part) { return functions_.pauses(part); }))
    return false;
  open_.push_back(emitter_.fixed(1));
  emitter_.move({open_.back()}, {emitter_.constant(0)}, loop);
  return true;
}

void LoopCounters::find_goto_loops(const lang::Node& block) {
  std::unordered_map<lang::NodeId, std::size_t> label_positions;
  std::optional<std::size_t> last_pause;
  for (std::size_t i = 0; i < block.children.size(); ++i) {
    const lang::Node& child = block.child(i);
    if (child.is<lang::Label>()) label_positions[child.id] = i;
    if (label_positions.empty()) continue;
    walk(child, [&](const lang::Node& part) {
      if (functions_.pauses(part)) last_pause = i;
      const auto* jump = part.get_if<lang::Goto>();
      const auto label = jump ? label_positions.find(jump->label) : label_positions.end();
      if (label == label_positions.end() || last_pause < label->second) return;
      GotoLoop& loop = goto_loops_[jump->label];
      if (!loop.last) loop.counter = emitter_.fixed(1);
      loop.last = &child;
    });
  }
}

void LoopCounters::before_statement(const lang::Node& statement) {
  const auto found = goto_loops_.find(statement.id);
  if (found == goto_loops_.end()) return;
  const GotoLoop& loop = found->second;
  open_.push_back(loop.counter);
  ending_at_.emplace(loop.last, loop.counter);
  emitter_.move({loop.counter}, {emitter_.constant(0)}, statement);
}

void LoopCounters::after_statement(const lang::Node& statement) {
  while (const auto ended = ending_at_.extract(&statement)) std::erase(open_, ended.mapped());
}

void LoopCounters::before_goto(const lang::Node& jump) {
  const auto found = goto_loops_.find(jump.as<lang::Goto>().label);
  if (found == goto_loops_.end()) return;
  const Register counter = found->second.counter;
  if (std::find(open_.begin(), open_.end(), counter) != open_.end())
    increment(counter, jump);
  else
    emitter_.move({counter}, {emitter_.constant(0)}, jump);
}

void LoopCounters::increment(Register counter, const lang::Node& node) {
  emitter_.move({counter},
                {operators_.lane_operation(lang::BinaryOp::add, lang::Scalar::u64, counter,
                                           lang::Scalar::u64, emitter_.constant(1), node)},
                node);
}

}  // namespace cldelta::reference

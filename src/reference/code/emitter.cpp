#include "reference/code/emitter.h"

#include <algorithm>
#include <numeric>

namespace cldelta::reference {

Registers run_of(Register first, std::size_t count) {
  Registers registers(count);
  std::iota(registers.begin(), registers.end(), first);
  return registers;
}

Code Emitter::finish() && {
  for (Instruction& instruction : code_.instructions)
    if (instruction.op == Op::jump || instruction.op == Op::jump_if_zero ||
        instruction.op == Op::jump_if_nonzero || instruction.op == Op::call)
      instruction.extra = label_places_[instruction.extra];
  return std::move(code_);
}

Register Emitter::fixed(std::size_t count) {
  code_.fixed_registers += count;
  return -static_cast<Register>(code_.fixed_registers);
}

Register Emitter::constant(const Lane& lane) {
  return code_.constants.emplace_back(fixed(1), lane).first;
}

Register Emitter::constant(std::uint64_t bits) {
  const auto [found, is_new] = constants_.try_emplace(bits);
  if (is_new) {
    found->second = constant(exact_lane(bits));
    constant_bits_[found->second] = bits;
  }
  return found->second;
}

std::optional<std::uint64_t> Emitter::constant_bits(Register value) const {
  const auto found = constant_bits_.find(value);
  return found == constant_bits_.end() ? std::nullopt : std::optional(found->second);
}

Register Emitter::temporary(std::size_t count) {
  const Register first = next_temporary_;
  next_temporary_ += static_cast<Register>(count);
  code_.frame_registers = std::max<std::uint32_t>(code_.frame_registers, next_temporary_);
  return first;
}

void Emitter::release_temporaries(Register first) {
  next_temporary_ = first;
  last_can_retarget_ = false;
}

Site& Emitter::emit(Instruction instruction, const lang::Node& node) {
  last_can_retarget_ = false;
  instruction.site = code_.sites.size();
  code_.instructions.push_back(instruction);
  return code_.sites.emplace_back(
      Site{.node = &node, .rules = rules_, .sequence_depth = sequence_depth_, .retry = retry_});
}

Register Emitter::compute(Instruction instruction, const lang::Node& node) {
  instruction.out = temporary();
  emit(instruction, node);
  last_can_retarget_ = true;
  return instruction.out;
}

void Emitter::move(const Registers& to, const Registers& from, const lang::Node& node) {
  if (to.size() == 1 && last_can_retarget_ && code_.instructions.back().out == from[0]) {
    code_.instructions.back().out = to[0];
    last_can_retarget_ = false;
    return;
  }
  // As in `v = v.yx`.
  const bool overlap = to.size() > 1 && std::find_first_of(to.begin(), to.end(), from.begin(),
                                                           from.end()) != to.end();
  Registers source = from;
  if (overlap)
    for (Register& lane : source) lane = compute({.op = Op::move, .a = lane}, node);
  for (std::size_t i = 0; i < to.size(); ++i)
    emit({.op = Op::move, .out = to[i], .a = source[i]}, node);
}

Register Emitter::gather(const Registers& values, const lang::Node& node) {
  if (values.empty()) return 0;
  if (values == run_of(values[0], values.size())) return values[0];
  const Register first = temporary(values.size());
  move(run_of(first, values.size()), values, node);
  return first;
}

void Emitter::observe(const lang::Node& node, const Registers& values) {
  if (!traces_) return;
  const std::uint32_t slot = code_.observed.size();
  code_.observed.push_back(&node);
  if (values.empty() || !node.type.is_numeric()) {
    emit({.op = Op::observe, .extra = slot}, node);
    return;
  }
  for (std::size_t lane = 0; lane < values.size(); ++lane)
    emit({.op = Op::observe,
          .type = node.type.scalar,
          .detail = static_cast<std::uint8_t>(lane),
          .a = values[lane],
          .extra = slot},
         node)
        .extent = values.size();
}

Label Emitter::new_label() {
  label_places_.push_back(0);
  return static_cast<Label>(label_places_.size() - 1);
}

void Emitter::bind(Label label) {
  label_places_[static_cast<std::size_t>(label)] = code_.instructions.size();
  last_can_retarget_ = false;
}

void Emitter::jump(Label label, const lang::Node& node) {
  emit({.op = Op::jump, .extra = static_cast<std::uint32_t>(label)}, node);
}

}  // namespace cldelta::reference

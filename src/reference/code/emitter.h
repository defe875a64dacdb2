#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "reference/code/code.h"

namespace cldelta::reference {

/// The registers that hold a value: one for each lane; for a struct or union, one with its address.
using Registers = std::vector<Register>;

Registers run_of(Register first, std::size_t count);

enum class Label : std::uint32_t {};

/// Appends instructions to Code, and hands out its registers and labels. It walks no tree: a node
/// only says where an instruction came from.
class Emitter {
 public:
  explicit Emitter(bool traces) : traces_(traces) {}

  /// For the tables that instructions refer to.
  Code& code() { return code_; }
  /// Resolves the labels.
  Code finish() &&;

  /// The first of `count` registers that nothing else ever uses.
  Register fixed(std::size_t count);
  Register constant(const Lane& lane);
  Register constant(std::uint64_t bits);
  /// The bits in a register that constant(bits) gave out.
  std::optional<std::uint64_t> constant_bits(Register value) const;

  /// Later temporaries share no register with those of the functions so far.
  void begin_frame() { next_temporary_ = static_cast<Register>(code_.frame_registers); }
  Register temporary(std::size_t count = 1);
  Register next_temporary() const { return next_temporary_; }
  /// Frees the temporaries from `first` on.
  void release_temporaries(Register first);

  Site& emit(Instruction instruction, const lang::Node& node);
  /// Emits an instruction that writes a new temporary, and returns that.
  Register compute(Instruction instruction, const lang::Node& node);
  Site& last_site() { return code_.sites.back(); }
  /// If the last instruction computes `from`, it is changed to write `to`, and no move is emitted.
  void move(const Registers& to, const Registers& from, const lang::Node& node);
  /// Lets move() change the last instruction, as compute() does, or keeps it from doing so.
  void offer_last_result() { last_can_retarget_ = true; }
  void keep_last_result() { last_can_retarget_ = false; }
  /// The first of consecutive registers that hold the values.
  Register gather(const Registers& values, const lang::Node& node);
  /// In a traced run, records that the node ran, and its values.
  void observe(const lang::Node& node, const Registers& values);

  std::uint32_t position() const { return code_.instructions.size(); }
  Label new_label();
  void bind(Label label);
  void jump(Label label, const lang::Node& node);

  /// For the instructions from here on.
  void set_rules(const FloatRules& rules) { rules_ = rules; }
  const FloatRules& rules() const { return rules_; }
  void set_retry(Retry retry) { retry_ = retry; }
  /// A sequence point follows the instructions between these two calls, which nest.
  void begin_sequenced() { ++sequence_depth_; }
  void end_sequenced() { --sequence_depth_; }

 private:
  Code code_;
  bool traces_;
  std::unordered_map<std::uint64_t, Register> constants_;
  std::unordered_map<Register, std::uint64_t> constant_bits_;
  std::vector<std::uint32_t> label_places_;
  FloatRules rules_;
  Retry retry_ = Retry::none;
  Register next_temporary_ = 0;
  /// Whether the last instruction only computes a temporary, so that it could write elsewhere.
  bool last_can_retarget_ = false;
  std::uint16_t sequence_depth_ = 0;
};

}  // namespace cldelta::reference

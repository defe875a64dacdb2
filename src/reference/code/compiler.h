#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "reference/code/analysis.h"
#include "reference/code/code.h"

namespace cldelta::reference {

/// The registers that hold a value: one for each lane; for a struct or union, one with its address.
using Registers = std::vector<Register>;

/// Stands in a Place for the fourth lane of a 3-vector.
constexpr Register no_register = INT32_MIN;

/// An l-value: either some registers, or memory at `pointer` plus `offset`.
struct Place {
  lang::Type type;
  Registers registers;
  bool may_be_uninitialized = false;

  Register pointer = 0;
  std::uint32_t offset = 0;
  std::uint32_t alignment = 1;
  bool may_alias = false;         ///< See Site.
  bool is_packed_vector = false;  ///< As vload and vstore see it: a 3-vector has no fourth lane.
  /// After a swizzle: the vector in memory, and which of its lanes.
  std::optional<lang::Type> vector;
  std::vector<std::uint8_t> lanes;
  /// The parts of enclosing unions beyond the member that this lies in.
  std::vector<std::pair<Register, Span>> union_tails;

  bool in_registers() const { return !registers.empty(); }
};

/// Turns the tree into Code. Its parts stand in the files named below.
class Compiler {
 public:
  Compiler(const lang::Program& program, const lang::Layout& layout,
           const CompileSettings& settings);
  Code compile(const lang::Node& kernel);

 private:
  using Node = lang::Node;
  using Type = lang::Type;
  enum class Label : std::uint32_t {};

  struct Callee {
    Label entry{};
    std::vector<Registers> parameters;
    Registers result;  ///< For a struct, the address that the caller wants it at.
  };
  /// A variable: in registers, or in an object whose address is in `registers[0]`.
  struct Home {
    Registers registers;
    bool in_memory = false;
    bool may_be_uninitialized = false;
    std::optional<std::uint32_t> private_object;
  };
  /// The variables that come to life together, in a Block, a For or a Function.
  struct Scope {
    const Node* node = nullptr;
    std::vector<const Node*> variables;
    std::vector<std::uint32_t> literals;  ///< The objects of its compound literals so far.
  };
  /// The statements of a block from a label to the last that jumps back to it, where they may
  /// pause.
  struct GotoLoop {
    const Node* last = nullptr;
    Register counter = 0;
  };

  struct JumpTarget {
    Label label{};
    std::size_t scope_depth = 0;
  };

  // compiler.cpp: registers, labels and functions.
  Register fixed(std::size_t count);
  Register temporary(std::size_t count = 1);
  static Registers run_of(Register first, std::size_t count);
  Register constant(const Lane& lane);
  Register constant(std::uint64_t bits);
  Site& emit(Instruction instruction, const Node& node);
  Register compute(Instruction instruction, const Node& node);
  void move(const Registers& to, const Registers& from, const Node& node);
  Register gather(const Registers& values, const Node& node);
  Label new_label();
  void bind(Label label);
  void jump(Label label, const Node& node);
  void observe(const Node& node, const Registers& values);
  const Callee& callee(const Node& function);
  void compile_function(const Node& function);
  void compile_initializers();
  void resolve_labels();
  lang::Scalar scalar_of(const Type& type) const;
  std::uint32_t size_of(const Type& type) const;

  // scopes.cpp: where variables live, and for how long.
  const Home& home(const Node& variable);
  Register static_object(const Node& declaration);
  std::uint32_t private_object(const Node& declaration, const Type& type);
  Place temporary_object(const Node& node, const Type& type);
  ObjectPlan plan(const Node& declaration, const Type& type) const;
  std::uint32_t alignment_of(const Node& declaration, const Type& type) const;
  Scope scope_of(const Node& node) const;
  void open_scope(const Node& node);
  void close_scope();
  void begin_lives(const Scope& scope);
  void end_lives(const Scope& scope);
  void leave_scopes(std::size_t depth);
  void jump_across_scopes(const Node& label, const Node& from);
  bool is_checked_restrict(const Node& variable) const;

  // statements.cpp
  void statement(const Node& node);
  void block(const Node& node, const Place* result = nullptr);
  void declaration(const Node& variable);
  void if_statement(const Node& node);
  void loop(const Node& node);
  void count_iteration(Register counter, const Node& node);
  void find_goto_loops(const Node& block);
  void goto_statement(const Node& node);
  void switch_statement(const Node& node);
  void return_statement(const Node& node);
  void apply_pragma(const Node& pragma);
  Label label_of(const Node& label);
  /// Whether the node itself, or the function that it calls, may wait for the group.
  bool pauses(const Node& node) const;

  // places.cpp: l-values, and what moves values in and out of them.
  Place place(const Node& node);
  Place variable_place(const Node& variable);
  Place pointee(Register pointer, const Type& type) const;
  /// Of an array that decays, or of a vector. It inherits what is known of the whole: that it is
  /// packed, or lies in a union.
  Place first_element(const Node& base, const Type& type);
  Place element_place(const Node& node);
  Place member_place(Place record, const Node& field) const;
  Place part_of(Place whole, const Type& type, std::uint64_t offset) const;
  static Place swizzled(Place vector, const Node& swizzle);
  Register address(const Place& place, const Node& node, bool narrowed);
  Site& emit_access(Instruction instruction, const Place& place, const Node& node);
  Registers load(const Place& place, const Node& node);
  void store(const Place& place, const Registers& values, const Node& node,
             bool initializes = false);
  void blur(Register pointer, Span span, const Node& node);
  void initialize(const Place& place, const Node& initializer);
  void clear(const Place& place, const Node& node);
  std::uint32_t padding(const Type& type, bool first_member_only);

  // expressions.cpp
  Registers value(const Node& node, bool is_used = true);
  Registers unobserved_value(const Node& node, bool is_used);
  Registers sequenced_value(const Node& node, bool is_used = true);
  Register literal(const Node& node);
  std::vector<Registers> operands(const Node& node);
  void begin_operand(const Node& node);
  void end_operands(const Node& node, std::size_t count, bool ends_in_store = false);
  Registers unary(const Node& node, bool is_used);
  Registers increment(const Node& node, bool is_used);
  Registers binary(const Node& node, bool is_used);
  Registers assignment(const Node& node);
  Registers conditional(const Node& node);
  Registers swizzle(const Node& node);
  Registers statement_expression(const Node& node);
  Registers type_query(const Node& node);
  void branch(const Node& condition, bool when, Label target);

  // operators.cpp: operations on values in registers.
  Register lane_operation(lang::BinaryOp op, lang::Scalar type, Register left,
                          lang::Scalar right_type, Register right, const Node& node);
  Registers operation(lang::BinaryOp op, const Type& left_type, const Registers& left,
                      const Type& right_type, const Registers& right, const Node& node);
  Register compare_with_zero(lang::BinaryOp op, const Type& type, Register value, const Node& node);
  Register lane_mask(Register truth, const Node& node);
  Register advance(Register pointer, std::uint32_t stride, lang::Scalar index_type, Register index,
                   bool backwards, const Node& node);
  Register convert_lane(lang::Scalar from, lang::Scalar to, Register value, const Node& node);
  Registers convert(const Type& from, const Type& to, const Registers& values, const Node& node);
  Register convert_pointer(const Type& from, const Type& to, Register value, const Node& node);

  // calls.cpp
  Registers call(const Node& node, bool is_used);
  Registers invoke(const Node& function, const std::vector<Registers>& arguments, const Node& node,
                   bool is_used);
  Registers builtin_call(const Node& node, bool is_used);
  Registers value_builtin(const Node& node, const lang::Builtin& builtin,
                          const std::vector<Registers>& arguments);
  Registers work_item_query(const Node& node, const std::vector<Registers>& arguments);
  Registers vector_transfer(const Node& node, const lang::Builtin& builtin,
                            const std::vector<Registers>& arguments);
  Registers atomic(const Node& node, const lang::Builtin& builtin,
                   const std::vector<Registers>& arguments, bool is_used);
  Registers collective(const Node& node, const std::vector<Registers>& arguments);
  std::uint32_t enclosing_loops();

  const lang::Program& program_;
  const lang::Layout& layout_;
  const lang::NodeIndex index_;
  const CompileSettings settings_;
  Code code_;

  std::unordered_map<std::uint64_t, Register> constants_;
  std::unordered_map<Register, std::uint64_t> constant_bits_;
  std::unordered_map<lang::NodeId, Callee> callees_;
  std::unordered_map<lang::NodeId, Home> homes_;
  std::unordered_map<lang::NodeId, Label> named_labels_;
  const std::unordered_set<lang::NodeId> pausing_functions_ = pausing_functions(program_);
  /// What the pragmas at file scope leave in force at each function.
  std::unordered_map<lang::NodeId, FloatRules> function_rules_;
  std::map<std::pair<lang::NodeId, bool>, std::uint32_t> record_paddings_;
  std::vector<const Node*> functions_;  ///< Reached, in the order that they are compiled.
  std::vector<std::uint32_t> label_places_;

  // Of the function being compiled.
  const Node* function_ = nullptr;
  Analysis analysis_;
  FloatRules rules_;
  Register next_temporary_ = 0;
  /// Whether the last instruction only computes a temporary, so that it could write elsewhere.
  bool last_can_retarget_ = false;
  std::uint16_t sequence_depth_ = 0;
  std::vector<Scope> scopes_;
  std::vector<std::uint32_t> call_results_;  ///< Objects that end with their statement.
  std::vector<JumpTarget> break_targets_;
  std::vector<JumpTarget> continue_targets_;
  std::vector<Register> loop_counters_;
  std::unordered_map<lang::NodeId, GotoLoop> goto_loops_;  ///< By label.
};

/// Throws the Refusal for something that the reference does not run.
[[noreturn]] void refuse(const lang::Node& node, std::string_view what);

}  // namespace cldelta::reference

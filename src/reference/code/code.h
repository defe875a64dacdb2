#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "lang/builtins.h"
#include "lang/layout.h"
#include "reference/values/operations.h"

// The compact form that the machine runs. Each register holds one Lane, so an operation on vectors
// is an instruction for each lane. Nothing recurses, so each function has registers of its own.

namespace cldelta::reference {

/// Negative for constants, parameters and addresses of variables; else in a function's frame.
using Register = std::int32_t;

enum class Op : std::uint8_t {
  // out = a `detail` b, where `detail` is a BinaryOp. All but `binary` have a fast path.
  binary,
  add_integer,
  subtract_integer,
  multiply_integer,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  less,
  less_equal,
  equal,
  not_equal,
  add_float,
  subtract_float,
  multiply_float,
  rearrange_floats,  ///< + - * / under unsafe math.

  unary,  ///< out = `detail` a, where `detail` is a UnaryOp.
  move,   ///< out = a
  cast,   ///< out = a, from `other` to `type`; so too the next.
  cast_integer,
  select,        ///< out = b if the top bit of a, of type `other`, is set; else register `extra`.
  settle,        ///< Forks on `out` if it has only a few possible values.
  call_builtin,  ///< Code::builtins[extra], from the registers at a to those at out.
  from_half,     ///< out = a
  to_half,       ///< out = a, of type `other`, with the Rounding in `detail`.
  query,         ///< out = the Query `detail` in dimension a.

  forget,             ///< Marks `detail` registers from out as never written.
  check_initialized,  ///< out must have been written.
  check_returned,     ///< Likewise, for a function's result.

  enter,    ///< Starts the life of private object `extra`; out is its address.
  leave,    ///< Ends it.
  advance,  ///< out = a + b * extra bytes, or minus if `detail`; b has the type `type`.
  narrow,   ///< out = a + extra bytes, bounded to the site's extent.
  widen,    ///< out = a, bounded to its whole object; `detail` if one struct poses as another.
  relate_pointers,  ///< out = a `detail` b: a comparison, or their distance in `extra` bytes.
  expose_address,   ///< out = a as an integer.
  recover_pointer,  ///< out = a, of type `other`, as a pointer.
  load,             ///< `detail` lanes from a + extra bytes, to the registers at out.
  store,            ///< `detail` lanes to a + extra bytes, from the registers at b.
  check_access,     ///< A read of the site's extent at a + extra bytes, for a copy to come.
  copy,             ///< The site's extent from b to a.
  clear,            ///< Zeroes the site's extent at a.
  blur,             ///< Makes the site's extent at a + extra bytes unspecified.
  /// Code::atomics[extra] at a, with the operands at b. out = the old value, and after a
  /// compare-exchange the next register says whether it succeeded.
  atomic,
  check_space,  ///< The generic pointer a must point into the AddressSpace `detail`.

  // These run Code::calls[extra].
  fence,
  find_space,  ///< to_global and its kin.
  image,
  ballot,  ///< What one work-item computes from a ballot, and the masks.
  print,

  begin_operand,   ///< The accesses up to the next one are unordered with the other operands'.
  end_operands,    ///< Checks the last `extra` operands; `detail` if the last is an assignment.
  begin_restrict,  ///< `out` becomes a restrict pointer.
  end_restrict,

  jump,  ///< To `extra`; the next two test a, of type `type`.
  jump_if_zero,
  jump_if_nonzero,
  dispatch,  ///< On a, through Code::switches[extra].
  call,      ///< The function that starts at `extra`.
  return_,
  observe,  ///< Records lane `detail` of Code::observed[extra], which is in a.

  // These pause the work-item until its whole group is there, with equal operands: the `detail`
  // registers at a.
  barrier,     ///< flags, scope
  async_copy,  ///< destination, source, count, their two strides, event; out = the event.
  wait,        ///< count, events
  collective,  ///< Code::calls[extra], with operands that may differ.
  // These pause it for its sub-group, and are as the ones above.
  sub_group_barrier,
  sub_group_collective,
  halt,
};

constexpr bool pauses(Op op) { return op >= Op::barrier; }

enum class Query : std::uint8_t {
  global_id,
  local_id,
  group_id,
  global_size,
  local_size,
  group_count,
  global_offset,
  dimensions,
  global_linear_id,
  local_linear_id,
  enqueued_local_size,
  sub_group_size,
  max_sub_group_size,
  sub_group_count,
  enqueued_sub_group_count,
  sub_group_id,
  sub_group_local_id,
};

enum class AtomicOp : std::uint8_t {
  add,
  subtract,
  exchange,
  compare_exchange,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
  multiply,  ///< Only as the effect of a retry loop.
  load,
  store,
};

/// The values that Clang gives memory_order and memory_scope.
enum class MemoryOrder : std::uint8_t { relaxed = 0, acquire = 2, release, acq_rel, seq_cst };
enum class MemoryScope : std::uint8_t { work_item, work_group, device, all_devices, sub_group };

/// What a loop that retries a compare-exchange does to the location when it succeeds at last.
struct RetriedUpdate {
  AtomicOp op{};
  lang::Scalar type{};
  Register operand = 0;
};

struct AtomicPlan {
  AtomicOp op{};
  Register order = 0;
  Register failure_order = 0;
  Register scope = 0;
  bool is_weak = false;
  std::optional<RetriedUpdate> retried;
};

/// A call of a builtin that needs more of the machine than its arguments' values.
struct LibraryCall {
  const lang::Builtin* builtin = nullptr;
  std::vector<std::vector<Register>> arguments;
  std::vector<Register> result;
};

/// Which uncertain conditions a loop that retries a compare-exchange makes harmless.
enum class Retry : std::uint8_t {
  none,
  order,  ///< Those from the order of atomics: the loop may also end without an exchange.
  all,
};

struct Instruction {
  Op op{};
  lang::Scalar type{};
  lang::Scalar other{};
  std::uint8_t detail = 0;
  Register out = 0;
  Register a = 0;
  Register b = 0;
  std::uint32_t extra = 0;
  std::uint32_t site = 0;
};

/// A range of bytes.
struct Span {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

/// Where an instruction came from, and what its checks need.
struct Site {
  const lang::Node* node = nullptr;
  FloatRules rules;
  std::uint32_t extent = 0;  ///< The bytes that an access covers; the lanes observed.
  std::uint32_t alignment = 1;
  std::uint16_t lane_mask = 0xffff;  ///< The lanes that it really reads or writes.
  std::uint16_t sequence_depth = 0;  ///< How many sequence points will follow it in its expression.
  bool is_pointer = false;           ///< The value accessed is one.
  bool is_volatile = false;
  bool may_alias = false;  ///< Through a union.
  /// A builtin makes the access, so that only some compilers hold it to the aliasing rules.
  bool is_by_builtin = false;
  bool copies =
      false;  ///< The bytes that it loads are only stored again, and may be uninitialized.
  Retry retry = Retry::none;
  bool initializes = false;   ///< So it may write a constant.
  bool is_discarded = false;  ///< An atomic whose result nothing uses.
  /// Of an addition: whether a product that it fuses is its own operand.
  Cause fusing = Cause::contraction_across_statements;
  std::uint32_t padding = 0;  ///< Of a copy or clear: in Code::paddings.
  std::uint32_t loops = 0;    ///< Of a call or pause: in Code::loop_counters.
};

/// Whether machine/plain_floats.h may compute on the type.
constexpr bool has_plain_floats(lang::Scalar type, const FloatRules& rules) {
  return type == lang::Scalar::f32 && rules.contract && !rules.unsafe && !rules.no_signed_zeros &&
         !rules.embedded_profile;
}

struct ObjectPlan {
  const lang::Node* declaration = nullptr;  ///< Or the expression that makes it.
  lang::Type type;
  std::uint32_t size = 0;
  std::uint32_t alignment = 1;
};

struct BoundBuiltin {
  ValueFunction function;
  std::vector<lang::Type> parameters;
  std::uint32_t result_lanes = 0;
  /// Set for mad() and fma() where has_plain_floats().
  std::optional<lang::Operation> plain_operation;
};

struct SwitchTable {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> cases;  ///< Sorted by value.
  std::uint32_t otherwise = 0;

  std::uint32_t target_of(std::uint64_t value) const {
    const auto found = std::lower_bound(cases.begin(), cases.end(), std::pair(value, 0U));
    return found != cases.end() && found->first == value ? found->second : otherwise;
  }
};

/// What a kernel and the functions it reaches can do.
struct Traits {
  bool pauses = false;      ///< Has barriers, async copies or collective functions.
  bool cooperates = false;  ///< Pauses, or has local memory.
  bool reads_grouping = false;
  bool uses_sub_groups = false;
  bool prints = false;
  bool synchronizes = false;  ///< Has fences, or atomics that may release or acquire.
  bool has_atomics = false;
  bool has_global_atomics = false;
  bool retypes_memory = false;  ///< Has pointer casts or unions.
  bool drops_const = false;     ///< May write through what was a pointer to const.
};

struct Code {
  std::vector<Instruction> instructions;
  std::vector<Site> sites;
  std::uint32_t initializer_entry = 0;  ///< Runs once, before the kernel, to fill `statics`.
  std::uint32_t kernel_entry = 0;
  std::vector<Register> arguments;  ///< Where the kernel's are expected; a struct by its address.
  std::uint32_t fixed_registers = 0;
  std::uint32_t frame_registers = 1;  ///< An unused operand names register 0.
  std::vector<std::pair<Register, Lane>> constants;

  std::vector<ObjectPlan> statics;   ///< Constant, global and local variables: the first objects.
  std::vector<ObjectPlan> privates;  ///< Each work-item has its own.
  std::vector<BoundBuiltin> builtins;
  std::vector<AtomicPlan> atomics;
  std::vector<LibraryCall> calls;
  std::vector<SwitchTable> switches;
  std::vector<std::vector<Span>> paddings{1};
  /// Registers that count the iterations of the loops around a place.
  std::vector<std::vector<Register>> loop_counters{1};
  std::vector<const lang::Node*> observed;
  Traits traits;
};

struct CompileSettings {
  FloatRules rules;
  bool always_contracts = false;  ///< A build option overrides FP_CONTRACT OFF.
  bool trace = false;
  bool arguments_overlap = false;  ///< One buffer is passed twice.
};

}  // namespace cldelta::reference

#pragma once

#include <array>
#include <vector>

#include "reference/code/code.h"
#include "reference/fault.h"
#include "reference/memory/access_log.h"
#include "reference/memory/operand_order.h"
#include "reference/memory/restrictions.h"

namespace cldelta::reference {

/// The kinds of memory that a fence orders apart, by their bit in cl_mem_fence_flags.
enum class Fenced : std::uint8_t { local, global, image };
constexpr std::size_t fenced_kinds = 3;

struct SubGroup {
  std::uint32_t id = 0;
  std::uint32_t first_item = 0;
  std::uint32_t size = 0;
  std::array<std::uint32_t, fenced_kinds> fenced_at{};  ///< The times of its last barriers.
};

/// What happens before some point through releases and acquisitions; see HappensBefore.
enum class History : std::uint32_t { none };

/// One work-item's part in that, for one kind of memory. The arrays are by Scope.
struct Synchronization {
  History acquired{};
  std::array<History, 4> acquirable{};  ///< What an acquire fence would add.
  std::array<History, 4> released{};    ///< What its last release fence lets an atomic pass on.
};

/// One work-group of the launch.
struct Group {
  std::uint32_t number = 0;  ///< From 0.
  GlobalId id{};
  std::uint32_t first_item = 0;  ///< The number of its first work-item; the others follow.
  std::uint32_t size = 0;
  GlobalId extent{};  ///< Its local size.
  std::vector<SubGroup> sub_groups;
};

/// All that one work-item has to itself, so that it can be paused and resumed at any instruction.
struct WorkItem {
  std::vector<Lane> file;
  Lane* registers = nullptr;       ///< Register 0, within `file`.
  std::uint32_t first_object = 0;  ///< Of its private objects, which follow Code::privates.
  std::uint32_t number = 0;        ///< See Geometry.
  const Group* group = nullptr;
  SubGroup* sub_group = nullptr;  ///< Null if the kernel uses none.
  GlobalId local_id{};
  GlobalId global_id{};
  std::uint32_t next = 0;            ///< Or, while it is paused, the instruction that paused it.
  std::vector<std::uint32_t> calls;  ///< The call instructions in progress.
  std::uint64_t steps = 0;
  OperandOrder order;
  Restrictions restrictions;
  std::array<Synchronization, 2> synchronization{};  ///< For local and for global memory.
  std::uint32_t image_fenced_at = 0;

  std::uint32_t sub_group_local_id() const { return number - sub_group->first_item; }
};

/// One work-item at one instruction. Each part of the machine is told this, and none keeps a
/// current work-item of its own.
struct ExecutionPoint {
  const Instruction& instruction;
  const Site& site;
  WorkItem& item;

  Lane& lane(Register index) const { return item.registers[index]; }
};

/// Where a work-item that is not running has stopped.
inline ExecutionPoint paused_at(const Code& code, WorkItem& item) {
  const Instruction& instruction = code.instructions[item.next];
  return {instruction, code.sites[instruction.site], item};
}

inline bool has_halted(const Code& code, const WorkItem& item) {
  return code.instructions[item.next].op == Op::halt;
}

}  // namespace cldelta::reference

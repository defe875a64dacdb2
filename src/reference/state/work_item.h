#pragma once

#include <vector>

#include "reference/code/code.h"
#include "reference/fault.h"
#include "reference/memory/operand_order.h"
#include "reference/memory/restrictions.h"

namespace cldelta::reference {

/// One work-group of the launch.
struct Group {
  std::uint32_t number = 0;  ///< From 0.
  GlobalId id{};
  std::uint32_t first_item = 0;  ///< The number of its first work-item; the others follow.
  std::uint32_t size = 0;
};

/// All that one work-item has to itself, so that it can be paused and resumed at any instruction.
struct WorkItem {
  std::vector<Lane> file;
  Lane* registers = nullptr;       ///< Register 0, within `file`.
  std::uint32_t first_object = 0;  ///< Of its private objects, which follow Code::privates.
  std::uint32_t number = 0;        ///< See Geometry.
  const Group* group = nullptr;
  GlobalId local_id{};
  GlobalId global_id{};
  std::uint32_t next = 0;            ///< Or, while it is paused, the instruction that paused it.
  std::vector<std::uint32_t> calls;  ///< The call instructions in progress.
  std::uint64_t steps = 0;
  OperandOrder order;
  Restrictions restrictions;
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

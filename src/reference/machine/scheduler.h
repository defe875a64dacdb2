#pragma once

#include <vector>

#include "reference/machine/arguments.h"
#include "reference/machine/collectives.h"
#include "reference/machine/interpreter.h"

namespace cldelta::reference {

/// Decides which work-item runs when. Groups run one after another. Within a group, each work-item
/// runs until it pauses; then they do together what they wait for, and go on. Each sub-group does
/// so for itself until all of it waits for the group.
class Scheduler {
 public:
  /// Adds the work-items' private objects to memory. Throws a Refusal if they are too large.
  Scheduler(const Job& job, const BoundArguments& arguments, Memory& memory, RaceCheck& races,
            Interpreter& interpreter, Collectives& collectives);

  /// Gives the static variables their values.
  void run_initializers();
  void run_all_groups();
  void run_group(std::uint32_t number);
  /// Alone, which only a kernel that does not cooperate allows.
  void run_work_item(std::uint32_t number);

 private:
  void start_group(std::uint32_t number);
  void start(WorkItem& item, std::uint32_t number, std::uint32_t entry);
  void resume_all(std::span<WorkItem> items);
  void run_to_end(std::uint32_t number, std::uint32_t entry);

  const Job& job_;
  Memory& memory_;
  RaceCheck& races_;
  Interpreter& interpreter_;
  Collectives& collectives_;
  Group group_;
  std::vector<WorkItem> items_;  ///< A group's, or just one if the kernel never pauses.
};

}  // namespace cldelta::reference

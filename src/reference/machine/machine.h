#pragma once

#include <map>
#include <string>
#include <vector>

#include "reference/code/code.h"
#include "reference/machine/atomic_ledger.h"
#include "reference/machine/geometry.h"
#include "reference/memory/object.h"
#include "reference/memory/operand_order.h"
#include "reference/memory/restrictions.h"
#include "reference/reference.h"

namespace cldelta::reference {

/// All that stays the same between the runs of one case.
struct Job {
  const cases::Case& test;
  const Settings& settings;
  const lang::Layout& layout;
  const lang::Node& kernel;
  const Code& code;
  Geometry geometry;
};

/// A place where an uncertain value chose the path.
struct Fork {
  lang::NodeId node{};
  GlobalId work_item{};
  lang::Scalar type{};
  Lane value;
  bool is_branch = false;
  std::vector<std::uint64_t> outcomes;
};

/// The way through the forks of a replay: for each in turn, which outcome, and of how many.
struct Route {
  std::vector<std::pair<std::uint8_t, std::uint8_t>> choices;
  std::size_t position = 0;

  /// Moves on to the next route, depth first. False after the last.
  bool advance();
};

/// Bytes of one of the case's buffers.
struct Write {
  cases::BufferId buffer{};
  Span span;
};

/// Runs Code: the groups one after another, and a group's work-items one after another from pause
/// to pause. A fault is thrown as a Fault; a limit as a Refusal. Its parts stand in the files named
/// below.
class Machine {
 public:
  /// Work-items that share nothing with the others, so that their forks can be replayed alone.
  enum class Unit : std::uint8_t { work_item, group, launch };

  /// Steps, doubts and overlooked faults go to `run`. With `known_order`, from a first run, values
  /// that depend on the order of atomics are uncertain.
  Machine(const Job& job, Run& run, const AtomicLedger* known_order);

  /// Takes the nominal way at each fork.
  void run_launch();
  /// Runs one unit again on the buffers as they stand, and returns what it wrote to them.
  std::vector<Write> replay(std::uint32_t unit, Route& route, std::uint64_t step_limit);

  Unit unit() const;
  /// The first fork of each unit that had any, by the number of its work-item or group.
  const std::map<std::uint32_t, Fork>& forks() const { return forks_; }
  /// Of the last run or replay.
  AtomicLedger& ledger() { return ledger_; }
  /// Null for an image.
  Object* buffer(cases::BufferId id);
  Trace take_trace();

 private:
  struct WorkItem {
    std::vector<Lane> file;
    Lane* registers = nullptr;
    std::uint32_t first_object = 0;
    std::uint32_t number = 0;
    GlobalId local_id{};
    GlobalId global_id{};
    std::uint32_t next = 0;            ///< Or, while it is paused, the instruction that paused it.
    std::vector<std::uint32_t> calls;  ///< The call instructions in progress.
    std::uint64_t steps = 0;
    OperandOrder order;
    Restrictions restrictions;
  };
  /// A checked access: `object` is null if a fault was overlooked.
  struct Location {
    Object* object = nullptr;
    std::uint32_t offset = 0;
  };
  /// One side of an async copy that has not been waited for.
  struct Transfer {
    std::uint64_t event = 0;
    std::uint32_t object = 0;
    Span first;                ///< The first element.
    std::uint64_t stride = 0;  ///< In bytes.
    std::uint64_t count = 0;
    bool writes = false;
    std::uint32_t site = 0;
  };

  // machine.cpp: objects, work-items and groups.
  Object& add_object(const lang::Node& declaration, lang::AddressSpace space, Contents contents,
                     std::uint32_t alignment);
  void add_variable(const ObjectPlan& plan);
  std::vector<std::pair<Register, Lane>> bind_arguments();
  std::optional<std::uint32_t> object_for(std::uint32_t argument);
  Lane bind_memory(std::uint32_t argument);
  void add_work_items(const std::vector<std::pair<Register, Lane>>& arguments);
  void start(WorkItem& item, std::uint32_t number, std::uint32_t entry);
  void start_group(std::uint32_t group);
  void run_group(std::uint32_t group);
  void run_groups();
  std::uint64_t query(Query what, std::uint64_t dimension) const;

  // interpreter.cpp: the loop, with its fast paths.
  void resume(WorkItem& item);
  Location locate(const Instruction& instruction, Pointer pointer, std::uint32_t size,
                  AccessKind kind);
  Location locate(const Instruction& instruction, Register address, std::uint32_t displacement,
                  AccessKind kind);
  void load(const Instruction& instruction);
  void store(const Instruction& instruction);
  void observe(const Instruction& instruction);

  // arithmetic.cpp: uncertain values, and forks.
  Lane operand(Register from, lang::Scalar type) const;
  void evaluate(const Instruction& instruction);
  void call_builtin(const Instruction& instruction);
  void report_hazards(const Instruction& instruction, const Evaluation& evaluation);
  bool decide(const Instruction& instruction);
  void settle(const Instruction& instruction);
  std::uint64_t pin(const Instruction& instruction, Register from, lang::Scalar type);
  std::uint64_t fork(const Instruction& instruction, Fork fork);

  // accesses.cpp: the checks on memory.
  /// Returns whether the access must be left out, once the fault is overlooked.
  bool report_bad_access(const Instruction& instruction, const Pointer& pointer, std::uint32_t size,
                         AccessKind kind);
  void report_bad_address(const Instruction& instruction, const Lane& address, AccessKind kind);
  void check_race(const Instruction& instruction, Object& object, Span span, AccessKind kind);
  void watch(const Instruction& instruction, const Pointer& pointer, std::uint32_t size,
             AccessKind kind);
  void check_aliasing(const Instruction& instruction, Object& object, Span span, bool writes);
  Lane load_lane(const Instruction& instruction, const Location& at);
  void report_uninitialized(const Instruction& instruction);
  void write_aggregate(const Instruction& instruction);
  void blur(const Instruction& instruction);
  void end_operands(const Instruction& instruction);

  // pointers.cpp
  void enter(const Instruction& instruction);
  void advance(const Instruction& instruction);
  void rebound(const Instruction& instruction);
  void relate_pointers(const Instruction& instruction);
  std::uint64_t expose(const Instruction& instruction, const Lane& pointer);
  bool is_of_another_work_item(const Pointer& pointer) const;
  void view_as_record(const Instruction& instruction, Object& object);
  Lane recover_pointer(std::uint64_t address) const;

  // atomics.cpp
  void atomic(const Instruction& instruction);
  AtomicEvent event_at(const Location& at, lang::Scalar type, const Lane& old_value) const;
  OrderEffect order_effect(const AtomicEvent& event);

  // collectives.cpp: what a group does together.
  void check_convergence();
  /// Does what the paused work-items wait for. False once all have halted.
  bool perform_collective();
  void async_copy(const Instruction& instruction);
  void wait(const Instruction& instruction);
  void check_transfers(const Instruction& instruction, std::uint32_t object, Span span,
                       AccessKind kind);

  // diagnostics.cpp
  /// Throws, unless the kind is overlooked.
  void fault(const Instruction& instruction, FaultKind kind, const std::string& what,
             const Object* object = nullptr);
  void doubt(const Instruction& instruction, std::string_view what);
  std::string describe(const Object& object) const;
  std::string describe_place(std::uint32_t site) const;

  const Site& site_of(const Instruction& instruction) const {
    return code_.sites[instruction.site];
  }
  Lane& lane(Register index) const { return item_->registers[index]; }

  const Job& job_;
  const Code& code_;
  Run& run_;
  const AtomicLedger* known_order_;
  AtomicLedger ledger_;
  bool checks_aliasing_ = false;

  std::vector<Object> objects_;
  cases::ByBuffer<std::optional<std::uint32_t>> buffer_objects_;
  std::vector<std::uint32_t> local_objects_;
  std::uint32_t newest_life_ = 0;
  std::vector<std::pair<std::uint64_t, Pointer>> exposed_;  ///< Made-up addresses of objects.

  std::vector<WorkItem> items_;  ///< A group's, or just one if the kernel never pauses.
  WorkItem* item_ = nullptr;
  std::uint32_t group_ = 0;
  GlobalId group_id_{};
  Accessor global_accessor_;
  Accessor local_accessor_;
  std::uint32_t first_global_epoch_ = 0;  ///< Of this group; so too the next.
  std::uint32_t first_local_epoch_ = 0;
  std::vector<Transfer> transfers_;
  std::uint64_t events_ = 0;

  std::uint64_t steps_ = 0;
  std::uint64_t step_limit_ = 0;
  std::map<std::uint32_t, Fork> forks_;
  Route* route_ = nullptr;  ///< Set in a replay, as is the next.
  std::vector<Write>* writes_ = nullptr;
  std::vector<Observation> observations_;
  std::array<Lane, 48> builtin_arguments_;  ///< Three vectors of 16 at most.
};

}  // namespace cldelta::reference

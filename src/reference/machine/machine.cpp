#include "reference/machine/machine.h"

#include "case/arguments.h"
#include "reference/inheritance.h"

namespace cldelta::reference {
namespace {

bool can_break_aliasing_rules(const Job& job) {
  return job.code.traits.retypes_memory || cases::shares_a_buffer(job.test.launch());
}

}  // namespace

Machine::Machine(const Job& job, Run& run, const AtomicLedger* known_order)
    : job_(job),
      memory_(job.layout, job.code.statics, can_break_aliasing_rules(job)),
      arguments_(bind_arguments(job, memory_)),
      reporter_(job, run),
      races_(job, reporter_),
      copies_(job.code, reporter_),
      budget_(job, run),
      tracer_(job),
      order_(known_order, races_),
      choices_(job, run, reporter_, order_),
      addresses_(memory_, reporter_),
      accesses_(job, memory_, reporter_, races_, copies_, order_, addresses_),
      atomics_(job, reporter_, races_, order_, accesses_, choices_),
      prints_(job, order_),
      interpreter_(job, memory_, reporter_, order_, choices_, addresses_, accesses_, budget_,
                   tracer_, atomics_, prints_),
      collectives_(job, reporter_, races_, copies_, order_, accesses_, choices_, budget_, atomics_),
      scheduler_(job, arguments_, memory_, races_, interpreter_, collectives_) {}

void Machine::start() {
  scheduler_.run_initializers();
  inherit_variables(job_, memory_);
  budget_.end_initializers();
}

bool Machine::absorb(Machine& later) {
  if (!budget_.has_room_for(later.budget_) || addresses_.has_exposed() ||
      later.addresses_.has_exposed() || accesses_.has_unlogged_write() ||
      later.accesses_.has_unlogged_write() || memory_.interferes_with(later.memory_))
    return false;
  memory_.absorb(later.memory_, job_.geometry.group_size());
  budget_.absorb(later.budget_);
  races_.absorb(later.races_);
  reporter_.absorb(later.reporter_);
  choices_.absorb(later.choices_);
  return true;
}

std::vector<Write> Machine::replay(std::uint32_t unit, Route& route, std::uint64_t step_limit) {
  reporter_.begin_replay();
  budget_.begin_replay(step_limit);
  tracer_.begin_replay();
  order_.begin_replay();
  choices_.begin_replay(route);
  accesses_.begin_replay();
  switch (unit_of(job_.code.traits)) {
    case Unit::work_item: scheduler_.run_work_item(unit); break;
    case Unit::group: scheduler_.run_group(unit); break;
    case Unit::launch:
      memory_.forget_accesses();
      scheduler_.run_all_groups();
      break;
  }
  return accesses_.take_writes();
}

Object* Machine::buffer(cases::BufferId id) {
  const std::optional<std::uint32_t> index = arguments_.buffer_objects[id];
  return index ? &memory_[*index] : nullptr;
}

}  // namespace cldelta::reference

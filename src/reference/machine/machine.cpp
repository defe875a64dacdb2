#include "reference/machine/machine.h"

#include <fmt/core.h>

#include <algorithm>

#include "case/arguments.h"
#include "case/data.h"
#include "reference/limits.h"
#include "reference/refusal.h"

namespace cldelta::reference {
namespace {

/// What every device gives a buffer: the size of long16.
constexpr std::uint32_t buffer_alignment = 128;

Contents uninitialized_contents(std::uint64_t size) {
  return {launch::Bytes(checked_object_size(size)), false};
}

}  // namespace

bool Route::advance() {
  position = 0;
  while (!choices.empty() && ++choices.back().first == choices.back().second) choices.pop_back();
  return !choices.empty();
}

Machine::Machine(const Job& job, Run& run, const AtomicLedger* known_order)
    : job_(job),
      code_(job.code),
      run_(run),
      known_order_(known_order),
      checks_aliasing_(code_.traits.retypes_memory || cases::shares_a_buffer(job.test.launch())),
      step_limit_(job.settings.step_limit),
      observations_(code_.observed.size()) {
  for (const ObjectPlan& plan : code_.statics) add_variable(plan);
  add_work_items(bind_arguments());
}

Object& Machine::add_object(const lang::Node& declaration, lang::AddressSpace space,
                            Contents contents, std::uint32_t alignment) {
  if (space == lang::AddressSpace::local) local_objects_.push_back(objects_.size());
  const std::uint32_t size = contents.size();
  const lang::Type& type = declaration.type;
  const lang::Type& declared =
      type.is_pointer() && space != lang::AddressSpace::private_ ? *type.element : type;
  return objects_.emplace_back(
      Object{.contents = std::move(contents),
             .alignment = alignment,
             .space = space,
             .can_race = space == lang::AddressSpace::global || space == lang::AddressSpace::local,
             .usage = {.begin = size},
             .log = AccessLog(size),
             .types = EffectiveTypes(checks_aliasing_ ? size : 0),
             .record = innermost_element(declared).record,
             .declaration = &declaration});
}

void Machine::add_variable(const ObjectPlan& plan) {
  Object& object = add_object(*plan.declaration, plan.type.space, uninitialized_contents(plan.size),
                              plan.alignment);
  object.is_read_only = plan.type.is_const || plan.type.space == lang::AddressSpace::constant;
  if (checks_aliasing_) object.types = EffectiveTypes(job_.layout, plan.type);
}

std::vector<std::pair<Register, Lane>> Machine::bind_arguments() {
  const std::vector<cases::Argument>& arguments = job_.test.launch().arguments;
  buffer_objects_ = cases::ByBuffer<std::optional<std::uint32_t>>(job_.test.buffers.size());
  std::vector<std::pair<Register, Lane>> bound;
  for (std::uint32_t i = 0; i < arguments.size(); ++i) {
    const lang::Type& type = job_.kernel.child(i).type;
    const auto* value = std::get_if<launch::Value>(&arguments[i]);
    if (!value || !type.is_numeric()) {
      bound.emplace_back(code_.arguments[i], bind_memory(i));
      continue;
    }
    for (unsigned lane = 0; lane < type.lanes; ++lane)
      bound.emplace_back(code_.arguments[i] + lane,
                         exact_lane(cases::read_scalar(
                             value->bytes, {lane * byte_size(type.scalar), type.scalar})));
  }
  return bound;
}

std::optional<std::uint32_t> Machine::object_for(std::uint32_t argument) {
  const cases::Argument& given = job_.test.launch().arguments[argument];
  const lang::Node& parameter = job_.kernel.child(argument);
  if (const auto* shared = std::get_if<cases::SharedBuffer>(&given))
    return object_for(cases::owner_of(job_.test, shared->buffer));
  if (const launch::Buffer* buffer = cases::buffer_at(job_.test, argument)) {
    const cases::BufferId id = *cases::buffer_passed_by(given);
    if (buffer_objects_[id]) return buffer_objects_[id];
    checked_object_size(buffer->bytes.size());
    buffer_objects_[id] = objects_.size();
    Object& object = add_object(parameter, lang::AddressSpace::global,
                                {buffer->bytes, buffer->initialized}, buffer_alignment);
    object.can_race = false;
    object.buffer = id;
  } else if (const auto* local = std::get_if<launch::LocalBuffer>(&given)) {
    const lang::Type& type = parameter.type;
    add_object(parameter, lang::AddressSpace::local, uninitialized_contents(local->size),
               job_.layout.alignment_of(type.is_pointer() ? *type.element : type));
  } else if (const auto* value = std::get_if<launch::Value>(&given)) {
    add_object(parameter, lang::AddressSpace::private_, {value->bytes, true}, buffer_alignment);
  } else {
    return std::nullopt;
  }
  objects_.back().argument = argument;
  return objects_.size() - 1;
}

Lane Machine::bind_memory(std::uint32_t argument) {
  const std::optional<std::uint32_t> index = object_for(argument);
  if (!index) return exact_lane(0);
  const lang::Node& parameter = job_.kernel.child(argument);
  Pointer pointer{.object = *index};
  Object& object = objects_[pointer.object];
  pointer.end = object.contents.size();
  if (parameter.type.is_pointer()) {
    const lang::Type& target = *parameter.type.element;
    const bool is_const = target.is_const || target.space == lang::AddressSpace::constant;
    object.is_restricted |= parameter.type.is_restrict;
    object.can_race |= !is_const || code_.traits.drops_const;
  }
  const auto* alias = std::get_if<cases::SharedBuffer>(&job_.test.launch().arguments[argument]);
  if (alias && alias->size != 0) {
    pointer.offset = pointer.begin = std::min<std::uint64_t>(alias->offset, pointer.end);
    pointer.end = std::min<std::uint64_t>(alias->offset + alias->size, pointer.end);
  }
  return pointer.lane();
}

void Machine::add_work_items(const std::vector<std::pair<Register, Lane>>& arguments) {
  const std::uint64_t count = code_.traits.pauses ? job_.geometry.group_size() : 1;
  const std::uint64_t registers = code_.fixed_registers + code_.frame_registers;
  std::uint64_t bytes = registers * sizeof(Lane) + sizeof(WorkItem);
  for (const ObjectPlan& plan : code_.privates) bytes += sizeof(Object) + 3ULL * plan.size;
  if (bytes > max_group_bytes / count)
    throw Refusal{Status::limit,
                  fmt::format("a work-group's private memory would take more than the reference's "
                              "limit of {} MiB",
                              max_group_bytes >> 20)};

  items_.resize(count);
  objects_.reserve(objects_.size() + count * code_.privates.size());
  for (WorkItem& item : items_) {
    item.file.resize(registers);
    item.registers = item.file.data() + code_.fixed_registers;
    for (const auto& [index, value] : code_.constants) item.registers[index] = value;
    for (const auto& [index, value] : arguments) item.registers[index] = value;
    item.first_object = objects_.size();
    for (const ObjectPlan& plan : code_.privates) add_variable(plan);
  }
}

Object* Machine::buffer(cases::BufferId id) {
  return buffer_objects_[id] ? &objects_[*buffer_objects_[id]] : nullptr;
}

Machine::Unit Machine::unit() const {
  if (code_.traits.has_global_atomics) return Unit::launch;
  return code_.traits.cooperates ? Unit::group : Unit::work_item;
}

void Machine::run_launch() {
  start(items_.front(), 1, code_.initializer_entry);
  resume(items_.front());
  run_groups();
}

void Machine::run_groups() {
  for (std::uint32_t group = 0; group < job_.geometry.group_count(); ++group) run_group(group);
}

std::vector<Write> Machine::replay(std::uint32_t unit_number, Route& route,
                                   std::uint64_t step_limit) {
  std::vector<Write> writes;
  writes_ = &writes;
  route_ = &route;
  step_limit_ = step_limit;
  ledger_ = {};
  if (unit() == Unit::launch) {
    for (Object& object : objects_) object.log = AccessLog(object.contents.size());
    run_groups();
  } else if (unit() == Unit::group) {
    run_group(unit_number);
  } else {
    start_group(job_.geometry.group_of(unit_number));
    start(items_.front(), unit_number, code_.kernel_entry);
    resume(items_.front());
  }
  writes_ = nullptr;
  return writes;
}

void Machine::start(WorkItem& item, std::uint32_t number, std::uint32_t entry) {
  item.number = number;
  item.local_id = job_.geometry.local_id(number);
  for (unsigned i = 0; i < item.global_id.size(); ++i)
    item.global_id[i] =
        group_id_[i] * job_.geometry.local[i] + item.local_id[i] + job_.geometry.offset[i];
  item.next = entry;
  item.steps = 0;
  item.calls.clear();
  item.order.reset();
  item.restrictions.reset();
}

void Machine::start_group(std::uint32_t group) {
  const std::uint32_t size = job_.geometry.group_size();
  group_ = group;
  group_id_ = job_.geometry.group_id(group * size + 1);
  // A new epoch also parts a replayed group from its own first run. A work-item that is replayed
  // alone must stay in the epoch of its neighbours.
  global_accessor_.epoch += code_.traits.cooperates;
  global_accessor_.first_peer = group * size + 1;
  global_accessor_.peers = size;
  local_accessor_ = {.epoch = local_accessor_.epoch + 1, .peers = UINT32_MAX};
  first_global_epoch_ = global_accessor_.epoch;
  first_local_epoch_ = local_accessor_.epoch;
  for (const std::uint32_t index : local_objects_) {
    Object& object = objects_[index];
    object.contents.make_uninitialized();
    object.types.forget_all();
  }
}

void Machine::run_group(std::uint32_t group) {
  start_group(group);
  const std::uint32_t first = global_accessor_.first_peer;
  if (!code_.traits.pauses) {
    for (std::uint32_t i = 0; i < global_accessor_.peers; ++i) {
      start(items_.front(), first + i, code_.kernel_entry);
      resume(items_.front());
    }
    return;
  }
  for (std::uint32_t i = 0; i < items_.size(); ++i) start(items_[i], first + i, code_.kernel_entry);
  for (bool is_running = true; is_running;) {
    for (WorkItem& item : items_) resume(item);
    check_convergence();
    is_running = perform_collective();
  }
}

std::uint64_t Machine::query(Query what, std::uint64_t dimension) const {
  const Geometry& geometry = job_.geometry;
  const bool exists = dimension < geometry.global.size();
  switch (what) {
    case Query::global_id: return exists ? item_->global_id[dimension] : 0;
    case Query::local_id: return exists ? item_->local_id[dimension] : 0;
    case Query::group_id: return exists ? group_id_[dimension] : 0;
    case Query::global_offset: return exists ? geometry.offset[dimension] : 0;
    case Query::global_size: return exists ? geometry.global[dimension] : 1;
    case Query::local_size: return exists ? geometry.local[dimension] : 1;
    case Query::group_count:
      return exists ? geometry.global[dimension] / geometry.local[dimension] : 1;
    case Query::dimensions: return geometry.dimensions;
    case Query::local_linear_id: return item_->number - global_accessor_.first_peer;
    case Query::global_linear_id: break;
  }
  std::uint64_t linear = 0;
  for (unsigned i = geometry.global.size(); i-- > 0;)
    linear = linear * geometry.global[i] + item_->global_id[i] - geometry.offset[i];
  return linear;
}

Trace Machine::take_trace() {
  Trace trace;
  for (std::size_t slot = 0; slot < observations_.size(); ++slot) {
    Observation& seen = observations_[slot];
    if (seen.count == 0) continue;
    // Only a switch's body is observed in several places, and it has no values.
    const auto [kept, is_new] =
        trace.observations.try_emplace(code_.observed[slot]->id, std::move(seen));
    if (!is_new) kept->second.count += observations_[slot].count;
  }
  return trace;
}

}  // namespace cldelta::reference

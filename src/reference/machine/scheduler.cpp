#include "reference/machine/scheduler.h"

#include <fmt/core.h>

#include "reference/limits.h"
#include "reference/refusal.h"

namespace cldelta::reference {

Scheduler::Scheduler(const Job& job, const BoundArguments& arguments, Memory& memory,
                     RaceCheck& races, Interpreter& interpreter, Collectives& collectives)
    : job_(job),
      memory_(memory),
      races_(races),
      interpreter_(interpreter),
      collectives_(collectives) {
  const Code& code = job.code;
  const std::uint64_t count = code.traits.pauses ? job_.geometry.group_size() : 1;
  const std::uint64_t registers = code.fixed_registers + code.frame_registers;
  std::uint64_t bytes = registers * sizeof(Lane) + sizeof(WorkItem);
  for (const ObjectPlan& plan : code.privates) bytes += sizeof(Object) + 3ULL * plan.size;
  if (bytes > max_group_bytes / count)
    throw Refusal{Status::limit,
                  fmt::format("a work-group's private memory would take more than the reference's "
                              "limit of {} MiB",
                              max_group_bytes >> 20)};

  items_.resize(count);
  std::uint32_t first_object = memory.add_privates(code.privates, count);
  for (WorkItem& item : items_) {
    item.file.resize(registers);
    item.registers = item.file.data() + code.fixed_registers;
    for (const auto& [index, value] : code.constants) item.registers[index] = value;
    for (const auto& [index, value] : arguments.registers) item.registers[index] = value;
    item.group = &group_;
    item.first_object = first_object;
    first_object += code.privates.size();
  }
}

void Scheduler::run_initializers() {
  start_group(0);
  run_to_end(1, job_.code.initializer_entry);
}

void Scheduler::run_all_groups() {
  for (std::uint32_t group = 0; group < job_.geometry.group_count(); ++group) run_group(group);
}

void Scheduler::run_group(std::uint32_t number) {
  const Code& code = job_.code;
  start_group(number);
  if (!code.traits.pauses) {
    for (std::uint32_t i = 0; i < group_.size; ++i)
      run_to_end(group_.first_item + i, code.kernel_entry);
    return;
  }
  for (std::uint32_t i = 0; i < group_.size; ++i)
    start(items_[i], group_.first_item + i, code.kernel_entry);
  const std::span items = std::span(items_).first(group_.size);
  do {
    if (group_.sub_groups.empty()) resume_all(items);
    for (const SubGroup& sub_group : group_.sub_groups) {
      const std::span members =
          items.subspan(sub_group.first_item - group_.first_item, sub_group.size);
      do resume_all(members);
      while (collectives_.perform_in_sub_group(members));
    }
  } while (collectives_.perform(items));
}

void Scheduler::resume_all(std::span<WorkItem> items) {
  for (WorkItem& item : items) interpreter_.resume(item);
}

void Scheduler::run_work_item(std::uint32_t number) {
  start_group(job_.geometry.group_of(number));
  run_to_end(number, job_.code.kernel_entry);
}

void Scheduler::start_group(std::uint32_t number) {
  const Geometry& geometry = job_.geometry;
  group_.number = number;
  group_.first_item = number * geometry.group_size() + 1;
  group_.id = geometry.group_id(group_.first_item);
  group_.extent = geometry.extent_of(group_.id);
  group_.size = group_.extent[0] * group_.extent[1] * group_.extent[2];
  group_.sub_groups.clear();
  std::uint32_t first_item = group_.first_item;
  for (const std::uint32_t size : geometry.sub_group_sizes(group_.extent)) {
    group_.sub_groups.push_back(
        {static_cast<std::uint32_t>(group_.sub_groups.size()), first_item, size});
    first_item += size;
  }
  races_.start_group(group_);
  memory_.reset_local();
}

void Scheduler::start(WorkItem& item, std::uint32_t number, std::uint32_t entry) {
  item.number = number;
  item.local_id = coordinates(number - group_.first_item, group_.extent);
  if (!group_.sub_groups.empty())
    item.sub_group = &*std::partition_point(
        group_.sub_groups.begin(), group_.sub_groups.end(),
        [&](const SubGroup& own) { return own.first_item + own.size <= number; });
  if (job_.code.traits.synchronizes) item.synchronization = {};
  for (unsigned i = 0; i < item.global_id.size(); ++i)
    item.global_id[i] =
        group_.id[i] * job_.geometry.local[i] + item.local_id[i] + job_.geometry.offset[i];
  item.next = entry;
  item.steps = 0;
  item.image_fenced_at = 0;
  item.calls.clear();
  item.order.reset();
  item.restrictions.reset();
}

void Scheduler::run_to_end(std::uint32_t number, std::uint32_t entry) {
  start(items_.front(), number, entry);
  interpreter_.resume(items_.front());
}

}  // namespace cldelta::reference

#include "capture/results.h"

#include "capture/device_facts.h"
#include "capture/tell.h"

namespace cldelta::capture {
namespace {

/// False if a read failed.
bool read_results(std::span<const Given> given, cl_command_queue queue,
                  std::vector<launch::Argument>& arguments) {
  std::vector<cl_event> reads;
  bool has_failed = false;
  try {
    start_snapshot(given, queue, {}, arguments, reads);
  } catch (const std::exception&) {
    has_failed = true;
  }
  next.clFlush(queue);
  for (const cl_event read : reads) {
    has_failed |= next.clWaitForEvents(1, &read) != CL_SUCCESS;
    next.clReleaseEvent(read);
  }
  return !has_failed;
}

void answer_probes(std::uint64_t number, cl_command_queue queue, cl_device_id device) {
  for (Probed probed{number};;) {
    const std::string answer = ask(probed);
    if (answer.empty()) return;
    Probe probe;
    launch::wire::Reader(answer).get(probe);
    probed.output = run_probe(probe, queue, device);
  }
}

}  // namespace

void deliver_results(Watched watched, cl_command_queue queue, cl_kernel kernel, cl_event launched) {
  next.clFlush(queue);
  if (next.clWaitForEvents(1, &launched) != CL_SUCCESS) return;
  const auto device = info<cl_device_id>(next.clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
  Returned returned{.number = watched.number,
                    .sub_groups = sub_groups_of(kernel, device, watched.local)};
  for (std::uint32_t index = 0; index < watched.given.size(); ++index) {
    auto* const memory = std::get_if<Memory>(&watched.given[index]);
    if (!memory) continue;
    memory->is_blank = false;
    const auto flags = info<cl_mem_flags>(next.clGetMemObjectInfo, memory->handle, CL_MEM_FLAGS);
    if (flags & CL_MEM_READ_ONLY) returned.read_only.push_back(index);
    if (flags & CL_MEM_WRITE_ONLY) returned.write_only.push_back(index);
  }
  if (!read_results(watched.given, queue, returned.arguments)) return;
  returned.doubt = watched.lull.had_one_command()
                       ? hidden_sharing(watched.given)
                       : "another command of the program may have run at the same time";
  answer_probes(watched.number, queue, device);
  tell(std::move(returned));
}

}  // namespace cldelta::capture

#include "capture/notes.h"

namespace cldelta::capture {
namespace {

cl_int retain_queue(cl_command_queue queue) {
  with_notes([&](Notes& notes) { ++notes.queue_retains[queue]; });
  return next.clRetainCommandQueue(queue);
}

/// The commands of a queue outlive it, and could not be waited for afterwards.
cl_int release_queue(cl_command_queue queue) {
  const bool leaves_commands = with_notes([&](Notes& notes) {
    if (notes.queue_retains[queue]-- > 0) return false;
    notes.queue_retains.erase(queue);
    return notes.busy_queues.erase(queue) != 0;
  });
  if (leaves_commands && may_wait_for_device())
    next.clFinish(queue);
  else if (leaves_commands)
    with_notes([](Notes& notes) { notes.has_lost_commands = true; });
  return next.clReleaseCommandQueue(queue);
}

}  // namespace

WritingCommand::WritingCommand(cl_command_queue queue) : queue_(queue) {
  with_notes([](Notes& notes) { ++notes.commands_begun; });
}

WritingCommand::~WritingCommand() {
  with_notes([&](Notes& notes) {
    ++notes.commands_enqueued;
    if (queue_) notes.busy_queues.insert(queue_);
  });
}

Lull::Lull() {
  std::set<cl_command_queue> queues;
  with_notes([&](Notes& notes) {
    enqueued_before_ = notes.commands_enqueued;
    queues = notes.busy_queues;
    // Retaining calls nobody back, and another thread must not release them first.
    for (const cl_command_queue queue : queues) next.clRetainCommandQueue(queue);
  });
  for (const cl_command_queue queue : queues) next.clFlush(queue);
  for (const cl_command_queue queue : queues) {
    next.clFinish(queue);
    next.clReleaseCommandQueue(queue);
  }
}

bool Lull::had_one_command() const {
  return with_notes([&](Notes& notes) {
    return notes.commands_begun == enqueued_before_ + 1 && !notes.has_lost_commands;
  });
}

void watch_queues(cl_icd_dispatch& table) {
  table.clRetainCommandQueue = retain_queue;
  table.clReleaseCommandQueue = release_queue;
}

}  // namespace cldelta::capture

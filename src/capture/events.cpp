#include <memory>

#include "capture/notes.h"

namespace cldelta::capture {
namespace {

thread_local unsigned open_callbacks = 0;

using EventCallback = void(CL_CALLBACK*)(cl_event, cl_int, void*);

struct ProgramsCallback {
  EventCallback function;
  void* data;
};

void CL_CALLBACK call_program_back(cl_event event, cl_int status, void* data) {
  const std::unique_ptr<ProgramsCallback> callback(static_cast<ProgramsCallback*>(data));
  ++open_callbacks;
  callback->function(event, status, callback->data);
  --open_callbacks;
}

cl_int set_event_callback(cl_event event, cl_int status, EventCallback function, void* data) {
  if (!function) return next.clSetEventCallback(event, status, function, data);
  auto* const callback = new ProgramsCallback{function, data};
  const cl_int code = next.clSetEventCallback(event, status, call_program_back, callback);
  if (code != CL_SUCCESS) delete callback;
  return code;
}

cl_event create_user_event(cl_context context, cl_int* code) {
  const cl_event event = next.clCreateUserEvent(context, code);
  if (event) with_notes([&](Notes& notes) { notes.unset_user_events.insert(event); });
  return event;
}

cl_int set_user_event(cl_event event, cl_int status) {
  // The commands that wait for it may run within the call, and so may their callbacks.
  const cl_int code = next.clSetUserEventStatus(event, status);
  if (code == CL_SUCCESS) with_notes([&](Notes& notes) { notes.unset_user_events.erase(event); });
  return code;
}

/// A command that waits for a user event holds a reference to it. So one that loses its last
/// reference holds nothing up.
cl_int release_event(cl_event event) {
  if (with_notes([&](Notes& notes) { return notes.unset_user_events.contains(event); }) &&
      info<cl_uint>(next.clGetEventInfo, event, CL_EVENT_REFERENCE_COUNT) == 1)
    with_notes([&](Notes& notes) { notes.unset_user_events.erase(event); });
  return next.clReleaseEvent(event);
}

}  // namespace

bool may_wait_for_device() {
  return open_callbacks == 0 &&
         with_notes([](Notes& notes) { return notes.unset_user_events.empty(); });
}

void watch_events(cl_icd_dispatch& table) {
  table.clSetEventCallback = set_event_callback;
  table.clCreateUserEvent = create_user_event;
  table.clSetUserEventStatus = set_user_event;
  table.clReleaseEvent = release_event;
}

}  // namespace cldelta::capture

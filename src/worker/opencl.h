#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <vector>

// A call that is newer than OpenCL 1.1 is made only for a kernel or device that has its feature,
// and one newer than 1.2 is looked up by name. So any driver and any loader will do.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

namespace cldelta::worker {

/// Thrown by check(), and turned into an Outcome.
struct ApiError {
  const char* call;
  cl_int code;
};

/// Thrown for a launch that asks for what the device says it lacks.
struct Unsupported {
  ApiError error;  ///< What the driver would return.
  std::string reason;
};

inline void check(const char* call, cl_int code) {
  if (code != CL_SUCCESS) throw ApiError{call, code};
}

struct Release {
  void operator()(cl_context object) const { clReleaseContext(object); }
  void operator()(cl_command_queue object) const { clReleaseCommandQueue(object); }
  void operator()(cl_program object) const { clReleaseProgram(object); }
  void operator()(cl_kernel object) const { clReleaseKernel(object); }
  void operator()(cl_mem object) const { clReleaseMemObject(object); }
  void operator()(cl_sampler object) const { clReleaseSampler(object); }
  void operator()(cl_event object) const { clReleaseEvent(object); }
};

template <class Object>
using Handle = std::unique_ptr<std::remove_pointer_t<Object>, Release>;

/// Calls a clCreate function, whose last parameter takes the error.
template <class Object, class... Parameters, class... Arguments>
Handle<Object> create(const char* call, Object (*function)(Parameters...), Arguments... arguments) {
  cl_int code = CL_SUCCESS;
  const Object object = function(arguments..., &code);
  check(call, code);
  return Handle<Object>(object);
}

/// The answer of a clGet...Info function; zero, or below empty, if the driver has none.
template <class T, class Function, class... Arguments>
T query(Function function, Arguments... arguments) {
  T value{};
  return function(arguments..., sizeof value, &value, nullptr) == CL_SUCCESS ? value : T{};
}

template <class T, class Function, class... Arguments>
std::vector<T> query_list(Function function, Arguments... arguments) {
  std::size_t size = 0;
  if (function(arguments..., 0, nullptr, &size) != CL_SUCCESS || size < sizeof(T)) return {};
  std::vector<T> list(size / sizeof(T));
  if (function(arguments..., list.size() * sizeof(T), list.data(), nullptr) != CL_SUCCESS)
    return {};
  return list;
}

template <class Function, class... Arguments>
std::string query_text(Function function, Arguments... arguments) {
  std::vector<char> text = query_list<char>(function, arguments...);
  text.push_back('\0');
  return text.data();
}

}  // namespace cldelta::worker

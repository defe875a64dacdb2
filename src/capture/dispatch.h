#pragma once

#include <string>

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>
#include <vector>

namespace cldelta::capture {

/// The functions below this layer: the next layer's, or the loader's.
inline cl_icd_dispatch next;

/// The answer of a clGet...Info function; zero, or below empty, if the driver has none.
template <class T, class Function, class Object>
T info(Function function, Object object, cl_uint what) {
  T value{};
  function(object, what, sizeof value, &value, nullptr);
  return value;
}

template <class T, class Function, class Object>
std::vector<T> list_info(Function function, Object object, cl_uint what) {
  std::size_t size = 0;
  if (function(object, what, 0, nullptr, &size) != CL_SUCCESS || size < sizeof(T)) return {};
  std::vector<T> list(size / sizeof(T));
  if (function(object, what, list.size() * sizeof(T), list.data(), nullptr) != CL_SUCCESS)
    return {};
  return list;
}

template <class Function, class Object>
std::string text_info(Function function, Object object, cl_uint what) {
  std::size_t size = 0;
  function(object, what, 0, nullptr, &size);
  std::string text(size, '\0');
  function(object, what, size, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

}  // namespace cldelta::capture

#pragma once

#include <cstring>
#include <stdexcept>

#include "device/pool.h"
#include "device/select.h"

namespace cldelta::device {

using Ints = std::vector<std::int32_t>;

inline launch::Bytes bytes_of(const Ints& values) {
  launch::Bytes bytes(values.size() * sizeof values[0]);
  std::memcpy(bytes.data(), values.data(), bytes.size());
  return bytes;
}

inline launch::Buffer buffer_of(const Ints& values) { return {bytes_of(values)}; }

/// The final contents of an argument; empty if the launch gave none.
inline Ints ints_in(const launch::Outcome& outcome, std::size_t argument = 0) {
  if (argument >= outcome.results.size() || outcome.results[argument].empty()) return {};
  Ints values(outcome.results[argument].size() / sizeof(std::int32_t));
  std::memcpy(values.data(), outcome.results[argument].data(), outcome.results[argument].size());
  return values;
}

/// One work-item of a kernel whose one argument is a buffer.
inline launch::Launch launch_of(std::string kernel, const Ints& values = {0}) {
  return {.kernel = std::move(kernel), .global = {1}, .arguments = {buffer_of(values)}};
}

/// Stores 7 in its buffer.
inline Request seven_request() {
  return {.source = "kernel void k(global int *p) { p[0] = 7; }", .launches = {launch_of("k")}};
}

inline Device only_device(Pool& pool, const std::string& selector) {
  return select_devices(pool, {{selector}}).at(0);
}

/// The message with which a selection is refused; empty if it is not.
inline std::string refusal_of(const Selection& selection) try {
  Pool pool;
  select_devices(pool, selection);
  return {};
} catch (const std::runtime_error& error) {
  return error.what();
}

}  // namespace cldelta::device

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "launch/wire.h"
#include "process/descriptor.h"

// What the simulated driver asks its rewriter, and what it is told.
namespace cldelta::simulated {

struct Source {
  std::string text;
  std::string options;
};

enum class Mishap : std::uint8_t { refuse, abort, segfault, hang, exhaust_memory };

struct Effect {
  std::string kernel;  ///< At whose launch it happens; empty for the build.
  Mishap mishap{};
  std::string message;  ///< The build log of a refusal; otherwise for stderr.
};

/// A kernel that logs its atomics takes one more argument, a buffer of ulongs: the address of each
/// of its first arguments, then for each of its first work-items the highest that an atomic
/// touched.
constexpr std::size_t logged_arguments = 64;
constexpr std::size_t logged_work_items = 4096;

struct Plan {
  std::string source;  ///< What the real driver gets.
  std::vector<Effect> effects;
  bool logs_atomics = false;
};

auto fields(launch::wire::Tag, launch::wire::Is<Source> auto& v) {
  return std::tie(v.text, v.options);
}
auto fields(launch::wire::Tag, launch::wire::Is<Effect> auto& v) {
  return std::tie(v.kernel, v.mishap, v.message);
}
auto fields(launch::wire::Tag, launch::wire::Is<Plan> auto& v) {
  return std::tie(v.source, v.effects, v.logs_atomics);
}
constexpr Mishap last(launch::wire::Tag, Mishap) { return Mishap::exhaust_memory; }

template <class Value>
void send(int descriptor, const Value& value) {
  std::string bytes;
  launch::wire::Writer(bytes).put(value);
  process::write_all(descriptor, std::to_string(bytes.size()) + "\n" + bytes);
}

/// Nothing if the stream ends first. The two sides take turns, so no more than one value is on its
/// way.
template <class Value>
std::optional<Value> receive(int descriptor) {
  std::string bytes;
  while (bytes.find('\n') == bytes.npos || bytes.size() <= bytes.find('\n') + std::stoul(bytes))
    if (!process::read_some(descriptor, bytes)) return std::nullopt;
  Value value;
  launch::wire::Reader(std::string_view(bytes).substr(bytes.find('\n') + 1)).get(value);
  return value;
}

}  // namespace cldelta::simulated

#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "launch/launch.h"

namespace cldelta::cases {

/// A buffer's place in its case. It is not the position of an argument.
enum class BufferId : std::uint32_t {};

/// One value for each buffer of a case.
template <class T>
class ByBuffer {
 public:
  ByBuffer() = default;
  explicit ByBuffer(std::size_t buffers) : values_(buffers) {}

  BufferId add(T value) {
    values_.push_back(std::move(value));
    return static_cast<BufferId>(values_.size() - 1);
  }
  T& operator[](BufferId id) { return values_[checked(id)]; }
  const T& operator[](BufferId id) const { return values_[checked(id)]; }

  std::vector<BufferId> ids() const {
    std::vector<BufferId> all(values_.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<BufferId>(i);
    return all;
  }
  std::size_t size() const { return values_.size(); }
  bool empty() const { return values_.empty(); }
  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }
  bool operator==(const ByBuffer&) const = default;

 private:
  std::size_t checked(BufferId id) const {
    assert(static_cast<std::size_t>(id) < values_.size());
    return static_cast<std::size_t>(id);
  }

  std::vector<T> values_;
};

/// Memory that outlives a step, as it is before the first: a global or constant buffer, or an
/// image.
struct NamedBuffer {
  std::string name;  ///< What the case file, messages and exported programs call it.
  std::variant<launch::Buffer, launch::Image> contents;

  const launch::Image* image() const { return std::get_if<launch::Image>(&contents); }
  const launch::Bytes& bytes() const {
    return image() ? image()->bytes : std::get<launch::Buffer>(contents).bytes;
  }
  launch::Bytes& bytes() { return const_cast<launch::Bytes&>(std::as_const(*this).bytes()); }
  bool operator==(const NamedBuffer&) const = default;
};

/// The final contents of each buffer.
using Results = ByBuffer<launch::Bytes>;

}  // namespace cldelta::cases

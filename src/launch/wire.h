#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

#include "launch/launch.h"

/// Values as bytes: numbers little-endian, a count before each string or list, an index before each
/// variant. A struct takes part through a `fields` that ties its members in order, and an enum
/// through a `last` that gives its highest value. Members that version 2 of the worker protocol
/// added to a struct are tied by `added_fields`, and follow the others.
namespace cldelta::launch::wire {

static_assert(std::endian::native == std::endian::little);

struct Malformed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Whether `added_fields` are written and read.
enum class Layout : std::uint8_t { original, extended };

/// Lets one `fields` serve a const struct and a mutable one.
template <class T, class Struct>
concept Is = std::is_same_v<std::remove_const_t<T>, Struct>;

/// Makes the overloads below, and those of other headers, visible to Writer and Reader.
struct Tag {};

auto fields(Tag, Is<Value> auto& v) { return std::tie(v.bytes); }
auto fields(Tag, Is<Buffer> auto& v) { return std::tie(v.bytes, v.initialized); }
auto fields(Tag, Is<LocalBuffer> auto& v) { return std::tie(v.size); }
auto fields(Tag, Is<NullBuffer> auto&) { return std::tie(); }
auto fields(Tag, Is<Alias> auto& v) { return std::tie(v.argument, v.offset, v.size); }
auto fields(Tag, Is<Image> auto& v) {
  return std::tie(v.width, v.height, v.channel_order, v.channel_type, v.bytes);
}
constexpr ImageType last(Tag, ImageType) { return ImageType::image3d; }
constexpr ImageUse last(Tag, ImageUse) { return ImageUse::read_or_write; }
auto added_fields(Tag, Is<Image> auto& v) { return std::tie(v.type, v.depth, v.use); }
auto fields(Tag, Is<SubGroups> auto& v) { return std::tie(v.size, v.by_rows); }
auto fields(Tag, Is<Sampler> auto& v) { return std::tie(v.normalized, v.addressing, v.filter); }
auto fields(Tag, Is<Launch> auto& v) {
  return std::tie(v.kernel, v.global, v.local, v.offset, v.out_of_order, v.arguments);
}

template <class Struct, class Visit>
void for_each_field(Struct& value, Layout layout, Visit visit) {
  const auto each = [&](auto&... field) { (visit(field), ...); };
  std::apply(each, fields(Tag{}, value));
  if constexpr (requires { added_fields(Tag{}, value); })
    if (layout == Layout::extended) std::apply(each, added_fields(Tag{}, value));
}

class Writer {
 public:
  explicit Writer(std::string& bytes, Layout layout = Layout::extended)
      : bytes_(bytes), layout_(layout) {}

  template <class T>
  void put(const T& value) {
    if constexpr (std::is_scalar_v<T>)
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    else
      for_each_field(value, layout_, [this](const auto& field) { this->put(field); });
  }
  void put(const std::string& text) { put_block(text.data(), text.size()); }
  void put(const Bytes& bytes) { put_block(bytes.data(), bytes.size()); }
  template <class T>
  void put(const std::vector<T>& list) {
    put<std::uint64_t>(list.size());
    for (const T& item : list) put(item);
  }
  template <class T>
  void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }
  template <class... T>
  void put(const std::variant<T...>& choice) {
    put(static_cast<std::uint8_t>(choice.index()));
    std::visit([this](const auto& chosen) { this->put(chosen); }, choice);
  }

 private:
  void put_block(const void* data, std::size_t size) {
    put<std::uint64_t>(size);
    if (size != 0) bytes_.append(static_cast<const char*>(data), size);
  }

  std::string& bytes_;
  Layout layout_;
};

/// Throws Malformed at what no Writer gives. Memory grows only as input is consumed.
class Reader {
 public:
  explicit Reader(std::string_view bytes, Layout layout = Layout::extended)
      : rest_(bytes), layout_(layout) {}

  template <class T>
  void get(T& value) {
    if constexpr (std::is_same_v<T, bool>)
      value = take_byte_up_to(1) != 0;
    else if constexpr (std::is_enum_v<T>)
      value = static_cast<T>(take_byte_up_to(static_cast<std::size_t>(last(Tag{}, T{}))));
    else if constexpr (std::is_arithmetic_v<T>)
      take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    else
      for_each_field(value, layout_, [this](auto& field) { this->get(field); });
  }
  void get(std::string& text) { text = take(take_count()); }
  void get(Bytes& bytes) {
    const std::string_view block = take(take_count());
    bytes.assign(block.begin(), block.end());
  }
  template <class T>
  void get(std::vector<T>& list) {
    for (std::uint64_t count = take_count(); count > 0; --count) get(list.emplace_back());
  }
  template <class T>
  void get(std::optional<T>& value) {
    if (take_byte_up_to(1) != 0) get(value.emplace());
  }
  template <class... T>
  void get(std::variant<T...>& choice) {
    const std::size_t chosen = take_byte_up_to(sizeof...(T) - 1);
    std::size_t index = 0;
    ((index++ == chosen ? get(choice.template emplace<T>()) : void()), ...);
  }

  void expect_end() const {
    if (!rest_.empty()) throw Malformed("bytes follow its end");
  }

 private:
  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) throw Malformed("it is cut short");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::uint64_t take_count() {
    std::uint64_t count = 0;
    get(count);
    return count;
  }
  std::size_t take_byte_up_to(std::size_t highest) {
    const auto byte = static_cast<std::uint8_t>(take(1)[0]);
    if (byte > highest) throw Malformed("a tag is out of range");
    return byte;
  }

  std::string_view rest_;
  Layout layout_;
};

}  // namespace cldelta::launch::wire

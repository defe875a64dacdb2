#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "launch/launch.h"
#include "reference/values/lane.h"

namespace cldelta::reference {

/// The bytes of one object, and what is known about each. Callers check the bounds.
class Contents {
 public:
  Contents() = default;
  Contents(launch::Bytes bytes, bool initialized);

  const launch::Bytes& bytes() const { return bytes_; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(bytes_.size()); }

  /// The value there: `uninitialized` if any byte is, and `unspecified` if it is pieced together
  /// from parts of uncertain values or pointers.
  Lane load(std::uint32_t offset, lang::Scalar type) const {
    return is_exact(offset, type) ? exact_lane(nominal(offset, type)) : load_detailed(offset, type);
  }
  bool is_exact(std::uint32_t offset, lang::Scalar type) const {
    return read_bits(states_, offset, type) == 0;
  }
  std::uint64_t nominal(std::uint32_t offset, lang::Scalar type) const {
    return canonical(type, read_bits(bytes_, offset, type));
  }

  /// The value that is not exact, and that one store of this type left there; else null.
  const Lane* whole_value(std::uint32_t offset, lang::Scalar type) const {
    const Detail* whole = whole_detail(offset, type);
    return whole && whole->type == type ? &whole->value : nullptr;
  }

  void store(std::uint32_t offset, lang::Scalar type, const Lane& value) {
    if (value.certainty == Certainty::exact)
      store_exact(offset, type, value.bits);
    else
      store_detailed(offset, type, value);
  }
  void store_exact(std::uint32_t offset, lang::Scalar type, std::uint64_t bits) {
    write_bits(bytes_, offset, type, bits);
    write_bits(states_, offset, type, 0);
  }

  /// One byte of a pointer or an uncertain value, with the whole of it.
  struct Fragment {
    Lane whole;
    lang::Scalar type{};
    std::uint8_t state = 0;
    std::uint8_t byte = 0;
  };
  /// Nothing if the byte is no such part.
  std::optional<Fragment> fragment_at(std::uint32_t offset) const;
  /// Once all the fragments of a value stand in order, it is whole again.
  void store_fragment(std::uint32_t offset, const Fragment& fragment);

  /// Copies bytes with all that is known of them; the ranges may overlap.
  void copy(std::uint32_t offset, const Contents& source, std::uint32_t from, std::uint32_t size);
  void clear(std::uint32_t offset, std::uint32_t size);
  void make_unspecified(std::uint32_t offset, std::uint32_t size);
  void make_uninitialized();

 private:
  struct Detail {
    Lane value;
    lang::Scalar type{};
  };

  static std::uint64_t read_bits(const launch::Bytes& from, std::uint32_t offset,
                                 lang::Scalar type) {
    const auto read = [&](auto bits) -> std::uint64_t {
      std::memcpy(&bits, from.data() + offset, sizeof bits);
      return bits;
    };
    switch (byte_size(type)) {
      case 4: return read(std::uint32_t{});
      case 8: return read(std::uint64_t{});
      case 2: return read(std::uint16_t{});
      default: return from[offset];
    }
  }

  static void write_bits(launch::Bytes& to, std::uint32_t offset, lang::Scalar type,
                         std::uint64_t bits) {
    switch (byte_size(type)) {
      case 4: std::memcpy(to.data() + offset, &bits, 4); break;
      case 8: std::memcpy(to.data() + offset, &bits, 8); break;
      case 2: std::memcpy(to.data() + offset, &bits, 2); break;
      default: to[offset] = static_cast<std::uint8_t>(bits);
    }
  }

  Lane load_detailed(std::uint32_t offset, lang::Scalar type) const;
  void store_detailed(std::uint32_t offset, lang::Scalar type, const Lane& value);
  const Detail* whole_detail(std::uint32_t offset, lang::Scalar type) const;
  const Detail* find_detail(std::uint32_t offset) const;
  Detail& detail_at(std::uint32_t offset);

  launch::Bytes bytes_;
  launch::Bytes states_;  ///< 0 where a byte is exact.
  /// For the first byte of each value that is not exact: one more than its place in `details_`.
  std::vector<std::uint32_t> detail_places_;
  std::vector<Detail> details_;
};

}  // namespace cldelta::reference

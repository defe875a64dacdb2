#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "lang/layout.h"

namespace cldelta::reference {

/// Types that may alias one another: signedness makes no difference, and a vector counts as its
/// lanes.
enum class AliasClass : std::uint8_t {
  any,
  char_,
  short_,
  int_,
  long_,
  half,
  float_,
  double_,
  pointer,
  bool_,
};

AliasClass alias_class(lang::Scalar scalar);
std::string_view name_of(AliasClass alias_class);

/// C's effective type of each byte of an object: the declared one or, in a buffer or a union, that
/// of the last store.
class EffectiveTypes {
 public:
  EffectiveTypes() = default;
  /// Of a buffer.
  explicit EffectiveTypes(std::uint32_t size) : bytes_(size) {}
  /// Of a variable.
  EffectiveTypes(const lang::Layout& layout, const lang::Type& type);

  /// What an access finds in its place, and may not alias.
  struct Conflict {
    AliasClass type{};
    bool is_by_builtin = false;
  };

  /// Notes an access.
  std::optional<Conflict> access(std::uint32_t offset, std::uint32_t size, AliasClass type,
                                 bool writes, bool is_by_builtin);
  /// Forgets what stores have left.
  void forget(std::uint32_t offset, std::uint32_t size);
  void forget_all() { forget(0, bytes_.size()); }
  /// From the same bytes of another object of this size.
  void copy(const EffectiveTypes& source, std::uint32_t offset, std::uint32_t size) {
    std::copy_n(source.bytes_.begin() + offset, size, bytes_.begin() + offset);
  }

 private:
  struct Byte {
    AliasClass type : 6 = AliasClass::any;
    bool is_declared : 1 = false;
    bool is_by_builtin : 1 = false;
  };
  void declare(const lang::Layout& layout, const lang::Type& type, std::uint64_t offset);

  std::vector<Byte> bytes_;
};

}  // namespace cldelta::reference

#include "reference/memory/effective_types.h"

#include <algorithm>
#include <bit>

namespace cldelta::reference {

AliasClass alias_class(lang::Scalar scalar) {
  if (scalar == lang::Scalar::boolean) return AliasClass::bool_;
  const int width = std::countr_zero(byte_size(scalar));
  return static_cast<AliasClass>(is_float(scalar) ? static_cast<int>(AliasClass::half) + width - 1
                                                  : static_cast<int>(AliasClass::char_) + width);
}

std::string_view name_of(AliasClass alias_class) {
  constexpr std::string_view names[] = {"anything", "a char",  "a short",  "an int",    "a long",
                                        "a half",   "a float", "a double", "a pointer", "a bool"};
  return names[static_cast<std::size_t>(alias_class)];
}

EffectiveTypes::EffectiveTypes(const lang::Layout& layout, const lang::Type& type)
    : bytes_(layout.size_of(type)) {
  declare(layout, type, 0);
}

void EffectiveTypes::declare(const lang::Layout& layout, const lang::Type& type,
                             std::uint64_t offset) {
  const lang::Type& element = innermost_element(type);
  if (element.is_numeric() || element.is_pointer()) {
    const AliasClass declared =
        element.is_pointer() ? AliasClass::pointer : alias_class(element.scalar);
    std::fill_n(bytes_.begin() + offset, layout.size_of(type), Byte{declared, true});
  } else if (type.is_array()) {
    const std::uint64_t stride = layout.size_of(*type.element);
    for (std::uint64_t i = 0; i < type.length; ++i)
      declare(layout, *type.element, offset + i * stride);
  } else if (type.is_record() && !layout.record(type).as<lang::Record>().is_union) {
    for (const lang::NodePtr& field : layout.record(type).children)
      declare(layout, field->type, offset + layout.offset_of(field->id));
  }
}

std::optional<EffectiveTypes::Conflict> EffectiveTypes::access(std::uint32_t offset,
                                                               std::uint32_t size, AliasClass type,
                                                               bool writes, bool is_by_builtin) {
  if (type == AliasClass::char_) {
    if (writes) forget(offset, size);
    return std::nullopt;
  }
  for (std::uint32_t at = offset; at < offset + size; ++at) {
    Byte& byte = bytes_[at];
    if (writes && !byte.is_declared) byte = Byte{type, false, is_by_builtin};
    if (byte.type != type && byte.type != AliasClass::any)
      return Conflict{byte.type, byte.is_by_builtin};
  }
  return std::nullopt;
}

void EffectiveTypes::forget(std::uint32_t offset, std::uint32_t size) {
  for (std::size_t at = offset; at < std::min<std::size_t>(offset + size, bytes_.size()); ++at)
    if (!bytes_[at].is_declared) bytes_[at].type = AliasClass::any;
}

}  // namespace cldelta::reference

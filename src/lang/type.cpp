#include "lang/type.h"

#include <bit>
#include <utility>

namespace cldelta::lang {

std::string_view name_of(Scalar scalar) {
  constexpr std::string_view names[] = {"bool", "char", "uchar", "short", "ushort", "int",
                                        "uint", "long", "ulong", "half",  "float",  "double"};
  return names[static_cast<unsigned>(scalar)];
}

Scalar integer_scalar(unsigned bytes, bool is_signed) {
  return static_cast<Scalar>(static_cast<int>(Scalar::i8) + 2 * std::countr_zero(bytes) +
                             (is_signed ? 0 : 1));
}

std::string_view name_of(AddressSpace space) {
  constexpr std::string_view names[] = {"private", "global", "constant", "local", "generic"};
  return names[static_cast<unsigned>(space)];
}

std::string_view name_of(ImageKind kind) {
  constexpr std::string_view names[] = {
      "image1d_t",       "image1d_buffer_t", "image1d_array_t", "image2d_t",
      "image2d_array_t", "image3d_t",        "image2d_depth_t", "image2d_array_depth_t"};
  return names[static_cast<unsigned>(kind)];
}

std::string_view name_of(ImageAccess access) {
  constexpr std::string_view names[] = {"read_only", "write_only", "read_write"};
  return names[static_cast<unsigned>(access)];
}

Type numeric_type(Scalar scalar, unsigned lanes) {
  return {.kind = lanes == 1 ? TypeKind::scalar : TypeKind::vector,
          .scalar = scalar,
          .lanes = static_cast<std::uint8_t>(lanes)};
}

Type pointer_to(Type target) {
  return {.kind = TypeKind::pointer, .element = std::make_shared<const Type>(std::move(target))};
}

Type array_of(Type element, std::uint64_t length) {
  Type array{.kind = TypeKind::array,
             .space = element.space,
             .is_const = element.is_const,
             .is_volatile = element.is_volatile,
             .length = length};
  array.element = std::make_shared<const Type>(std::move(element));
  return array;
}

Type record_type(NodeId record) { return {.kind = TypeKind::record, .record = record}; }

Type image_type(ImageKind kind, ImageAccess access) {
  return {.kind = TypeKind::opaque,
          .builtin_name = BuiltinName::image,
          .image_kind = kind,
          .image_access = access};
}

Type in_space(Type type, AddressSpace space) {
  type.space = space;
  if (type.is_array()) type.element = std::make_shared<const Type>(in_space(*type.element, space));
  return type;
}

Type unqualified(Type type) {
  type.space = AddressSpace::private_;
  type.is_const = type.is_volatile = type.is_restrict = false;
  if (type.is_array()) type.element = std::make_shared<const Type>(unqualified(*type.element));
  return type;
}

const Type& innermost_element(const Type& type) {
  return type.is_array() ? innermost_element(*type.element) : type;
}

bool same_type(const Type& a, const Type& b) {
  if (a.kind != b.kind) return false;
  switch (a.kind) {
    case TypeKind::void_: return true;
    case TypeKind::scalar:
    case TypeKind::vector:
      return a.scalar == b.scalar && a.lanes == b.lanes && a.is_atomic == b.is_atomic;
    case TypeKind::array: return a.length == b.length && same_type(*a.element, *b.element);
    case TypeKind::record: return a.record == b.record;
    case TypeKind::opaque:
      return a.builtin_name == b.builtin_name && a.image_kind == b.image_kind &&
             a.image_access == b.image_access;
    case TypeKind::pointer: break;
  }
  const Type& left = *a.element;
  const Type& right = *b.element;
  return left.space == right.space && left.is_const == right.is_const &&
         left.is_volatile == right.is_volatile && same_type(left, right);
}

Type promoted(const Type& type) {
  return type.is_scalar() && type.scalar < Scalar::i32 ? numeric_type(Scalar::i32)
                                                       : unqualified(type);
}

}  // namespace cldelta::lang

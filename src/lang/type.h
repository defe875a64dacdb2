#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

namespace cldelta::lang {

/// Names a node within one program, and survives edits. Names bind by it.
enum class NodeId : std::uint32_t { none = 0 };

enum class Scalar : std::uint8_t { boolean, i8, u8, i16, u16, i32, u32, i64, u64, f16, f32, f64 };

constexpr bool is_float(Scalar scalar) { return scalar >= Scalar::f16; }
constexpr bool is_integer(Scalar scalar) { return !is_float(scalar); }
constexpr bool is_signed(Scalar scalar) {
  return scalar == Scalar::i8 || scalar == Scalar::i16 || scalar == Scalar::i32 ||
         scalar == Scalar::i64;
}
constexpr unsigned byte_size(Scalar scalar) {
  constexpr std::uint8_t sizes[] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8};
  return sizes[static_cast<unsigned>(scalar)];
}
constexpr unsigned bit_width(Scalar scalar) { return 8 * byte_size(scalar); }

/// The canonical form of a scalar's value in 64 bits, used wherever one is held: signed integers
/// are sign-extended; unsigned ones, and floats' IEEE 754 bits, are zero-extended.
constexpr std::uint64_t canonical(Scalar scalar, std::uint64_t bits) {
  const unsigned spare = 64 - bit_width(scalar);
  return is_signed(scalar)
             ? static_cast<std::uint64_t>(static_cast<std::int64_t>(bits << spare) >> spare)
             : bits << spare >> spare;
}

/// "uint", "float".
std::string_view name_of(Scalar scalar);
Scalar integer_scalar(unsigned bytes, bool is_signed);

enum class AddressSpace : std::uint8_t { private_, global, constant, local, generic };

/// "global"; "private" and "generic" too.
std::string_view name_of(AddressSpace space);

enum class TypeKind : std::uint8_t { void_, scalar, vector, pointer, array, record, opaque };

/// The name of a type that the language supplies. The first six are scalars; the rest are opaque.
enum class BuiltinName : std::uint8_t {
  none,
  size_t_,
  ptrdiff_t_,
  intptr_t_,
  uintptr_t_,
  cl_mem_fence_flags_,
  atomic_flag_,
  event_t_,
  sampler_t_,
  image,
  other_opaque,  ///< Pipes, queues, multi-sample images: the program also holds an Unsupported
                 ///< node.
};

enum class ImageKind : std::uint8_t {
  image1d,
  image1d_buffer,
  image1d_array,
  image2d,
  image2d_array,
  image3d,
  image2d_depth,
  image2d_array_depth,
};

enum class ImageAccess : std::uint8_t { read_only, write_only, read_write };

/// "image2d_t"; "read_only".
std::string_view name_of(ImageKind kind);
std::string_view name_of(ImageAccess access);

/// Without an array's layers.
constexpr unsigned dimensions_of(ImageKind kind) {
  return kind <= ImageKind::image1d_array ? 1 : kind == ImageKind::image3d ? 3 : 2;
}
constexpr bool is_layered(ImageKind kind) {
  return kind == ImageKind::image1d_array || kind == ImageKind::image2d_array ||
         kind == ImageKind::image2d_array_depth;
}
constexpr bool is_depth(ImageKind kind) { return kind >= ImageKind::image2d_depth; }

/// A type, always fully resolved; `alias` and `builtin_name` only say how it was spelled.
/// An array's qualifiers and address space are those of its element.
struct Type {
  TypeKind kind = TypeKind::void_;
  Scalar scalar = Scalar::i32;  ///< Of a scalar, or of a vector's lanes.
  std::uint8_t lanes = 1;
  AddressSpace space = AddressSpace::private_;  ///< Where an object of this type lives.
  bool is_const = false;
  bool is_volatile = false;
  bool is_restrict = false;
  bool is_atomic = false;  ///< Of a scalar: atomic_int and its kin. Only builtins access one.
  BuiltinName builtin_name = BuiltinName::none;
  ImageKind image_kind{};  ///< Of an image, as is the next.
  ImageAccess image_access{};
  /// The Typedef or Enum that spelled it. The printer ignores one that is gone or no longer fits.
  NodeId alias = NodeId::none;
  NodeId record = NodeId::none;         ///< The Record of a struct or union.
  std::uint32_t alignment = 0;          ///< From `aligned` on a typedef; 0 for the natural one.
  std::uint64_t length = 0;             ///< Of an array.
  std::shared_ptr<const Type> element;  ///< Of an array; a pointer's target.

  bool is_void() const { return kind == TypeKind::void_; }
  bool is_scalar() const { return kind == TypeKind::scalar; }
  bool is_vector() const { return kind == TypeKind::vector; }
  bool is_pointer() const { return kind == TypeKind::pointer; }
  bool is_array() const { return kind == TypeKind::array; }
  bool is_record() const { return kind == TypeKind::record; }
  bool is_opaque() const { return kind == TypeKind::opaque; }
  bool is_image() const { return builtin_name == BuiltinName::image; }
  bool is_sampler() const { return builtin_name == BuiltinName::sampler_t_; }
  bool is_aggregate() const { return is_array() || is_record(); }
  /// A scalar or a vector; the next two likewise.
  bool is_numeric() const { return is_scalar() || is_vector(); }
  bool is_integral() const { return is_numeric() && is_integer(scalar); }
  bool is_floating() const { return is_numeric() && is_float(scalar); }
};

/// A scalar type, or with more than one lane a vector type.
Type numeric_type(Scalar scalar, unsigned lanes = 1);
Type pointer_to(Type target);
Type array_of(Type element, std::uint64_t length);
Type record_type(NodeId record);
Type image_type(ImageKind kind, ImageAccess access);

/// The type placed in an address space; for an array, its elements too.
Type in_space(Type type, AddressSpace space);

/// The type of a value loaded from it: no top-level qualifier or address space.
Type unqualified(Type type);

/// An array's innermost element; any other type is returned as it is.
const Type& innermost_element(const Type& type);

/// Equal but for spelling and for top-level qualifiers and address space.
bool same_type(const Type& a, const Type& b);

/// After the integer promotions, which leave vectors alone.
Type promoted(const Type& type);

}  // namespace cldelta::lang

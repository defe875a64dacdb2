#include "lang/builtins/overloads.h"

#include <algorithm>
#include <cassert>
#include <string>

namespace cldelta::lang {
namespace {

std::vector<std::string_view> split_pattern(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    if (end > 0) parts.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

bool is_in_scalar_class(Scalar scalar, std::string_view name) {
  if (name == name_of(scalar)) return true;
  return name == "number" || (name == "integer" && is_integer(scalar)) ||
         (name == "signed" && is_signed(scalar)) || (name == "real" && is_float(scalar));
}

std::vector<Scalar> scalars_in_pattern(std::string_view list) {
  std::vector<Scalar> scalars;
  for (const std::string_view name : split_pattern(list, ','))
    for (auto i = static_cast<int>(Scalar::i8); i <= static_cast<int>(Scalar::f64); ++i)
      if (is_in_scalar_class(static_cast<Scalar>(i), name))
        scalars.push_back(static_cast<Scalar>(i));
  return scalars;
}

std::vector<unsigned> widths_in_pattern(std::string_view list) {
  if (list == "any") return {1, 2, 3, 4, 8, 16};
  if (list == "vector") return {2, 3, 4, 8, 16};
  std::vector<unsigned> widths;
  for (const std::string_view number : split_pattern(list, ','))
    widths.push_back(static_cast<unsigned>(std::stoul(std::string(number))));
  return widths;
}

Type image_in_pattern(std::string_view word) {
  unsigned kind = 0;
  while (name_of(static_cast<ImageKind>(kind)) != word.substr(word.find('.') + 1)) ++kind;
  return image_type(static_cast<ImageKind>(kind), word.starts_with("rw")  ? ImageAccess::read_write
                                                  : word.starts_with('w') ? ImageAccess::write_only
                                                                          : ImageAccess::read_only);
}

/// One choice for everything that varies in a line.
struct OverloadChoice {
  Type generic;
  unsigned mask_lanes = 1;
  std::size_t space_index = 0;
};

Type type_in_pattern(std::string_view word, const OverloadChoice& choice, const Builtin& builtin,
                     const Target& target) {
  if (const std::size_t star = word.find('*'); star != std::string_view::npos) {
    const std::string_view letters = word.substr(0, star);
    const std::string_view spaces = letters.substr(0, letters.find_first_of("kv"));
    Type pointee = type_in_pattern(word.substr(star + 1), choice, builtin, target);
    const char space = spaces[std::min(choice.space_index, spaces.size() - 1)];
    pointee.space = static_cast<AddressSpace>(std::string_view("pgcln").find(space));
    pointee.is_const = letters.find('k') != std::string_view::npos;
    pointee.is_volatile = letters.find('v') != std::string_view::npos;
    return pointer_to(pointee);
  }
  const Scalar scalar = choice.generic.scalar;
  const unsigned lanes = choice.generic.lanes;
  const Scalar as_signed = integer_scalar(byte_size(scalar), true);
  const Scalar as_unsigned = integer_scalar(byte_size(scalar), false);
  if (word == "T") return choice.generic;
  if (word == "E") return numeric_type(scalar);
  if (word == "I") return numeric_type(as_signed, lanes);
  if (word == "U") return numeric_type(as_unsigned, lanes);
  if (word == "wide")
    return numeric_type(integer_scalar(2 * byte_size(scalar), is_signed(scalar)), lanes);
  if (word == "intT") return numeric_type(Scalar::i32, lanes);
  if (word == "truth") return numeric_type(lanes == 1 ? Scalar::i32 : as_signed, lanes);
  if (word == "N") return numeric_type(scalar, choice.mask_lanes);
  if (word == "UN") return numeric_type(as_unsigned, choice.mask_lanes);
  if (word == "named") return numeric_type(builtin.scalar, builtin.lanes);
  if (word == "EW") return numeric_type(scalar, builtin.lanes);
  if (word == "floatW") return numeric_type(Scalar::f32, builtin.lanes);
  if (word == "void") return {};
  if (word == "bool") return numeric_type(Scalar::boolean);
  if (word == "event") return {.kind = TypeKind::opaque, .builtin_name = BuiltinName::event_t_};
  if (word == "flags")
    return {.kind = TypeKind::scalar,
            .scalar = Scalar::u32,
            .builtin_name = BuiltinName::cl_mem_fence_flags_};
  if (word == "size")
    return {.kind = TypeKind::scalar,
            .scalar = integer_scalar(target.address_bits / 8, false),
            .builtin_name = BuiltinName::size_t_};
  if (word == "sampler") return {.kind = TypeKind::opaque, .builtin_name = BuiltinName::sampler_t_};
  if (word == "atomic") return {.kind = TypeKind::scalar, .scalar = scalar, .is_atomic = true};
  if (word == "flag")
    return {.kind = TypeKind::scalar, .is_atomic = true, .builtin_name = BuiltinName::atomic_flag_};
  if (word.find('.') != std::string_view::npos) return image_in_pattern(word);
  const std::size_t digits = std::min(word.find_first_of("123468"), word.size());
  return numeric_type(scalars_in_pattern(word.substr(0, digits)).at(0),
                      digits == word.size() ? 1 : widths_in_pattern(word.substr(digits)).at(0));
}

bool target_has_type(const Target& target, const Type& type) {
  // Every device has half in memory.
  if (type.is_pointer())
    return (type.element->is_scalar() && type.element->scalar == Scalar::f16) ||
           target_has_type(target, *type.element);
  if (type.is_image()) return target.images;
  if (!type.is_numeric() || type.builtin_name != BuiltinName::none) return true;
  if (type.scalar == Scalar::f16) return target.has("cl_khr_fp16");
  if (type.scalar == Scalar::f64) return target.has("cl_khr_fp64");
  return byte_size(type.scalar) < 8 || !target.embedded_profile || target.has("cles_khr_int64") ||
         target.has("__opencl_c_int64");
}

std::size_t count_space_choices(std::span<const std::string_view> types) {
  std::size_t count = 1;
  for (const std::string_view word : types)
    if (word.find('*') != std::string_view::npos)
      count = std::max(count, word.find_first_of("kv*"));
  return count;
}

}  // namespace

void expand_overloads(std::string_view line, const Builtin& builtin, const Target& target,
                      std::vector<Signature>& signatures) {
  const std::vector<std::string_view> words = split_pattern(line, ' ');
  auto word = words.begin() + 2;
  for (; word->starts_with('+'); ++word) {
    const std::vector<std::string_view> choices = split_pattern(word->substr(1), '|');
    if (std::none_of(choices.begin(), choices.end(),
                     [&](std::string_view name) { return target.has(name); }))
      return;
  }
  const std::span<const std::string_view> types(word + 1, words.end());
  assert(!types.empty());
  const std::size_t space_choices = count_space_choices(types);
  const auto add = [&](const OverloadChoice& choice) {
    Signature signature{.result = type_in_pattern(types[0], choice, builtin, target)};
    bool is_available = target_has_type(target, signature.result);
    for (const std::string_view type : types.subspan(1)) {
      signature.parameters.push_back(type_in_pattern(type, choice, builtin, target));
      is_available = is_available && target_has_type(target, signature.parameters.back());
    }
    if (is_available) signatures.push_back(std::move(signature));
  };
  std::vector<Scalar> scalars = scalars_in_pattern(words[0]);
  // Without the extension, only a line that names half has it, and then only in memory.
  if (!target.has("cl_khr_fp16") && words[0].find("half") == std::string_view::npos)
    std::erase(scalars, Scalar::f16);
  for (const Scalar scalar : scalars)
    for (const unsigned lanes : widths_in_pattern(words[1]))
      for (const unsigned mask_lanes : widths_in_pattern(types[0] == "N" ? "2,4,8,16" : "1"))
        for (std::size_t space = 0; space < space_choices; ++space)
          add({numeric_type(scalar, lanes), mask_lanes, space});
}

std::vector<std::string_view> extensions_named_in(std::string_view line) {
  std::vector<std::string_view> names;
  for (const std::string_view word : split_pattern(line, ' '))
    if (word.starts_with('+'))
      for (const std::string_view name : split_pattern(word.substr(1), '|')) names.push_back(name);
  return names;
}

}  // namespace cldelta::lang

#include <fmt/core.h>

#include "lang/printing.h"

namespace cldelta::lang {

std::string Printing::qualifiers(const Type& type, const Type& implied, bool is_pointee) const {
  std::string text;
  // Where generic pointers exist, a target without an address space is generic; elsewhere private.
  const bool says_space = type.space == AddressSpace::private_
                              ? is_pointee && has_generic_pointers_
                              : type.space != AddressSpace::generic && type.space != implied.space;
  if (says_space) text = fmt::format("{} ", name_of(type.space));
  if (type.is_const && !implied.is_const) text += "const ";
  if (type.is_volatile && !implied.is_volatile) text += "volatile ";
  if (type.is_restrict && !implied.is_restrict) text += "restrict ";
  return text;
}

const Node* Printing::fitting_alias(const Type& type) const {
  if (type.alias == NodeId::none || !declared_.contains(type.alias)) return nullptr;
  const Node& alias = *find(type.alias);
  const Type& named = alias.type;
  const bool fits = same_type(named, type) && named.is_const <= type.is_const &&
                    named.is_volatile <= type.is_volatile &&
                    named.is_restrict <= type.is_restrict &&
                    (named.space == AddressSpace::private_ || named.space == type.space);
  return fits ? &alias : nullptr;
}

std::string Printing::record_name(NodeId record) {
  if (const auto alias = typedef_of_untagged_.find(record); alias != typedef_of_untagged_.end())
    return name(alias->second);
  const Node* declaration = find(record);
  const std::string text =
      (declaration && declaration->as<Record>().is_union ? "union " : "struct ") + name(record);
  // A tag that is first named inside a function would be a new type there.
  if (declared_.insert(record).second && in_function_) needed_first_ += text + ";\n";
  return text;
}

std::string Printing::type_name(const Type& type) {
  if (type.is_void()) return "void";
  if (type.is_record()) return record_name(type.record);
  if (type.is_vector()) return fmt::format("{}{}", name_of(type.scalar), type.lanes);
  const auto is_address = [&](bool is_signed) {
    return !type.is_atomic && type.scalar == integer_scalar(program_.address_bits / 8, is_signed);
  };
  switch (type.builtin_name) {
    case BuiltinName::none: break;
    case BuiltinName::size_t_:
    case BuiltinName::uintptr_t_:
      if (!is_address(false)) break;
      return type.builtin_name == BuiltinName::size_t_ ? "size_t" : "uintptr_t";
    case BuiltinName::ptrdiff_t_:
    case BuiltinName::intptr_t_:
      if (!is_address(true)) break;
      return type.builtin_name == BuiltinName::ptrdiff_t_ ? "ptrdiff_t" : "intptr_t";
    case BuiltinName::cl_mem_fence_flags_:
      if (type.scalar != Scalar::u32) break;
      return "cl_mem_fence_flags";
    case BuiltinName::atomic_flag_:
      if (!type.is_atomic || type.scalar != Scalar::i32) break;
      return "atomic_flag";
    case BuiltinName::event_t_: return "event_t";
    case BuiltinName::sampler_t_: return "sampler_t";
    case BuiltinName::image:
      return fmt::format("{} {}", name_of(type.image_access), name_of(type.image_kind));
    case BuiltinName::other_opaque: return "/* opaque */";
  }
  return fmt::format("{}{}", type.is_atomic ? "atomic_" : "", name_of(type.scalar));
}

std::string Printing::declarator(const Type& type, std::string inner, bool is_pointee) {
  const Node* alias = fitting_alias(type);
  if (!alias && type.is_array()) {
    if (inner.starts_with('*')) inner = '(' + inner + ')';
    inner += fmt::format("[{}]", type.length);
    return declarator(*type.element, std::move(inner), is_pointee);
  }
  std::string text = qualifiers(type, alias ? alias->type : Type{}, is_pointee);
  if (!alias && type.is_pointer()) {
    if (inner.empty() && !text.empty()) text.pop_back();
    return declarator(*type.element, '*' + text + inner, true);
  }
  text += !alias              ? type_name(type)
          : alias->is<Enum>() ? "enum " + name(alias->id)
                              : name(alias->id);
  return inner.empty() || inner.starts_with('[') ? text + inner : text + ' ' + inner;
}

}  // namespace cldelta::lang

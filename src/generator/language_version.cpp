#include "generator/language_version.h"

#include <fmt/core.h>

#include <string_view>

#include "generator/vocabulary.h"
#include "lang/build_options.h"

namespace cldelta::generator {
namespace {

/// Whether `test(const Type&)` holds for a type that the node names.
template <class Test>
bool mentions_type(const Node& node, const Test& test) {
  const auto* query = node.get_if<lang::TypeQuery>();
  for (const Type* type : {&node.type, query ? &query->operand : nullptr})
    for (; type; type = type->element.get())
      if (test(*type)) return true;
  return false;
}

/// A pointer to a half needs no extension, and nor does the half behind it until it is read.
bool has_half_value(const Node& node) {
  const bool is_value = !lang::is_lvalue(node) && !node.is<lang::Typedef>();
  const bool is_behind_pointer = lang::innermost_element(node.type).is_pointer();
  return mentions_type(node, [&](const Type& type) {
    return type.is_numeric() && type.scalar == Scalar::f16 &&
           (type.is_vector() || (is_value && !is_behind_pointer));
  });
}

/// What came with OpenCL C 1.1, beyond whole builtins.
std::string_view added_in_1_1(const Node& node) {
  if (mentions_type(node, [](const Type& type) { return type.is_vector() && type.lanes == 3; }))
    return "a vector of three";
  if (node.is<lang::TypeQuery>() &&
      node.as<lang::TypeQuery>().what == lang::TypeQuery::What::vec_step)
    return "vec_step";
  if (!node.type.is_integral()) return "";
  if (lang::is_call_of(node, Operation::clamp)) return "clamp on integers";
  const bool is_extreme =
      lang::is_call_of(node, Operation::min) || lang::is_call_of(node, Operation::max);
  return is_extreme && node.type.is_vector() && node.child(1).type.is_scalar()
             ? "min or max of an integer vector and a scalar"
             : "";
}

std::string_view added_in_1_2(const Node& node) {
  const lang::Storage storage = node.is<lang::Function>()   ? node.as<lang::Function>().storage
                                : node.is<lang::Variable>() ? node.as<lang::Variable>().storage
                                                            : lang::Storage::automatic;
  return storage == lang::Storage::automatic ? "" : "static or extern";
}

}  // namespace

unsigned language_version_of(const cases::Case& test, const lang::Target& target) {
  const unsigned own =
      test.options.empty() ? 0 : lang::parse_build_options(test.options).language_version;
  return own != 0 ? own : target.language_version;
}

std::vector<std::string> missing_pragmas(const lang::Program& program, unsigned version) {
  std::vector<std::string> missing;
  const auto need = [&](const std::string& extension, const auto& needs_it) {
    const std::string opening = fmt::format("OPENCL EXTENSION {} :", extension);
    bool is_enabled = false;
    for (const NodePtr& declaration : program.declarations) {
      if (const auto* pragma = declaration->get_if<lang::Pragma>();
          pragma && pragma->text.starts_with(opening))
        is_enabled = pragma->text.ends_with("enable");
      if (!is_enabled && lang::contains(*declaration, needs_it))
        return missing.push_back(extension);
    }
  };
  need("cl_khr_fp16", has_half_value);
  if (version < 120)
    need("cl_khr_fp64", [](const Node& node) {
      return mentions_type(
          node, [](const Type& type) { return type.is_numeric() && type.scalar == Scalar::f64; });
    });
  // Only some stores need it, and it harms no other code.
  if (version < 110)
    need("cl_khr_byte_addressable_store", [](const Node& node) {
      return mentions_type(node, [](const Type& type) {
        return type.is_numeric() && lang::byte_size(type.scalar) < 4;
      });
    });
  return missing;
}

bool leaves_private_unsaid(const lang::Program& program) {
  const auto points_into = [](const Node& node, AddressSpace space) {
    return mentions_type(
        node, [&](const Type& type) { return type.is_pointer() && type.element->space == space; });
  };
  bool has_private = false;
  bool has_generic = false;
  lang::walk(program, [&](const Node& node) {
    has_private |= spells_its_type(node) && points_into(node, AddressSpace::private_);
    has_generic |= points_into(node, AddressSpace::generic);
  });
  return has_private && !has_generic;
}

std::string later_construct(const lang::Program& program, unsigned version) {
  std::string found;
  if (version >= 120) return found;
  lang::walk(program, [&](const Node& node) {
    if (const lang::Builtin* builtin = builtin_of(node);
        builtin && found.empty() && builtin->since_version > version)
      found = builtin->name;
    if (found.empty()) found = added_in_1_2(node);
    if (found.empty() && version < 110) found = added_in_1_1(node);
  });
  return found.empty() ? found
                       : fmt::format("OpenCL C 1.{} does not have {}", version / 10 % 10, found);
}

}  // namespace cldelta::generator

#include "reducer/editing/qualifiers.h"

#include "lang/builtin_calls.h"
#include "reducer/editing/types.h"

namespace cldelta::reducer {
namespace {

bool has_qualifier(const Type& type, const Qualifier& qualifier) {
  return type.*qualifier.flag || (type.element && has_qualifier(*type.element, qualifier));
}

Type stripped(Type type, const Qualifier& qualifier) {
  type.*qualifier.flag = false;
  if (type.element) type.element = std::make_shared<const Type>(stripped(*type.element, qualifier));
  return type;
}

}  // namespace

std::vector<Edit> without_qualifier(const Syntax& syntax, const Qualifier& qualifier) {
  std::vector<Edit> edits;
  for (const Node* node : syntax.nodes())
    if (const Type* type = spelled_type(*node); type && has_qualifier(*type, qualifier))
      edits.push_back(lang::replace(*node, respelled(*node, stripped(*type, qualifier))));
  return edits;
}

NodePtr without_attribute(const Node& node, std::string_view name) {
  lang::Form form = node.form;
  std::visit(
      [&](auto& alternative) {
        if constexpr (requires { alternative.attributes; })
          std::erase_if(alternative.attributes,
                        [&](const lang::Attribute& attribute) { return attribute.name == name; });
      },
      form);
  return lang::with_form(node, std::move(form));
}

bool is_required(const lang::Program& program, const lang::Pragma& pragma) {
  const auto mentions = [&](std::string_view word) {
    return pragma.text.find(word) != std::string::npos;
  };
  if (!mentions("EXTENSION") || !mentions("enable")) return false;
  bool is_used = false;
  lang::walk(program, [&](const Node& node) {
    const lang::Builtin* builtin = lang::builtin_of(node);
    if (builtin && builtin->is_extension_spelling && mentions("_atomics")) {
      const Type& target = *node.child(0).type.element;
      is_used |= lang::byte_size(target.scalar) == 8 ? mentions("int64")
                                                     : mentions(lang::name_of(target.space));
    }
    if (builtin && builtin->uses_sub_groups) is_used |= mentions("subgroup");
    if (builtin && builtin->family == lang::Family::atomic_object)
      is_used |= mentions("int64") && lang::byte_size(node.child(0).type.element->scalar) == 8;
    if (node.type.is_image())
      is_used |= (mentions("depth_images") && lang::is_depth(node.type.image_kind)) ||
                 (mentions("3d_image_writes") && node.type.image_kind == lang::ImageKind::image3d &&
                  node.type.image_access != lang::ImageAccess::read_only);
    if (node.type.is_floating())
      is_used |= (node.type.scalar == lang::Scalar::f64 && mentions("fp64")) ||
                 (node.type.scalar == lang::Scalar::f16 && mentions("fp16"));
  });
  return is_used;
}

}  // namespace cldelta::reducer

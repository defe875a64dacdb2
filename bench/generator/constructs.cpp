#include "constructs.h"

#include <fmt/core.h>

#include "generator/feature_names.h"
#include "lang/queries.h"

namespace cldelta::bench {
namespace {

using lang::Kind;
using lang::Node;
using lang::Type;

std::string kind_of(const Type& type) {
  if (type.is_void()) return "void";
  if (type.is_pointer()) return "pointer";
  if (type.is_array()) return type.element->is_array() ? "array of arrays" : "array";
  if (type.is_record()) return "record";
  if (type.is_opaque()) return type.is_image() ? "image" : type.is_sampler() ? "sampler" : "event";
  if (type.is_atomic) return "atomic";
  if (type.scalar == lang::Scalar::boolean) return "bool";
  return fmt::format("{} {}",
                     type.is_floating()             ? "float"
                     : lang::is_signed(type.scalar) ? "signed"
                                                    : "unsigned",
                     type.is_vector() ? "vector" : "scalar");
}

/// The same, and for a pointer or an array what it leads to.
std::string shape_of(const Type& type) {
  if (!type.element) return kind_of(type);
  const Type& element = *type.element;
  return fmt::format("{} of {} {}", type.is_pointer() ? "pointer" : "array", name_of(element.space),
                     !element.is_numeric() ? kind_of(element)
                     : element.is_vector() ? "vector"
                                           : "scalar");
}

/// What the node does, whatever its types.
std::string form_of(const Node& node) {
  // By Kind.
  constexpr const char* names[] = {// clang-format off
      "literal", "string", "variable", "enumerator", "", "", "cast", "", "", "", "?:", "index",
      "member", "swizzle", "vector literal", "initializer list", "gap", "compound literal", "call",
      "vendor's builtin", "sizeof", "statement expression", "unsupported", "block", "empty", "if",
      "for", "while", "do", "switch", "case", "label", "goto", "break", "continue", "return",
      "declaration", "parameter", "function", "record", "field", "typedef", "enum", "enumerator",
      "pragma"};
  // clang-format on
  if (const auto* unary = node.get_if<lang::Unary>())
    return fmt::format("{} {}", unary->op >= lang::UnaryOp::post_increment ? "postfix" : "prefix",
                       spelling(unary->op));
  if (const auto* binary = node.get_if<lang::Binary>())
    return std::string(generator::feature_of(binary->op));
  if (const auto* assign = node.get_if<lang::Assign>())
    return fmt::format("{}=", assign->op ? spelling(*assign->op) : "");
  if (const lang::Builtin* builtin = builtin_of(node))
    return fmt::format("{} builtin", generator::feature_of(builtin->family));
  return names[static_cast<unsigned>(node.kind())];
}

class Collector {
 public:
  explicit Collector(const lang::Program& program) : index_(program) {
    for (const Node* node : index_.nodes()) visit(*node);
  }

  Constructs found;

 private:
  void add(std::string construct, bool is_there = true) {
    if (is_there) found.single.insert(std::move(construct));
  }

  std::string role_of(const Node& declaration) const {
    const Node* holder = index_.parent(declaration);
    if (declaration.is<lang::Parameter>())
      return holder->as<lang::Function>().is_kernel ? "kernel's parameter" : "parameter";
    if (!declaration.is<lang::Variable>()) return form_of(declaration);
    return fmt::format("{} variable", name_of(declaration.type.space));
  }

  void add_declaration(const Node& node) {
    const std::string role = role_of(node);
    const Type& type = node.type;
    add(role + ": " + shape_of(type));
    add(role + ": const", type.is_const);
    add(role + ": volatile", type.is_volatile);
    add(role + ": restrict", type.is_restrict);
    add(role + ": pointer to const", type.is_pointer() && type.element->is_const);
    add(role + ": pointer to volatile", type.is_pointer() && type.element->is_volatile);
    add(role + ": size_t", type.builtin_name == lang::BuiltinName::size_t_);
    add(role + ": no initializer", node.is<lang::Variable>() && node.children.empty());
    if (const auto* parameter = node.get_if<lang::Parameter>())
      add(role + ": written as an array", parameter->array_length.has_value());
    if (const auto* function = node.get_if<lang::Function>())
      add(fmt::format("function: {}{}",
                      function->storage == lang::Storage::static_ ? "static" : "extern",
                      function->is_inline ? " inline" : ""));
  }

  void add_change(const Node& node) {
    add(kind_of(node.type) + " " + form_of(node));
    if (node.child(0).is<lang::VariableRef>())
      add(fmt::format("changed: {}, {}", role_of(index_.at(lang::referent_of(node.child(0)))),
                      kind_of(node.type)));
  }

  void add_builtin(const Node& call, const lang::Builtin& builtin) {
    const std::string name(generator::feature_of(builtin));
    add(name + "()");
    for (std::size_t at = 0; at < call.children.size() && builtin.family != lang::Family::print;
         ++at)
      if (call.child(at).type.is_numeric())
        add(fmt::format("{}(): argument {} is {}", name, at + 1,
                        lang::is_constant(call.child(at)) ? "constant" : "computed"));
  }

  void add_cast(const Node& node) {
    const Type& from = node.child(0).type;
    if (lang::is_constant(node) && !node.type.is_pointer()) return;
    add(fmt::format("{} {} to {}", node.as<lang::Cast>().implicit ? "converted:" : "cast:",
                    shape_of(from), shape_of(node.type)));
  }

  void add_single(const Node& node) {
    for (const lang::Attribute& attribute : attributes_of(node))
      add(form_of(node) + ": attribute " + attribute.name);
    if (const lang::Builtin* builtin = builtin_of(node)) return add_builtin(node, *builtin);
    switch (node.kind()) {
      case Kind::variable:
      case Kind::parameter:
      case Kind::field:
      case Kind::function: return add_declaration(node);
      case Kind::assign: return add_change(node);
      case Kind::cast: return add_cast(node);
      case Kind::load:
      case Kind::decay: return;
      case Kind::unary:
        if (is_increment(node.as<lang::Unary>().op)) return add_change(node);
        [[fallthrough]];
      case Kind::binary:
      case Kind::conditional:
      case Kind::if_:
      case Kind::while_: return add(kind_of(node.child(0).type) + " " + form_of(node));
      case Kind::index:
        return add(fmt::format("index: {} by {}", shape_of(strip_implicit(node.child(0)).type),
                               kind_of(node.child(1).type)));
      default: return add(form_of(node));
    }
  }

  void visit(const Node& node) {
    add_single(node);
    if (&strip_implicit(node) != &node || node.is<lang::Block>()) return;
    for (const lang::NodePtr& child : node.children) {
      if (!child->is<lang::Block>())
        found.pairs.insert(form_of(node) + " <- " + form_of(strip_implicit(*child)));
      else
        for (const lang::NodePtr& statement : child->children)
          found.pairs.insert(form_of(node) + " { " + form_of(*statement) + " }");
    }
  }

  lang::NodeIndex index_;
};

}  // namespace

Constructs constructs_of(const lang::Program& program) { return Collector(program).found; }

}  // namespace cldelta::bench

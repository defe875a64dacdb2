#include "lang/unmodelled.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/queries.h"

namespace cldelta::lang {
namespace {

constexpr std::string_view modelled_attributes[] = {
    // In types, layouts and launches.
    "aligned", "packed", "ext_vector_type", "overloadable", "reqd_work_group_size",
    "intel_reqd_sub_group_size",
    // Hints, which promise nothing.
    "work_group_size_hint", "vec_type_hint", "opencl_unroll_hint", "noinline", "always_inline",
    "optnone", "convergent", "nosvm", "used",
    // For diagnostics.
    "unused", "deprecated", "nodebug", "warn_unused_result"};

constexpr std::string_view modelled_pragmas[] = {
    "OPENCL EXTENSION", "OPENCL FP_CONTRACT", "STDC FP_CONTRACT", "unroll",     "nounroll", "once",
    "message",          "GCC diagnostic",     "clang diagnostic", "push_macro", "pop_macro"};

/// The types that OpenCL C keeps for later: `quad`, `bool4`, `float2x2`.
bool is_reserved_type_name(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find_first_of("123468"));
  const std::string_view shape = name.substr(stem.size());
  if (shape.find_first_not_of("123468x") != shape.npos) return false;
  return stem == "quad" || name == "complex" || name == "imaginary" ||
         (stem == "bool" && !shape.empty()) ||
         ((stem == "float" || stem == "double") && shape.find('x') != shape.npos);
}

/// C99 7.1.3. A name without linkage cannot meet one of the driver's, unless it is a macro there.
bool is_reserved(const Node& declaration, bool is_at_file_scope) {
  if (is_named(declaration) && is_reserved_type_name(name_of(declaration))) return true;
  if (!declaration.is<Function>() && !declaration.is<Variable>() && !declaration.is<Parameter>())
    return false;
  return name_of(declaration).starts_with(is_at_file_scope ? "_" : "__");
}

bool holds_restrict(const Type& type) {
  return type.is_restrict || (type.element && holds_restrict(*type.element));
}

/// The reference follows a restrict pointer from the initialization of a parameter or a variable.
bool hides_restrict(const Node& declaration, bool function_has_labels) {
  const Type& type = declaration.type;
  if (declaration.is<Field>()) return holds_restrict(type);
  if (!declaration.is<Variable>() && !declaration.is<Parameter>()) return false;
  return (type.element && holds_restrict(*type.element)) ||
         (declaration.is<Variable>() && type.is_restrict &&
          (declaration.children.empty() || function_has_labels));
}

/// Whether the node gives a restrict pointer a value that does not come from that pointer.
bool redirects_restrict(const Node& node) {
  const auto* assign = node.get_if<Assign>();
  if (!assign || assign->op || !node.child(0).type.is_restrict) return false;
  const NodeId pointer = referent_of(node.child(0));
  return !contains(node.child(1), [&](const Node& part) {
    return part.is<VariableRef>() && referent_of(part) == pointer;
  });
}

/// A sampler is a kernel's argument or a declared constant. Clang also makes one of any integer.
bool passes_modes_as_sampler(const Node& node) {
  return (node.is<Call>() || node.is<BuiltinCall>()) &&
         std::any_of(node.children.begin(), node.children.end(),
                     [](const NodePtr& argument) { return makes_sampler_of_modes(*argument); });
}

const Literal* chosen_constant_in(const Node& value) {
  if (is_chosen_constant(value)) return &value.as<Literal>();
  const auto* binary = value.get_if<Binary>();
  if (!value.is<Cast>() && (!binary || is_comparison(binary->op) || is_logical(binary->op)))
    return nullptr;
  for (const NodePtr& operand : value.children)
    if (const Literal* found = chosen_constant_in(*operand)) return found;
  return nullptr;
}

}  // namespace

bool is_chosen_constant(const Node& node) {
  const auto* literal = node.get_if<Literal>();
  return literal &&
         (literal->spelling.starts_with("CLK_") || literal->spelling.starts_with("memory_"));
}

bool makes_sampler_of_modes(const Node& node) {
  return node.type.is_sampler() && !strip_implicit(node).type.is_sampler();
}

bool is_modelled_pragma(std::string_view text) {
  return text.empty() ||
         std::any_of(std::begin(modelled_pragmas), std::end(modelled_pragmas),
                     [&](std::string_view known) { return text.starts_with(known); });
}

std::vector<Unmodelled> find_unmodelled(const Program& program) {
  std::vector<Unmodelled> found;
  for (const NodePtr& declaration : program.declarations) {
    const bool has_labels = contains(
        *declaration, [](const Node& node) { return node.is<Label>() || node.is<CaseLabel>(); });
    walk(*declaration, [&](const Node& node) {
      const auto note = [&](std::string what) {
        found.push_back({node.id, node.line, std::move(what)});
      };
      for (const Attribute& attribute : attributes_of(node))
        if (std::find(std::begin(modelled_attributes), std::end(modelled_attributes),
                      attribute.name) == std::end(modelled_attributes))
          note(fmt::format("the reference does not model the attribute {}", attribute.name));
      if (is_reserved(node, &node == declaration.get()))
        note(fmt::format("the name {} is reserved for the implementation", name_of(node)));
      if (hides_restrict(node, has_labels))
        note(fmt::format("the reference cannot follow what restrict promises of `{}`",
                         name_of(node)));
      if (redirects_restrict(node))
        note("the reference cannot follow a restrict pointer that is given another's value");
      if (passes_modes_as_sampler(node))
        note("a sampler's modes stand in the call, and OpenCL C defines only declared samplers");
      if (node.is<Assign>() && node.child(0).type.space == AddressSpace::global)
        if (const Literal* constant = chosen_constant_in(node.child(1)))
          note(fmt::format("the value of {} is the implementation's choice", constant->spelling));
    });
  }
  return found;
}

}  // namespace cldelta::lang

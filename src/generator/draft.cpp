#include "generator/draft.h"

#include <fmt/core.h>

#include <algorithm>

#include "case/arguments.h"
#include "lang/build_options.h"

namespace cldelta::generator {

Draft::Draft(const cases::Case& test, Knowledge known, const Pool& seeds, const Dialect& language,
             const Palette& subset, Random& source)
    : original(test),
      index(test.program),
      kernel(*lang::find_function(test.program, test.launch().kernel)),
      pool(seeds),
      dialect(language),
      palette(subset),
      random(source),
      build(test.program),
      knowledge(std::move(known)),
      launch(cases::standalone_launch(test)),
      options(test.options),
      function_(&kernel),
      parameters_(kernel.children.begin(), kernel.children.end() - 1) {
  for (const Node* node : index.nodes())
    if (lang::is_named(*node)) names_.insert(lang::name_of(*node));
  const lang::BuildOptions given = lang::parse_build_options(options);
  for (const std::string& macro : given.defines)
    names_.insert(macro.substr(0, macro.find_first_of("=(")));
  relaxes_math_ = given.unsafe_math || given.finite_math_only;
  // Steps are told apart by the ids of their nodes, so those of removed nodes are not used again.
  build.skip_to(knowledge.unused_ids);
}

bool Draft::keeps_floats() const {
  if (!keeps_floats_) keeps_floats_ = has_unbounded_results(original);
  return *keeps_floats_;
}

Bound Draft::drawable(Bound bound) const {
  if (relaxes_math_) bound.grade = std::min(bound.grade, Grade::finite);
  return bound;
}

void Draft::add_option(std::string_view option) {
  if (!options.empty()) options += ' ';
  options += option;
}

Term Draft::number(std::uint64_t value) {
  return term(build.literal(numeric_type(value >> 31 ? Scalar::u64 : Scalar::i32), value));
}

std::string Draft::name(std::string_view stem) {
  for (unsigned suffix = 0;; ++suffix) {
    std::string candidate = std::string(stem) + std::to_string(suffix);
    if (names_.insert(candidate).second) return candidate;
  }
}

void Draft::replace(const Node& target, NodePtr replacement) {
  if (lang::is_expression(target) && !lang::is_lvalue(target))
    replacement = build.value(replacement);
  edit(lang::replace(target, std::move(replacement)));
}

void Draft::insert(const Site& site, Nodes statements) {
  // A jump may pass the site, and must not land where a variable lacks its value.
  const auto declares = [](const NodePtr& statement) { return statement->is<lang::Variable>(); };
  const auto is_target = [](const NodePtr& statement) {
    return statement->is<lang::Label>() || statement->is<lang::CaseLabel>();
  };
  if (std::any_of(statements.begin(), statements.end(), declares) &&
      std::any_of(site.block->children.begin(), site.block->children.end(), is_target))
    statements = {build.block(std::move(statements))};
  insertions_.emplace_back(site, std::move(statements));
}

NodePtr Draft::declare(NodePtr declaration) {
  return declarations_.emplace_back(std::move(declaration));
}

Nodes Draft::visible_declarations() const {
  Nodes visible;
  for (const NodePtr& declaration : original.program.declarations) {
    if (declaration.get() == function_) break;
    visible.push_back(declaration);
  }
  visible.insert(visible.end(), declarations_.begin(), declarations_.end());
  return visible;
}

NodePtr Draft::declare_in_kernel(NodePtr variable) {
  return prologue_.emplace_back(std::move(variable));
}

Nodes Draft::kernel_variables() const {
  Nodes variables = prologue_;
  for (const NodePtr& statement : lang::body_of(kernel).children)
    if (statement->is<lang::Variable>()) variables.push_back(statement);
  return variables;
}

NodePtr Draft::add_parameter(std::string_view stem, const Type& type, launch::Argument argument) {
  launch.arguments.push_back(std::move(argument));
  return parameters_.emplace_back(build.parameter(name(stem), type));
}

void Draft::adopt_parameter(const Node& parameter, launch::Argument argument) {
  lang::Parameter form = parameter.as<lang::Parameter>();
  form.name = name(form.name);
  launch.arguments.push_back(std::move(argument));
  parameters_.push_back(lang::with_form(parameter, std::move(form)));
}

void Draft::enable(std::string_view extension) {
  const std::string text = fmt::format("OPENCL EXTENSION {} : enable", extension);
  const auto enables = [&](const NodePtr& node) {
    return node->is<lang::Pragma>() && node->as<lang::Pragma>().text == text;
  };
  const Nodes& declarations = original.program.declarations;
  // One that stands after other declarations may come too late.
  const auto code = std::ranges::find_if_not(declarations, &Node::is<lang::Pragma>);
  if (std::none_of(declarations.begin(), code, enables) &&
      std::none_of(pragmas_.begin(), pragmas_.end(), enables))
    pragmas_.push_back(build.make(lang::Pragma{text}));
}

lang::Layout Draft::layout() const {
  lang::Program all = original.program;
  all.declarations.insert(all.declarations.end(), declarations_.begin(), declarations_.end());
  return lang::Layout(all);
}

NodePtr Draft::with_insertions(const NodePtr& node) const {
  if (lang::is_expression(*node)) return node;
  Nodes children;
  if (node.get() == &kernel) {
    children = parameters_;
    children.push_back(with_insertions(node->children.back()));
    return lang::with_children(*node, std::move(children));
  }
  for (std::size_t position = 0; position <= node->children.size(); ++position) {
    for (const auto& [site, statements] : insertions_)
      if (site.block == node.get() && site.position == position)
        children.insert(children.end(), statements.begin(), statements.end());
    if (position < node->children.size())
      children.push_back(with_insertions(node->children[position]));
  }
  if (node == kernel.children.back()) {
    const auto start = std::find_if(children.begin(), children.end(), [](const NodePtr& child) {
      return !child->is<lang::Pragma>();
    });
    children.insert(start, prologue_.begin(), prologue_.end());
  }
  return children == node->children ? node : lang::with_children(*node, std::move(children));
}

cases::Case Draft::finish() {
  lang::Program program{pragmas_, original.program.address_bits};
  for (const NodePtr& declaration : original.program.declarations) {
    if (declaration.get() == function_)
      program.declarations.insert(program.declarations.end(), declarations_.begin(),
                                  declarations_.end());
    program.declarations.push_back(with_insertions(declaration));
  }
  cases::Case result{.name = original.name, .options = options};
  result.program = lang::apply(program, edits_);
  knowledge.unused_ids = std::max(build.fresh_id(), lang::next_free_id(result.program));

  launch::Launch fitted = launch;
  const auto kept = lang::parameters_of(*lang::find_function(result.program, launch.kernel));
  for (std::size_t position = parameters_.size(); position-- > 0;)
    if (std::none_of(kept.begin(), kept.end(),
                     [&](const NodePtr& other) { return other->id == parameters_[position]->id; }))
      fitted.arguments.erase(fitted.arguments.begin() + static_cast<std::ptrdiff_t>(position));
  cases::set_launch(result, std::move(fitted));
  return result;
}

}  // namespace cldelta::generator

#include "simulated/rewriter/planter.h"

#include <fmt/core.h>

#include <algorithm>

#include "lang/printer.h"

namespace cldelta::simulated {

using lang::Node;
using lang::NodePtr;
using lang::Nodes;

namespace {

const lang::Type address_type = lang::numeric_type(lang::Scalar::u64);

}  // namespace

Planter::Planter(const lang::Program& program, const Source& source)
    : index(program),
      layout(program),
      options(lang::parse_build_options(source.options)),
      build(program),
      program_(program),
      plan_{source.text} {}

Plan Planter::plant(const std::vector<Fault>& faults) {
  for (const NodePtr& declaration : program_.declarations)
    if (declaration->is<lang::Function>()) visit(body_of(*declaration), faults);
  if (plan_.logs_atomics) pass_log_everywhere();
  if (edits_.empty()) return plan_;
  plan_.source.clear();
  for (const auto& [name, definition] : support_) plan_.source += definition + "\n";
  plan_.source += print(lang::apply(program_, edits_));
  return plan_;
}

void Planter::visit(const Node& node, const std::vector<Fault>& faults) {
  // Its initializer must stay a constant expression.
  if (node.is<lang::Variable>() &&
      innermost_element(node.type).space != lang::AddressSpace::private_)
    return;
  for (const Fault& fault : faults) fault.plant(*this, node);
  for (const NodePtr& child : node.children) visit(*child, faults);
}

NodePtr Planter::support_call(const std::string& name, const std::string& definition,
                              const lang::Type& result, Nodes arguments) {
  support_[name] = definition;
  return build.builtin_call(name, result, std::move(arguments));
}

NodePtr Planter::formula(const lang::Type& result, Nodes operands, std::string_view formula) {
  std::string parameters;
  for (char name = 'a'; const NodePtr& operand : operands)
    parameters +=
        fmt::format("{}{} {}", parameters.empty() ? "" : ", ", numeric_name(operand->type), name++);
  const std::string type = numeric_name(result);
  const std::string rest =
      fmt::format("({}) {{ typedef {} T; return {}; }}", parameters, type, formula);
  const std::string name = fmt::format("simulated_{:x}", std::hash<std::string>()(rest));
  return support_call(name, fmt::format("{} {}{}", type, name, rest), result, std::move(operands));
}

void Planter::miscompute(const Node& node, std::string_view formula) {
  std::string text(formula);
  if (const auto* call = node.get_if<lang::BuiltinCall>())
    for (std::size_t at = 0; (at = text.find("F(", at)) != text.npos;)
      text.replace(at, 1, call->name);
  edit(replace(node, this->formula(node.type, node.children, text)));
}

void Planter::in_build(Mishap mishap, std::string message) {
  plan_.effects.push_back({"", mishap, std::move(message)});
}

bool Planter::reaches(const Node& caller, const Node& callee, unsigned depth) const {
  if (caller.id == callee.id) return true;
  return depth < program_.declarations.size() && contains(caller, [&](const Node& node) {
           return node.is<lang::Call>() &&
                  reaches(index.at(node.as<lang::Call>().function), callee, depth + 1);
         });
}

void Planter::at_launch(const Node& node, Mishap mishap, std::string message) {
  for (const NodePtr& declaration : program_.declarations)
    if (const auto* function = declaration->get_if<lang::Function>();
        function && function->is_kernel && reaches(*declaration, function_of(node)))
      plan_.effects.push_back({function->name, mishap, message});
}

NodePtr Planter::log_of(const Node& function) {
  NodePtr& log = logs_[function.id];
  if (!log)
    log = build.parameter("simulated_log",
                          pointer_to(in_space(address_type, lang::AddressSpace::global)));
  return build.reference(*log);
}

void Planter::log_atomic(const Node& call) {
  static const std::string definition = fmt::format(R"(
ulong simulated_note(global ulong *log, ulong address) {{
  size_t item = 0;
  for (int d = 2; d >= 0; d--)
    item = item * (d < get_work_dim() ? get_global_size(d) : 1) + get_global_id(d) - get_global_offset(d);
  if (item < {1} && address > log[{0} + item]) log[{0} + item] = address;
  return address;
}})",
                                                    logged_arguments, logged_work_items);
  plan_.logs_atomics = true;
  Nodes arguments = call.children;
  const NodePtr noted =
      support_call("simulated_note", definition, address_type,
                   {log_of(function_of(call)), build.cast(arguments[0], address_type)});
  arguments[0] = build.cast(noted, arguments[0]->type);
  edit(replace(call, with_children(call, std::move(arguments))));
}

void Planter::pass_log_everywhere() {
  for (const Node* node : index.nodes()) {
    Nodes children = node->children;
    if (node->is<lang::Call>()) {
      children.push_back(build.value(log_of(function_of(*node))));
      edit(replace(*node, with_children(*node, children)));
    }
    if (!node->is<lang::Function>()) continue;
    log_of(*node);
    Nodes statements;
    for (int place = 0; const NodePtr& parameter : parameters_of(*node)) {
      const lang::Type& type = parameter->type;
      if (node->as<lang::Function>().is_kernel && place < int{logged_arguments} &&
          type.is_pointer() && type.element->space == lang::AddressSpace::global)
        statements.push_back(build.assign(build.index(log_of(*node), build.int_literal(place)),
                                          build.cast(build.reference(*parameter), address_type)));
      ++place;
    }
    if (children.back()->is<lang::Block>()) {
      // The body stays the outermost block, where local variables must be declared.
      const Node& body = body_of(*node);
      const auto first =
          std::find_if_not(body.children.begin(), body.children.end(),
                           [](const NodePtr& child) { return child->is<lang::Pragma>(); });
      statements.insert(statements.begin(), body.children.begin(), first);
      statements.insert(statements.end(), first, body.children.end());
      children.back() = with_children(body, std::move(statements));
    }
    children.insert(children.end() - 1, logs_[node->id]);
    edit(replace(*node, with_children(*node, std::move(children))));
  }
}

unsigned Planter::loop_depth(const Node& node) const {
  unsigned depth = 0;
  for (const Node* around = index.parent(node); around; around = index.parent(*around))
    depth += is_loop(*around);
  return depth;
}

bool calls(const Node& node, std::initializer_list<std::string_view> names) {
  const auto* call = node.get_if<lang::BuiltinCall>();
  return call && std::find(names.begin(), names.end(), call->name) != names.end();
}

bool is_binary(const Node& node, lang::BinaryOp op) {
  return node.is<lang::Binary>() && node.as<lang::Binary>().op == op;
}

std::optional<std::uint64_t> literal_value(const Node& node) {
  const Node& bare = strip_implicit(node);
  if (!bare.is<lang::Literal>() || !bare.type.is_integral()) return std::nullopt;
  return bare.as<lang::Literal>().bits;
}

std::string error_at(const Node& node, std::string_view text) {
  return fmt::format("input.cl:{}:1: error: {}", node.line, text);
}

}  // namespace cldelta::simulated

#include "generator/knowledge.h"

#include <algorithm>

#include "case/arguments.h"
#include "case/data.h"
#include "lang/build_options.h"
#include "lang/queries.h"

namespace cldelta::generator {
namespace {

/// The variables that ever held a value which a device may compute otherwise.
std::unordered_set<NodeId> uncertain_variables(const lang::Program& program,
                                               const reference::Trace& trace) {
  std::unordered_set<NodeId> uncertain;
  lang::walk(program, [&](const Node& node) {
    if (node.children.empty()) return;
    const bool declares = node.is<lang::Variable>();
    if (!declares && !node.is<lang::Load>() && !node.is<lang::Assign>()) return;
    const reference::Observation* seen = trace.find(declares ? node.child(0).id : node.id);
    if (seen && seen->uncertain)
      uncertain.insert(declares ? node.id : lang::referent_of(node.child(0)));
  });
  return uncertain;
}

/// Adds the variables that a node reads to decide an address or a loop, or to compute one of those.
void note_steering(const Node& node, std::unordered_set<NodeId>& steering) {
  const auto note_variables = [&](const Node& code) {
    lang::walk(code, [&](const Node& part) {
      if (part.is<lang::VariableRef>()) steering.insert(lang::referent_of(part));
    });
  };
  if (node.is<lang::Index>() || node.is<lang::For>() || node.is<lang::DoWhile>())
    note_variables(node.child(1));
  if (node.is<lang::While>()) note_variables(node.child(0));
  const NodeId stored = node.is<lang::Assign>() ? lang::referent_of(node.child(0)) : node.id;
  if (steering.contains(stored) || (node.is<lang::Binary>() && node.type.is_pointer()))
    note_variables(node);
}

/// A bound of all the numbers in an argument.
Bound bound_of_data(const cases::Shape& shape, const launch::Bytes& bytes) {
  Bound bound{1, true};
  for (std::uint64_t cell = 0; cell < shape.cells_in(bytes.size()); ++cell) {
    const lang::Slot slot = shape.slot(cell);
    bound = either(bound, bound_of(slot.scalar, cases::read_scalar(bytes, slot)));
  }
  return bound;
}

/// The range of an argument's floats, for which its program was written; open if they are all
/// equal.
lang::Domain domain_of_data(const cases::Shape& shape, const launch::Bytes& bytes) {
  lang::Domain range{lang::Domain{}.high, lang::Domain{}.low};
  for (std::uint64_t cell = 0; cell < shape.cells_in(bytes.size()); ++cell) {
    const lang::Slot slot = shape.slot(cell);
    const double value = cases::float_value(slot.scalar, cases::read_scalar(bytes, slot));
    range = {std::min(range.low, value), std::max(range.high, value)};
  }
  return range.low < range.high ? range : lang::Domain{};
}

void study_arguments(const cases::Case& test, const reference::Run& run, Knowledge& knowledge) {
  const Node& kernel = *lang::find_function(test.program, test.launch().kernel);
  for (std::uint32_t position = 0; position < test.launch().arguments.size(); ++position) {
    const Node& parameter = kernel.child(position);
    const auto* buffer = cases::buffer_at(test, position);
    const reference::Usage usage = reference::usage_at(test, run, position);
    if (!buffer || !buffer->initialized || !usage.read) continue;
    const Type& element = *parameter.type.element;
    if (!element.is_numeric() || element.scalar == Scalar::f16) continue;
    if (usage.written || element.is_volatile || element.is_atomic) continue;
    const cases::Shape shape = cases::shape_of(test, position);
    knowledge.facts[parameter.id] = {.bound = bound_of_data(shape, buffer->bytes),
                                     .is_input = true,
                                     .length = buffer->bytes.size() / shape.element_size};
    if (element.is_floating() && has_unbounded_results(test))
      knowledge.facts[parameter.id].domain = domain_of_data(shape, buffer->bytes);
  }
}

}  // namespace

std::size_t size_of(const lang::Program& program) {
  std::size_t size = 0;
  lang::walk(program, [&](const Node& node) { size += &lang::strip_implicit(node) == &node; });
  return size;
}

bool has_unbounded_results(const cases::Case& test) {
  bool found = lang::parse_build_options(test.options).unsafe_math;
  lang::walk(test.program, [&](const Node& node) {
    const lang::Builtin* builtin = builtin_of(node);
    found |= builtin && builtin->accuracy.kind == lang::Accuracy::Kind::unbounded;
  });
  return found;
}

void note_dead_code(const lang::Program& program, const reference::Trace& trace,
                    Knowledge& knowledge) {
  const auto never_ran = [&](const Node& code) {
    return !lang::contains(code, [&](const Node& part) { return trace.ran(part.id); });
  };
  lang::walk(program, [&](const Node& node) {
    if (node.is<lang::Function>() && !node.as<lang::Function>().is_kernel && never_ran(node))
      knowledge.dead.insert(node.id);
    if (!node.is<lang::Block>()) return;
    if (!node.children.empty() && never_ran(node)) knowledge.dead.insert(node.id);
    for (const NodePtr& statement : node.children)
      if (!statement->children.empty() && never_ran(*statement))
        knowledge.dead.insert(statement->id);
  });
}

Knowledge study(const cases::Case& test, const reference::Run& run) {
  Knowledge knowledge{.forks = run.forks > 0};
  note_dead_code(test.program, run.trace, knowledge);
  const std::unordered_set<NodeId> uncertain = uncertain_variables(test.program, run.trace);
  lang::walk(test.program, [&](const Node& node) {
    const bool has_value =
        node.is<lang::Parameter>() || (node.is<lang::Variable>() && !node.children.empty());
    if (!has_value || !node.type.is_numeric() || node.type.scalar == Scalar::f16) return;
    if (node.type.is_atomic || uncertain.contains(node.id)) return;
    knowledge.facts[node.id].bound =
        node.type.is_floating() ? exact_bound : usual_bound(node.type.scalar);
  });
  study_arguments(test, run, knowledge);
  for (std::size_t known = SIZE_MAX; known != knowledge.steering.size();) {
    known = knowledge.steering.size();
    lang::walk(test.program, [&](const Node& node) { note_steering(node, knowledge.steering); });
  }
  return knowledge;
}

}  // namespace cldelta::generator

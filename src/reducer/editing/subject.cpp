#include "reducer/editing/subject.h"

#include "case/source.h"
#include "reducer/editing/size.h"

namespace cldelta::reducer {
namespace {

reference::Run traced_run(const cases::Case& test, reference::Settings settings) {
  if (test.rejection) return {.status = reference::Status::invalid};
  settings.trace = true;
  reference::Run run = reference::run(test, settings);
  // What was seen before the reference gave up would pass for all that ever happens.
  if (run.status == reference::Status::unsupported || run.status == reference::Status::limit) {
    run.trace = {};
    run.usage = {};
  }
  return run;
}

}  // namespace

cases::Case with_own_source(cases::Case test) {
  test.source = std::make_shared<const std::string>(cases::source_of(test));
  test.drop_expect();
  return test;
}

Subject::Subject(const cases::Case& test, reference::Settings settings,
                 std::optional<reference::Difference> wrong)
    : test(test),
      target(settings.target),
      syntax(test.program),
      tokens(tokenize(*test.source)),
      kernel(cases::kernel_of(test)),
      wrong(wrong),
      run(traced_run(test, settings)),
      builder(test.program) {
  settings.traced_work_item = culprit_item();
  if (settings.traced_work_item && launch::work_items(test.launch()) > 1)
    culprit_trace_ = traced_run(test, settings).trace;
}

std::uint64_t Subject::count(const Node& node) const {
  const reference::Observation* seen = run.trace.find(node.id);
  return seen ? seen->count : 0;
}

const Node* Subject::culprit() const {
  return syntax.find(wrong ? wrong->writer : run.fault ? run.fault->node : NodeId::none);
}

std::optional<reference::GlobalId> Subject::culprit_item() const {
  if (run.fault) return run.fault->work_item;
  return wrong ? wrong->work_item : std::nullopt;
}

const reference::Observation* Subject::sample(const Node& expression) const {
  const reference::Observation* seen = culprit_trace_.find(expression.id);
  if (!seen) seen = run.trace.find(expression.id);
  return seen && !seen->first.empty() ? seen : nullptr;
}

Sites Subject::values() const {
  Sites found;
  for (const Node* node : syntax.nodes()) {
    if (!lang::is_expression(*node) || !node->type.is_numeric() || lang::is_lvalue(*node)) continue;
    if (is_implicit(*node) && !node->is<lang::Load>()) continue;
    if (node->is<lang::InitList>() || node->is<lang::ZeroInit>()) continue;
    if (!lang::is_constant(*node) && !syntax.is_discarded(*node)) found.push_back(node);
  }
  return found;
}

NodePtr Subject::literal_for(const Node& expression, const reference::Bits& bits) const {
  Type type = lang::numeric_type(expression.type.scalar, expression.type.lanes);
  // Only overloads and vectors tell a char from the int that it would be promoted to.
  const Node* user = syntax.user_of(expression);
  if (!user->is<lang::BuiltinCall>() && !user->type.is_vector()) type = lang::promoted(type);
  return bits.size() == 1 ? builder.literal(type, bits[0]) : builder.literal(type, bits);
}

std::vector<std::uint64_t> Subject::plainer_values(lang::Scalar scalar, std::uint64_t bits) const {
  std::vector<std::uint64_t> values = reducer::plainer_values(scalar, bits);
  // A crash may need an index far outside a buffer. Halved until it is barely far enough, that
  // would crash only as the driver's memory happens to lie, and stall the reduction. So it only
  // becomes small, or round.
  constexpr std::uint64_t least_far_index = 1 << 16;
  if (!wrong && !run.fault && lang::is_integer(scalar))
    std::erase_if(values, [&](std::uint64_t value) {
      const std::uint64_t distance = magnitude_of(scalar, value);
      return distance > least_far_index && distance <= magnitude_of(scalar, bits) / 2;
    });
  return values;
}

std::span<const NodePtr> Subject::kernel_parameters() const {
  if (!kernel || test.launch().arguments.size() + 1 != kernel->children.size()) return {};
  return lang::parameters_of(*kernel);
}

}  // namespace cldelta::reducer

#include "reducer/editing/repair.h"

#include "case/arguments.h"
#include "reducer/editing/syntax.h"

namespace cldelta::reducer {
namespace {

constexpr std::size_t buffer_growth = 4;
/// A token is not worth a buffer larger than this.
constexpr std::size_t largest_grown_buffer = 1024;

std::optional<Move> longer_buffer(const cases::Case& test, std::uint32_t argument) {
  const auto* buffer = cases::buffer_at(test, argument);
  if (!buffer || buffer->bytes.size() * buffer_growth > largest_grown_buffer) return std::nullopt;
  return Move{.adjust = [argument](cases::Case& edited) {
    launch::Bytes& bytes = cases::buffer_at(edited, argument)->bytes;
    bytes.resize(bytes.size() * buffer_growth);
  }};
}

std::optional<Move> zero_initializer(const lang::Program& program, NodeId read) {
  const lang::NodeIndex index(program);
  const Node* access = index.find(read);
  if (!access || access->children.empty()) return std::nullopt;
  const Node* variable = index.find(root_of(access->child(0)));
  if (!variable || !variable->is<lang::Variable>() || !variable->children.empty() ||
      variable->type.space != lang::AddressSpace::private_)
    return std::nullopt;
  lang::Builder builder(program);
  const NodePtr zero =
      variable->type.is_aggregate() ? builder.zero(variable->type) : builder.int_literal(0);
  return Move{.edits = {lang::replace(*variable, lang::with_children(*variable, {zero}))}};
}

}  // namespace

std::optional<Move> repair_for(const oracle::Examined& examined) {
  const std::optional<reference::Fault>& fault = examined.run.fault;
  if (fault && fault->kind == reference::FaultKind::out_of_bounds && fault->argument)
    return longer_buffer(examined.test, *fault->argument);
  if (fault && fault->kind == reference::FaultKind::uninitialized)
    return zero_initializer(examined.test.program, fault->node);
  return std::nullopt;
}

}  // namespace cldelta::reducer

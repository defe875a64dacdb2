#include <algorithm>

#include "case/arguments.h"
#include "case/data.h"
#include "reducer/editing/rewrite.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

constexpr std::size_t most_partners = 2;

bool is_writable_buffer(const Node& parameter) {
  return parameter.type.is_pointer() && !parameter.type.element->is_const &&
         parameter.type.element->space == lang::AddressSpace::global;
}

bool could_share(const Type& a, const Type& b) {
  if (a.is_pointer() && b.is_pointer())
    return a.element->space == b.element->space && could_share(*a.element, *b.element);
  if (a.is_atomic != b.is_atomic) return false;
  if (a.is_scalar() && b.is_scalar()) return lang::is_float(a.scalar) == lang::is_float(b.scalar);
  return lang::same_type(a, b);
}

/// Every use of the variable becomes `place`, to which its initializer is assigned.
Move merged_into(const Subject& subject, const Node& variable, const NodePtr& place, bool assigns) {
  Move move;
  if (assigns)
    move.edits.push_back(lang::replace(
        variable,
        subject.builder.make(lang::Assign{}, place->type, {place, variable.children[0]})));
  else if (variable.is<lang::Variable>())
    move.edits.push_back(erase(subject.syntax, subject.builder, variable));
  for (const Node* use : subject.syntax.uses(variable.id))
    move.edits.push_back(lang::replace(*use, place));
  return move;
}

/// The value with which a variable or a kernel's parameter is first read.
const reference::Observation* first_value(const Subject& subject, const Node& variable) {
  if (!variable.children.empty()) return subject.sample(variable.child(0));
  return subject.sample(*subject.syntax.parent(*subject.syntax.uses(variable.id).front()));
}

/// The first element of a buffer serves as the variable, and starts with its value.
void merge_into_buffers(const Subject& subject, const Node& variable, Moves& moves) {
  const reference::Observation* seen = first_value(subject, variable);
  const auto parameters = subject.kernel_parameters();
  for (std::uint32_t at = 0; at < parameters.size(); ++at) {
    const Node& buffer = *parameters[at];
    if (!is_writable_buffer(buffer) || !could_share(*buffer.type.element, variable.type) ||
        !cases::buffer_at(subject.test, at))
      continue;
    Move move = merged_into(subject, variable, first_element(subject, buffer), false);
    move.part = "argument " + lang::name_of(buffer);
    const lang::Scalar scalar = buffer.type.element->scalar;
    if (seen && (lang::is_integer(scalar) || scalar == variable.type.scalar))
      move.adjust = [at, scalar, lanes = seen->first](cases::Case& test) {
        auto& data = *cases::buffer_at(test, at);
        data.initialized = true;
        data.bytes.resize(std::max(data.bytes.size(), lanes.size() * lang::byte_size(scalar)));
        for (std::size_t lane = 0; lane < lanes.size(); ++lane)
          cases::write_scalar(data.bytes, {lane * lang::byte_size(scalar), scalar},
                              lang::canonical(scalar, lanes[lane]));
      };
    moves.push_back(std::move(move));
  }
}

/// Of two buffers, the one that stays gets the data of the one that was read.
void merge_buffers(const Subject& subject, const Node& gone, const Node& kept, Moves& moves) {
  const auto from = static_cast<std::uint32_t>(subject.syntax.position_of(gone));
  const auto to = static_cast<std::uint32_t>(subject.syntax.position_of(kept));

  const auto* source = cases::buffer_at(subject.test, from);
  const auto* target = cases::buffer_at(subject.test, to);
  if (!source || !target || !is_writable_buffer(kept) ||
      !could_share(*gone.type.element, *kept.type.element))
    return;
  Move move = merged_into(subject, gone, subject.builder.reference(kept), false);
  move.part = "argument " + lang::name_of(kept);
  move.adjust = [from, to](cases::Case& test) {
    launch::Buffer data = *cases::buffer_at(test, from);
    data.bytes = cases::to_bytes(cases::shape_of(test, to),
                                 cases::to_cells(cases::shape_of(test, from), data.bytes));
    launch::Buffer& merged = *cases::buffer_at(test, to);
    data.bytes.resize(std::max(data.bytes.size(), merged.bytes.size()));
    merged = std::move(data);
  };
  moves.push_back(std::move(move));
}

}  // namespace

/// Lets one variable, parameter or buffer do the work of two.
Moves merge_variables(const Subject& subject) {
  const Syntax& syntax = subject.syntax;
  Moves moves;
  for (const Node* variable : syntax.nodes()) {
    if (!is_object(*variable) || !syntax.parent(*variable) || syntax.uses(variable->id).empty())
      continue;
    const bool is_launched =
        subject.is_in_kernel(*variable) && !subject.kernel_parameters().empty();
    if (is_launched && variable->type.is_numeric()) merge_into_buffers(subject, *variable, moves);
    if (is_launched && variable->is<lang::Parameter>() && variable->type.is_pointer()) {
      for (const NodePtr& other : subject.kernel_parameters())
        if (other.get() != variable) merge_buffers(subject, *variable, *other, moves);
      continue;
    }
    Sites partners = lang::variables_in_scope(subject.test.program, syntax, *variable);
    std::erase_if(partners, [&](const Node* other) {
      return other == variable || !could_share(other->type, variable->type);
    });
    std::reverse(partners.begin(), partners.end());
    partners.resize(std::min(partners.size(), most_partners));
    for (const Node* partner : partners) {
      const NodePtr place = subject.builder.reference(*partner);
      moves.push_back(merged_into(subject, *variable, place, false));
      if (!variable->children.empty() && !variable->child(0).is<lang::InitList>() &&
          !partner->type.is_const)
        moves.push_back(merged_into(subject, *variable, place, true));
    }
  }
  return moves;
}

}  // namespace cldelta::reducer

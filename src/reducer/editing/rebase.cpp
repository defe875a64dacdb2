#include "reducer/editing/rebase.h"

#include <algorithm>

#include "lang/builtin_calls.h"

namespace cldelta::reducer {

BufferOffsets::BufferOffsets(const lang::Program& program, const Syntax& syntax,
                             const Node& parameter)
    : syntax_(syntax), layout_(program) {
  follow_variable(parameter);
}

/// It points to the buffer's start up to its first change.
void BufferOffsets::follow_variable(const Node& variable) {
  if (!followed_.insert(variable.id).second) return;
  const Node* change = nullptr;
  for (const Node* use : syntax_.uses(variable.id)) {
    if (change && !syntax_.is_within(*use, *change)) return;
    const Node& user = *syntax_.parent(*use);
    if (user.is<lang::Load>()) follow_value(user);
    if (!is_store(user)) continue;
    change = &user;
    if (operator_of(user) == lang::BinaryOp::add)
      offsets_.push_back({&user.child(1), layout_.size_of(*variable.type.element)});
  }
}

void BufferOffsets::follow_value(const Node& pointer) {
  const Node& user = *syntax_.parent(pointer);
  const std::size_t position = syntax_.position_of(pointer);
  const std::uint64_t element = layout_.size_of(*pointer.type.element);
  const lang::Builtin* builtin = lang::builtin_of(user);
  if (user.is<lang::Index>() || operator_of(user) == lang::BinaryOp::add) {
    offsets_.push_back({&user.child(1 - position), element});
  } else if (builtin && builtin->family == lang::Family::vector_memory) {
    offsets_.push_back({&user.child(position - 1), element * lang::stride_of(*builtin)});
  } else if (user.is<lang::Call>()) {
    follow_variable(syntax_.at(lang::referent_of(user)).child(position));
  } else if (user.is<lang::Variable>() && user.type.is_pointer()) {
    follow_variable(user);
  } else if (user.is<lang::Cast>() && user.type.is_pointer()) {
    follow_value(user);
  }
}

std::uint64_t BufferOffsets::lowest_in(const reference::Trace& trace) const {
  std::uint64_t lowest = UINT64_MAX;
  for (const Offset& offset : offsets_)
    if (const reference::Observation* seen = trace.find(offset.integer->id))
      lowest = std::min(lowest, seen->lowest > INT64_MAX ? 0 : seen->lowest * offset.stride);
  return lowest;
}

bool BufferOffsets::lower_by(std::uint64_t bytes, lang::Builder& builder,
                             std::vector<Edit>& edits) const {
  if (offsets_.empty() || std::ranges::any_of(offsets_, [&](const Offset& offset) {
        return offset.stride == 0 || bytes % offset.stride || bytes / offset.stride > INT32_MAX;
      }))
    return false;
  for (const Offset& offset : offsets_) {
    const NodePtr amount = builder.int_literal(static_cast<std::int32_t>(bytes / offset.stride));
    edits.push_back(lang::replace(
        *offset.integer, builder.binary(lang::BinaryOp::subtract, share(*offset.integer), amount)));
  }
  return true;
}

}  // namespace cldelta::reducer

#include <algorithm>

#include "reducer/editing/resize.h"
#include "reducer/editing/rewrite.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// In a larger kernel each of these moves is too unlikely to be worth listing.
constexpr std::size_t most_tokens = 400;

/// The expression with an argument for each variable of the kernel that it reads, which has the
/// value that it read. Null if it does more with such a variable.
NodePtr with_inputs_for_variables(const Subject& subject, const Node& expression,
                                  std::vector<Input>& inputs) {
  std::unordered_map<NodeId, NodePtr> by_variable, by_read;
  const auto cannot_be_input = [&](const Node& node) {
    const Node* variable = subject.syntax.find(lang::referent_of(node));
    if (!node.is<lang::VariableRef>() || !variable->is<lang::Variable>() ||
        !subject.is_in_kernel(*variable))
      return false;
    const Node& read = *subject.syntax.parent(node);
    if (!read.is<lang::Load>() || !read.type.is_numeric()) return true;
    NodePtr& use = by_variable[variable->id];
    if (!use) {
      const reference::Observation* seen = subject.sample(read);
      std::tie(inputs.emplace_back(), use) =
          new_input(subject, read.type, seen ? seen->first : reference::Bits(read.type.lanes));
    }
    by_read[read.id] = subject.builder.clone(*use);
    return false;
  };
  return lang::contains(expression, cannot_be_input) ? nullptr : substitute(expression, by_read);
}

/// A buffer of the kernel that can take the value; else a new one.
NodePtr place_for(const Subject& subject, const Type& value, std::vector<Input>& inputs) {
  const lang::Scalar scalar =
      value.scalar == lang::Scalar::boolean ? lang::Scalar::i32 : value.scalar;
  const Type element =
      lang::in_space(lang::numeric_type(scalar, value.lanes), lang::AddressSpace::global);
  for (const NodePtr& parameter : subject.kernel_parameters())
    if (const auto& own = parameter->type.element;
        parameter->type.is_pointer() && own->space == element.space && own->is_numeric() &&
        !own->is_const && !own->is_atomic && own->scalar == scalar && own->lanes == value.lanes)
      return first_element(subject, *parameter);
  return first_element(subject, *inputs.emplace_back(new_buffer(subject, element)).parameter);
}

/// A move that leaves the work-item that went wrong, which may then store to a buffer's start.
Move for_one_work_item(const Subject& subject) {
  const cases::Step& launch = subject.test.launch();
  if (launch::work_items(launch) == 1) return {};
  const std::vector<std::uint64_t> ones(launch.global.size(), 1);
  std::vector<std::uint64_t> place = launch.offset;
  if (const auto item = subject.culprit_item())
    place.assign(item->begin(), item->begin() + static_cast<std::ptrdiff_t>(ones.size()));
  return resized(subject, ones, launch.local.empty() ? launch.local : ones, place).value_or(Move());
}

}  // namespace

/// Makes one expression all that the kernel computes. That gets out of a shape which the failure
/// does not need, and from which no single step leads: `if (f(x)) goto end; *out = 1;`.
Moves isolate_expression(const Subject& subject) {
  Moves moves;
  if (!subject.kernel || subject.test.launch().global.empty() ||
      subject.tokens.size() > most_tokens ||
      lang::find_attribute(*subject.kernel, "reqd_work_group_size"))
    return moves;
  const Node& body = lang::body_of(*subject.kernel);
  const Move alone = for_one_work_item(subject);
  for (const Node* expression : subject.values()) {
    const Node& text = lang::strip_implicit(*expression);
    if (!subject.is_in_kernel(*expression) || text.children.empty() || is_store(text)) continue;
    Move move = alone;
    const NodePtr value = with_inputs_for_variables(subject, *expression, move.inputs);
    if (!value) continue;
    const NodePtr place = place_for(subject, expression->type, move.inputs);
    for (const NodePtr& statement : body.children)
      move.edits.push_back(
          subject.syntax.is_within(*expression, *statement)
              // With the statement's id, the store is traced back to that line of the user's
              // source.
              ? lang::replace(
                    *statement,
                    lang::make_node(statement->is<lang::Variable>() ? subject.builder.fresh_id()
                                                                    : statement->id,
                                    lang::Assign{}, place->type, {place, value}))
              : lang::remove(*statement));
    moves.push_back(std::move(move));
  }
  return moves;
}

}  // namespace cldelta::reducer

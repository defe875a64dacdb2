#include "lang/builder.h"

#include <algorithm>
#include <cassert>
#include <set>
#include <utility>

namespace cldelta::lang {
namespace {

/// The type of a member or lane of `whole`, which passes on its qualifiers and address space.
Type as_part_of(Type part, const Type& whole) {
  part.space = whole.space;
  part.is_const |= whole.is_const;
  part.is_volatile |= whole.is_volatile;
  if (part.is_array())
    part.element = std::make_shared<const Type>(as_part_of(*part.element, whole));
  return part;
}

/// Such a swizzle is a value, even of an l-value.
bool repeats_a_lane(const Node& node) {
  const auto* swizzle = node.get_if<Swizzle>();
  return swizzle &&
         std::set(swizzle->lanes.begin(), swizzle->lanes.end()).size() < swizzle->lanes.size();
}

/// An implicit conversion is not printed, so one that its new place does not imply must be a cast.
NodePtr spelled_out(NodePtr expression) {
  const auto* cast = expression->get_if<Cast>();
  return cast && cast->implicit ? with_form(*expression, Cast{}) : expression;
}

}  // namespace

Type common_type(const Type& left, const Type& right) {
  if (left.is_vector()) return unqualified(left);
  if (right.is_vector()) return unqualified(right);
  // Scalar lists the types by rank, and the wider of two integers holds all of the narrower.
  return numeric_type(std::max({left.scalar, right.scalar, Scalar::i32}));
}

Type truth_type(const Type& operand) {
  if (!operand.is_vector()) return numeric_type(Scalar::i32);
  return numeric_type(integer_scalar(byte_size(operand.scalar), true), operand.lanes);
}

std::string numeric_name(const Type& type) {
  return std::string(name_of(type.scalar)) + (type.is_vector() ? std::to_string(type.lanes) : "");
}

Builder::Builder(const Program& program)
    : next_id_(static_cast<std::uint32_t>(next_free_id(program))),
      size_type_(lang::size_type(program)) {}

NodeId Builder::fresh_id() { return NodeId{next_id_++}; }

void Builder::skip_to(NodeId first) {
  next_id_ = std::max(next_id_, static_cast<std::uint32_t>(first));
}

NodePtr Builder::make(Form form, Type type, Nodes children) {
  return make_node(fresh_id(), std::move(form), std::move(type), std::move(children));
}

NodePtr Builder::value(NodePtr expression) {
  const Type& type = expression->type;
  if (type.is_array()) return make(Decay{}, pointer_to(*type.element), {expression});
  return is_lvalue(*expression) ? make(Load{}, unqualified(type), {expression}) : expression;
}

NodePtr Builder::convert(NodePtr expression, const Type& type) {
  expression = value(std::move(expression));
  if (same_type(expression->type, type)) return expression;
  return make(Cast{.implicit = true}, unqualified(type), {spelled_out(expression)});
}

NodePtr Builder::cast(NodePtr expression, const Type& type) {
  return make(Cast{}, unqualified(type), {spelled_out(value(std::move(expression)))});
}

NodePtr Builder::coerce(NodePtr expression, const Type& type) {
  expression = value(std::move(expression));
  if (same_type(expression->type, type)) return spelled_out(std::move(expression));
  if (!expression->type.is_vector()) return cast(std::move(expression), type);
  return builtin_call("convert_" + numeric_name(type), type, {spelled_out(expression)});
}

NodePtr Builder::promote(NodePtr expression) {
  expression = value(std::move(expression));
  return convert(expression, promoted(expression->type));
}

NodePtr Builder::reference(const Node& declaration) {
  return make(VariableRef{declaration.id}, declaration.type);
}

NodePtr Builder::unary(UnaryOp op, NodePtr operand) {
  if (op == UnaryOp::address_of) return make(Unary{op}, pointer_to(operand->type), {operand});
  if (is_increment(op)) return make(Unary{op}, unqualified(operand->type), {operand});
  if (op == UnaryOp::dereference || op == UnaryOp::logical_not) {
    operand = value(std::move(operand));
    const Type& type = operand->type;
    return make(Unary{op}, op == UnaryOp::dereference ? *type.element : truth_type(type),
                {operand});
  }
  operand = promote(std::move(operand));
  return make(Unary{op}, operand->type, {operand});
}

NodePtr Builder::binary(BinaryOp op, NodePtr left, NodePtr right) {
  left = value(std::move(left));
  right = value(std::move(right));
  if (op == BinaryOp::comma) return make(Binary{op}, right->type, {left, right});
  const bool is_test = is_comparison(op) || is_logical(op);
  const bool on_vectors = left->type.is_vector() || right->type.is_vector();
  const bool on_pointers = left->type.is_pointer() || right->type.is_pointer();
  if (is_shift(op) || (is_logical(op) && !on_vectors) || (on_pointers && !is_test)) {
    left = promote(std::move(left));
    right = promote(std::move(right));
  } else {
    const Type common = on_pointers ? (left->type.is_pointer() ? left : right)->type
                                    : common_type(left->type, right->type);
    left = convert(std::move(left), common);
    right = convert(std::move(right), common);
  }
  Type result = right->type.is_pointer() ? right->type : left->type;
  if (left->type.is_pointer() && right->type.is_pointer())
    result = numeric_type(integer_scalar(byte_size(size_type_.scalar), true));
  return make(Binary{op}, is_test ? truth_type(left->type) : result, {left, right});
}

NodePtr Builder::assign(NodePtr target, NodePtr source, std::optional<BinaryOp> op) {
  assert(is_lvalue(*target));
  const Type type = unqualified(target->type);
  if (!op)
    source = convert(std::move(source), type);
  else if (is_shift(*op) || type.is_pointer())
    source = promote(std::move(source));
  else
    source = convert(source, common_type(type, source->type));
  return make(Assign{op}, type, {target, source});
}

NodePtr Builder::conditional(NodePtr condition, NodePtr if_true, NodePtr if_false) {
  condition = promote(std::move(condition));
  if_true = value(std::move(if_true));
  if_false = value(std::move(if_false));
  Type type =
      (if_false->type.is_pointer() && !if_true->type.is_pointer() ? if_false : if_true)->type;
  if (type.is_numeric()) type = common_type(type, if_false->type);
  if (condition->type.is_vector()) type = numeric_type(type.scalar, condition->type.lanes);
  return make(Conditional{}, type, {condition, convert(if_true, type), convert(if_false, type)});
}

NodePtr Builder::index(NodePtr array_or_pointer, NodePtr subscript) {
  const NodePtr pointer = value(std::move(array_or_pointer));
  return make(Index{}, *pointer->type.element, {pointer, value(std::move(subscript))});
}

NodePtr Builder::member(NodePtr record, const Node& field) {
  if (record->type.is_pointer()) record = unary(UnaryOp::dereference, std::move(record));
  if (record->is<Load>()) record = record->children.front();
  const bool is_value = !is_lvalue(*record) && !field.type.is_array();
  return make(Member{field.id},
              is_value ? unqualified(field.type) : as_part_of(field.type, record->type), {record});
}

NodePtr Builder::swizzle(NodePtr vector, std::vector<std::uint8_t> lanes, std::string spelling) {
  if (vector->is<Load>()) vector = vector->children.front();
  if (repeats_a_lane(*vector)) vector = value(std::move(vector));
  const Type type = as_part_of(
      numeric_type(vector->type.scalar, static_cast<unsigned>(lanes.size())), vector->type);
  return make(Swizzle{std::move(lanes), std::move(spelling)}, type, {vector});
}

NodePtr Builder::vector_literal(const Type& type, Nodes parts) {
  if (parts.size() == 1) return cast(parts.front(), type);
  for (NodePtr& part : parts) part = convert(part, numeric_type(type.scalar, part->type.lanes));
  return make(VectorLiteral{}, unqualified(type), std::move(parts));
}

NodePtr Builder::call(const Node& function, Nodes arguments) {
  assert(arguments.size() == parameters_of(function).size());
  for (std::size_t i = 0; i < arguments.size(); ++i)
    arguments[i] = convert(arguments[i], function.child(i).type);
  return make(Call{function.id}, unqualified(function.type), std::move(arguments));
}

NodePtr Builder::builtin_call(std::string name, const Signature& signature, Nodes arguments) {
  assert(arguments.size() == signature.parameters.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Type& parameter = signature.parameters[i];
    arguments[i] =
        parameter.is_numeric() ? coerce(arguments[i], parameter) : convert(arguments[i], parameter);
  }
  return builtin_call(std::move(name), signature.result, std::move(arguments));
}

NodePtr Builder::builtin_call(std::string name, const Type& result, Nodes arguments) {
  for (NodePtr& argument : arguments) argument = value(argument);
  return make(BuiltinCall{std::move(name)}, unqualified(result), std::move(arguments));
}

NodePtr Builder::work_item_call(std::string name, unsigned dimension) {
  return builtin_call(
      std::move(name), size_type_,
      {convert(int_literal(static_cast<std::int32_t>(dimension)), numeric_type(Scalar::u32))});
}

NodePtr Builder::block(Nodes statements) { return make(Block{}, {}, std::move(statements)); }

NodePtr Builder::as_block(NodePtr statement) {
  return statement->is<Block>() ? statement : block({statement});
}

NodePtr Builder::if_(NodePtr condition, NodePtr then, NodePtr otherwise) {
  Nodes parts{value(std::move(condition)), as_block(std::move(then))};
  if (otherwise) parts.push_back(as_block(std::move(otherwise)));
  return make(If{}, {}, std::move(parts));
}

NodePtr Builder::for_(NodePtr start, NodePtr condition, NodePtr step, NodePtr body) {
  Nodes parts{std::move(start), std::move(condition), std::move(step)};
  for (NodePtr& part : parts)
    part = !part ? make(Empty{}) : part->is<Variable>() ? part : value(part);
  parts.push_back(as_block(std::move(body)));
  return make(For{}, {}, std::move(parts));
}

NodePtr Builder::while_(NodePtr condition, NodePtr body) {
  return make(While{}, {}, {value(std::move(condition)), as_block(std::move(body))});
}

NodePtr Builder::do_while(NodePtr body, NodePtr condition) {
  return make(DoWhile{}, {}, {as_block(std::move(body)), value(std::move(condition))});
}

NodePtr Builder::switch_(NodePtr selector, NodePtr body) {
  return make(Switch{}, {}, {promote(std::move(selector)), as_block(std::move(body))});
}

NodePtr Builder::return_(NodePtr result, const Type& type) {
  return make(Return{}, {}, result ? Nodes{convert(std::move(result), type)} : Nodes{});
}

NodePtr Builder::variable(std::string name, const Type& type, NodePtr initializer) {
  Nodes children;
  if (initializer)
    children.push_back(type.is_array() ? initializer : convert(std::move(initializer), type));
  return make(Variable{std::move(name)}, type, std::move(children));
}

NodePtr Builder::parameter(std::string name, const Type& type) {
  return make(Parameter{std::move(name)}, type);
}

NodePtr Builder::function(Function form, const Type& result, Nodes parameters, NodePtr body) {
  parameters.push_back(as_block(std::move(body)));
  return make(std::move(form), result, std::move(parameters));
}

}  // namespace cldelta::lang

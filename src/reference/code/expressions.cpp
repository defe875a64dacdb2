#include <algorithm>
#include <bit>

#include "reference/allowed.h"
#include "reference/code/compiler.h"

namespace cldelta::reference {
namespace {

/// Whether devices with equal address bits differ on the type's size: some have short pointers to
/// local and private memory. `seen` holds the records that were searched already.
bool has_open_size(const lang::Layout& layout, const lang::Type& type,
                   std::unordered_set<lang::NodeId>& seen) {
  const lang::Type& element = innermost_element(type);
  if (element.is_pointer())
    return element.element->space == lang::AddressSpace::local ||
           element.element->space == lang::AddressSpace::private_;
  if (!element.is_record()) return element.is_opaque();
  const lang::Nodes& fields = layout.record(element).children;
  return seen.insert(element.record).second &&
         std::any_of(fields.begin(), fields.end(), [&](const lang::NodePtr& field) {
           return has_open_size(layout, field->type, seen);
         });
}

}  // namespace

Registers Compiler::value(const Node& node, bool is_used) {
  if (node.type.is_floating() && node.type.scalar == lang::Scalar::f16)
    refuse(node, "half arithmetic");
  if (is_lvalue(node)) {
    const Place where = place(node);
    return is_used ? load(where, node) : Registers{};
  }
  Registers values = unobserved_value(node, is_used);
  observe(node, values);
  return values;
}

Registers Compiler::sequenced_value(const Node& node, bool is_used) {
  ++sequence_depth_;
  Registers values = value(node, is_used);
  --sequence_depth_;
  return values;
}

Registers Compiler::unobserved_value(const Node& node, bool is_used) {
  switch (node.kind()) {
    case lang::Kind::literal: return {literal(node)};
    case lang::Kind::enumerator_ref: return {constant(node.as<lang::EnumeratorRef>().bits)};
    case lang::Kind::load: return load(place(node.child(0)), node);
    case lang::Kind::decay: return {address(place(node.child(0)), node, true)};
    case lang::Kind::cast: {
      const Registers operand = value(node.child(0), !node.type.is_void());
      return convert(node.child(0).type, node.type, operand, node);
    }
    case lang::Kind::unary: return unary(node, is_used);
    case lang::Kind::binary: return binary(node, is_used);
    case lang::Kind::assign: return assignment(node);
    case lang::Kind::conditional: return conditional(node);
    case lang::Kind::index: return load(element_place(node), node);
    case lang::Kind::member:
      return load(member_place(place(node.child(0)), index_.at(node.as<lang::Member>().field)),
                  node);
    case lang::Kind::swizzle: return swizzle(node);
    case lang::Kind::zero_init:
    case lang::Kind::init_list:
    case lang::Kind::vector_literal: {
      Registers lanes;
      for (const Registers& part : operands(node))
        lanes.insert(lanes.end(), part.begin(), part.end());
      lanes.resize(node.type.lanes, constant(0));
      return lanes;
    }
    case lang::Kind::call: return call(node, is_used);
    case lang::Kind::builtin_call: return builtin_call(node, is_used);
    case lang::Kind::type_query: return type_query(node);
    case lang::Kind::statement_expression: return statement_expression(node);
    default: refuse(node, node.as<lang::Unsupported>().what);
  }
}

Register Compiler::literal(const Node& node) {
  const auto& [bits, spelling] = node.as<lang::Literal>();
  if (is_nan(node.type.scalar, bits))
    return constant(Lane{bits, Certainty::nan, Cause::nan_bits, true, node.id});
  if (!spelling.starts_with("FP_ILOGB")) return constant(bits);
  // An implementation chooses each of these macros from two values.
  const std::int64_t greatest = spelling == "FP_ILOGB0" ? -INT32_MAX : INT32_MAX;
  return constant(Lane{.bits = bits,
                       .certainty = Certainty::integer_range,
                       .cause = Cause::open_result,
                       .origin = node.id,
                       .low = static_cast<std::uint64_t>(std::int64_t{INT32_MIN}),
                       .high = static_cast<std::uint64_t>(greatest)});
}

void Compiler::begin_operand(const Node& node) {
  if (analysis_.order_checked.contains(node.id)) emit({.op = Op::begin_operand}, node);
}

void Compiler::end_operands(const Node& node, std::size_t count, bool ends_in_store) {
  if (analysis_.order_checked.contains(node.id))
    emit({.op = Op::end_operands,
          .detail = ends_in_store,
          .extra = static_cast<std::uint32_t>(count)},
         node);
}

std::vector<Registers> Compiler::operands(const Node& node) {
  const bool is_call = node.is<lang::Call>() || node.is<lang::BuiltinCall>();
  sequence_depth_ += is_call;
  std::vector<Registers> values;
  for (const lang::NodePtr& child : node.children) {
    begin_operand(node);
    values.push_back(value(*child));
  }
  end_operands(node, values.size());
  sequence_depth_ -= is_call;
  return values;
}

Registers Compiler::unary(const Node& node, bool is_used) {
  const lang::UnaryOp op = node.as<lang::Unary>().op;
  const Node& operand = node.child(0);
  if (is_increment(op)) return increment(node, is_used);
  if (op == lang::UnaryOp::address_of)
    return {address(place(operand), node, operand.is<lang::Member>())};

  Registers values = value(operand);
  for (Register& lane : values) {
    if (op == lang::UnaryOp::logical_not) {
      lane = compare_with_zero(lang::BinaryOp::equal, operand.type, lane, node);
      if (node.type.is_vector()) lane = lane_mask(lane, node);
    } else if (op != lang::UnaryOp::plus) {
      lane = compute({.op = Op::unary,
                      .type = node.type.scalar,
                      .detail = static_cast<std::uint8_t>(op),
                      .a = lane},
                     node);
    }
  }
  return values;
}

Registers Compiler::increment(const Node& node, bool is_used) {
  const lang::UnaryOp op = node.as<lang::Unary>().op;
  const bool adds = op == lang::UnaryOp::pre_increment || op == lang::UnaryOp::post_increment;
  const bool yields_old = op >= lang::UnaryOp::post_increment && (is_used || settings_.trace);
  const Place where = place(node.child(0));
  Registers old = load(where, node);
  if (yields_old && where.in_registers())
    for (Register& lane : old) lane = compute({.op = Op::move, .a = lane}, node);

  const Type wide = promoted(where.type);
  const Type step = wide.is_pointer() ? numeric_type(lang::Scalar::i32) : wide;
  const std::uint64_t one = step.scalar == lang::Scalar::f32   ? std::bit_cast<std::uint32_t>(1.0F)
                            : step.scalar == lang::Scalar::f64 ? std::bit_cast<std::uint64_t>(1.0)
                                                               : 1;
  const Registers sum =
      operation(adds ? lang::BinaryOp::add : lang::BinaryOp::subtract, wide,
                convert(where.type, wide, old, node), step, {constant(one)}, node);
  const Registers updated = convert(wide, where.type, sum, node);
  store(where, updated, node);
  if (yields_old) return old;
  return where.in_registers() && where.type.lanes == 1 ? where.registers : updated;
}

Registers Compiler::binary(const Node& node, bool is_used) {
  const lang::BinaryOp op = node.as<lang::Binary>().op;
  if (op == lang::BinaryOp::comma) {
    sequenced_value(node.child(0), false);
    return value(node.child(1), is_used);
  }
  if (!is_logical(op) || node.type.is_vector()) {
    const std::vector<Registers> values = operands(node);
    return operation(op, node.child(0).type, values[0], node.child(1).type, values[1], node);
  }
  const bool decisive = op == lang::BinaryOp::logical_or;
  const Register result = temporary();
  const Label end = new_label();
  move({result}, {constant(decisive)}, node);
  ++sequence_depth_;
  branch(node.child(0), decisive, end);
  --sequence_depth_;
  const Register right = value(node.child(1))[0];
  move({result}, {compare_with_zero(lang::BinaryOp::not_equal, node.child(1).type, right, node)},
       node);
  bind(end);
  return {result};
}

Registers Compiler::assignment(const Node& node) {
  const std::optional<lang::BinaryOp> op = node.as<lang::Assign>().op;
  const Type& right_type = node.child(1).type;
  begin_operand(node);
  const Place where = place(node.child(0));
  const Registers old = op ? load(where, node) : Registers{};
  begin_operand(node);
  Registers values = value(node.child(1));
  begin_operand(node);
  if (op) {
    const bool keeps_type = is_shift(*op) || !where.type.is_scalar();
    const Type wide = keeps_type ? promoted(where.type) : right_type;
    values = operation(*op, wide, convert(where.type, wide, old, node), right_type, values, node);
    values = convert(wide, where.type, values, node);
  }
  if (where.in_registers() && values.size() > 1)
    for (Register& lane : values)
      if (lane < 0) lane = compute({.op = Op::move, .a = lane}, node);
  store(where, values, node);
  end_operands(node, 3, true);
  return where.in_registers() && values.size() == 1 ? where.registers : values;
}

Registers Compiler::conditional(const Node& node) {
  const Type& condition_type = node.child(0).type;
  if (condition_type.is_vector()) {
    const std::vector<Registers> values = operands(node);
    Registers result;
    for (std::size_t lane = 0; lane < values[0].size(); ++lane)
      result.push_back(
          compute({.op = Op::select,
                   .type = node.type.scalar,
                   .other = condition_type.scalar,
                   .a = values[0][lane],
                   .b = values[1][lane % values[1].size()],
                   .extra = static_cast<std::uint32_t>(values[2][lane % values[2].size()])},
                  node));
    return result;
  }
  const std::size_t lanes = node.type.is_void() ? 0 : node.type.lanes;
  Registers result = run_of(temporary(lanes), lanes);
  const Label otherwise = new_label();
  const Label end = new_label();
  ++sequence_depth_;
  branch(node.child(0), false, otherwise);
  --sequence_depth_;
  move(result, value(node.child(1), lanes > 0), node);
  jump(end, node);
  bind(otherwise);
  move(result, value(node.child(2), lanes > 0), node);
  bind(end);
  return result;
}

Registers Compiler::swizzle(const Node& node) {
  const Node& vector = node.child(0);
  return load(swizzled({.type = vector.type, .registers = value(vector)}, node), node);
}

Registers Compiler::statement_expression(const Node& node) {
  ++sequence_depth_;
  Registers result;
  observe(node.child(0), {});
  if (node.type.is_void()) {
    block(node.child(0));
  } else if (node.type.is_aggregate()) {
    const Place object = temporary_object(node, node.type);
    block(node.child(0), &object);
    result = {object.pointer};
  } else {
    result = run_of(temporary(node.type.lanes), node.type.lanes);
    const Place registers{.type = node.type, .registers = result};
    block(node.child(0), &registers);
  }
  --sequence_depth_;
  return result;
}

Registers Compiler::type_query(const Node& node) {
  const auto& query = node.as<lang::TypeQuery>();
  if (query.what == lang::TypeQuery::What::vec_step)
    return {constant(std::bit_ceil(unsigned{query.operand.lanes}))};
  const std::uint64_t bytes = query.what == lang::TypeQuery::What::size
                                  ? layout_.size_of(query.operand)
                                  : layout_.alignment_of(query.operand);
  std::unordered_set<lang::NodeId> seen;
  if (!has_open_size(layout_, query.operand, seen)) return {constant(bytes)};
  return {constant(unspecified_lane(bytes, Cause::open_result, node.id))};
}

void Compiler::branch(const Node& condition, bool when, Label target) {
  Register truth = value(condition)[0];
  lang::Scalar type = condition.type.scalar;
  if (!condition.type.is_integral()) {
    truth = compare_with_zero(lang::BinaryOp::not_equal, condition.type, truth, condition);
    type = lang::Scalar::i32;
  }
  emit({.op = when ? Op::jump_if_nonzero : Op::jump_if_zero,
        .type = type,
        .a = truth,
        .extra = static_cast<std::uint32_t>(target)},
       condition);
}

}  // namespace cldelta::reference

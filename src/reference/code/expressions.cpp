#include "reference/code/expressions.h"

#include <algorithm>
#include <bit>

#include "lang/half.h"
#include "reference/allowed.h"
#include "reference/code/builtin_calls.h"
#include "reference/code/calls.h"
#include "reference/code/lvalues.h"
#include "reference/code/statements.h"
#include "reference/refusal.h"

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

Register compile_literal(Context& cx, const lang::Node& node) {
  const auto& [bits, spelling] = node.as<lang::Literal>();
  if (is_nan(node.type.scalar, bits))
    return cx.emitter.constant(Lane{bits, Certainty::nan, Cause::nan_bits, true, node.id});
  if (!spelling.starts_with("FP_ILOGB")) return cx.emitter.constant(bits);
  // An implementation chooses each of these macros from two values.
  const std::int64_t greatest = spelling == "FP_ILOGB0" ? -INT32_MAX : INT32_MAX;
  return cx.emitter.constant(Lane{.bits = bits,
                                  .certainty = Certainty::integer_range,
                                  .cause = Cause::open_result,
                                  .origin = node.id,
                                  .low = static_cast<std::uint64_t>(std::int64_t{INT32_MIN}),
                                  .high = static_cast<std::uint64_t>(greatest)});
}

Registers compile_increment(Context& cx, const lang::Node& node, bool is_used) {
  const lang::UnaryOp op = node.as<lang::Unary>().op;
  const bool adds = op == lang::UnaryOp::pre_increment || op == lang::UnaryOp::post_increment;
  const bool yields_old = op >= lang::UnaryOp::post_increment && (is_used || cx.settings.trace);
  const Place where = compile_place(cx, node.child(0));
  Registers old = cx.memory.load(where, node);
  if (yields_old && where.in_registers())
    for (Register& lane : old) lane = cx.emitter.compute({.op = Op::move, .a = lane}, node);

  const lang::Type wide = promoted(where.type);
  const lang::Type step = wide.is_pointer() ? numeric_type(lang::Scalar::i32) : wide;
  const std::uint64_t one = step.scalar == lang::Scalar::f32   ? std::bit_cast<std::uint32_t>(1.0F)
                            : step.scalar == lang::Scalar::f64 ? std::bit_cast<std::uint64_t>(1.0)
                            : step.scalar == lang::Scalar::f16 ? lang::half_bits(1.0)
                                                               : 1;
  const Registers sum = cx.operators.operation(
      adds ? lang::BinaryOp::add : lang::BinaryOp::subtract, wide,
      cx.operators.convert(where.type, wide, old, node), step, {cx.emitter.constant(one)}, node);
  const Registers updated = cx.operators.convert(wide, where.type, sum, node);
  cx.memory.store(where, updated, node);
  if (yields_old) return old;
  return where.in_registers() && where.type.lanes == 1 ? where.registers : updated;
}

Registers compile_unary(Context& cx, const lang::Node& node, bool is_used) {
  const lang::UnaryOp op = node.as<lang::Unary>().op;
  const lang::Node& operand = node.child(0);
  if (is_increment(op)) return compile_increment(cx, node, is_used);
  if (op == lang::UnaryOp::address_of)
    return {cx.memory.address(compile_place(cx, operand), node, operand.is<lang::Member>())};

  Registers values = compile_value(cx, operand);
  for (Register& lane : values) {
    if (op == lang::UnaryOp::logical_not) {
      lane = cx.operators.compare_with_zero(lang::BinaryOp::equal, operand.type, lane, node);
      if (node.type.is_vector()) lane = cx.operators.lane_mask(lane, node);
    } else if (op != lang::UnaryOp::plus) {
      lane = cx.emitter.compute({.op = Op::unary,
                                 .type = node.type.scalar,
                                 .detail = static_cast<std::uint8_t>(op),
                                 .a = lane},
                                node);
    }
  }
  return values;
}

Registers compile_binary(Context& cx, const lang::Node& node, bool is_used) {
  const lang::BinaryOp op = node.as<lang::Binary>().op;
  if (op == lang::BinaryOp::comma) {
    cx.emitter.begin_sequenced();
    compile_value(cx, node.child(0), false);
    cx.emitter.end_sequenced();
    return compile_value(cx, node.child(1), is_used);
  }
  if (!is_logical(op) || node.type.is_vector()) {
    const std::vector<Registers> values = compile_operands(cx, node);
    return cx.operators.operation(op, node.child(0).type, values[0], node.child(1).type, values[1],
                                  node);
  }
  const bool decisive = op == lang::BinaryOp::logical_or;
  const Register result = cx.emitter.temporary();
  const Label end = cx.emitter.new_label();
  cx.emitter.move({result}, {cx.emitter.constant(decisive)}, node);
  cx.emitter.begin_sequenced();
  compile_branch(cx, node.child(0), decisive, end);
  cx.emitter.end_sequenced();
  const Register right = compile_value(cx, node.child(1))[0];
  cx.emitter.move(
      {result},
      {cx.operators.compare_with_zero(lang::BinaryOp::not_equal, node.child(1).type, right, node)},
      node);
  cx.emitter.bind(end);
  return {result};
}

Registers compile_assignment(Context& cx, const lang::Node& node) {
  const std::optional<lang::BinaryOp> op = node.as<lang::Assign>().op;
  const lang::Type& right_type = node.child(1).type;
  begin_operand(cx, node);
  const Place where = compile_place(cx, node.child(0));
  const Registers old = op ? cx.memory.load(where, node) : Registers{};
  begin_operand(cx, node);
  Registers values = compile_value(cx, node.child(1));
  begin_operand(cx, node);
  if (op) {
    const bool keeps_type = is_shift(*op) || !where.type.is_scalar();
    const lang::Type wide = keeps_type ? promoted(where.type) : right_type;
    values = cx.operators.operation(*op, wide, cx.operators.convert(where.type, wide, old, node),
                                    right_type, values, node);
    values = cx.operators.convert(wide, where.type, values, node);
  }
  if (where.in_registers() && values.size() > 1)
    for (Register& lane : values)
      if (lane < 0) lane = cx.emitter.compute({.op = Op::move, .a = lane}, node);
  cx.memory.store(where, values, node);
  end_operands(cx, node, 3, true);
  return where.in_registers() && values.size() == 1 ? where.registers : values;
}

Registers compile_conditional(Context& cx, const lang::Node& node) {
  const lang::Type& condition_type = node.child(0).type;
  if (condition_type.is_vector()) {
    const std::vector<Registers> values = compile_operands(cx, node);
    Registers result;
    for (std::size_t lane = 0; lane < values[0].size(); ++lane)
      result.push_back(cx.emitter.compute(
          {.op = Op::select,
           .type = node.type.scalar,
           .other = condition_type.scalar,
           .a = values[0][lane],
           .b = values[1][lane % values[1].size()],
           .extra = static_cast<std::uint32_t>(values[2][lane % values[2].size()])},
          node));
    return result;
  }
  const std::size_t lanes = node.type.is_void() ? 0 : node.type.lanes;
  Registers result = run_of(cx.emitter.temporary(lanes), lanes);
  const Label otherwise = cx.emitter.new_label();
  const Label end = cx.emitter.new_label();
  cx.emitter.begin_sequenced();
  compile_branch(cx, node.child(0), false, otherwise);
  cx.emitter.end_sequenced();
  cx.emitter.move(result, compile_value(cx, node.child(1), lanes > 0), node);
  cx.emitter.jump(end, node);
  cx.emitter.bind(otherwise);
  cx.emitter.move(result, compile_value(cx, node.child(2), lanes > 0), node);
  cx.emitter.bind(end);
  return result;
}

Registers compile_swizzle(Context& cx, const lang::Node& node) {
  const lang::Node& vector = node.child(0);
  return cx.memory.load(
      swizzled({.type = vector.type, .registers = compile_value(cx, vector)}, node), node);
}

Registers compile_statement_expression(Context& cx, const lang::Node& node) {
  cx.emitter.begin_sequenced();
  Registers result;
  cx.emitter.observe(node.child(0), {});
  if (node.type.is_void()) {
    compile_block(cx, node.child(0));
  } else if (node.type.is_aggregate()) {
    const Place object = cx.scopes.temporary_object(node, node.type);
    compile_block(cx, node.child(0), &object);
    result = {object.pointer};
  } else {
    result = run_of(cx.emitter.temporary(node.type.lanes), node.type.lanes);
    const Place registers{.type = node.type, .registers = result};
    compile_block(cx, node.child(0), &registers);
  }
  cx.emitter.end_sequenced();
  return result;
}

Registers compile_type_query(Context& cx, const lang::Node& node) {
  const auto& query = node.as<lang::TypeQuery>();
  if (query.what == lang::TypeQuery::What::vec_step)
    return {cx.emitter.constant(std::bit_ceil(unsigned{query.operand.lanes}))};
  const std::uint64_t bytes = query.what == lang::TypeQuery::What::size
                                  ? cx.sizes.layout().size_of(query.operand)
                                  : cx.sizes.layout().alignment_of(query.operand);
  std::unordered_set<lang::NodeId> seen;
  if (!has_open_size(cx.sizes.layout(), query.operand, seen)) return {cx.emitter.constant(bytes)};
  return {cx.emitter.constant(unspecified_lane(bytes, Cause::open_result, node.id))};
}

Registers compile_rvalue(Context& cx, const lang::Node& node, bool is_used) {
  switch (node.kind()) {
    case lang::Kind::literal: return {compile_literal(cx, node)};
    case lang::Kind::enumerator_ref:
      return {cx.emitter.constant(node.as<lang::EnumeratorRef>().bits)};
    case lang::Kind::load: {
      Place place = compile_place(cx, node.child(0));
      place.copies = cx.analysis.byte_copies.contains(node.id);
      return cx.memory.load(place, node);
    }
    case lang::Kind::decay:
      return {cx.memory.address(compile_place(cx, node.child(0)), node, true)};
    case lang::Kind::cast: {
      const Registers operand = compile_value(cx, node.child(0), !node.type.is_void());
      return cx.operators.convert(node.child(0).type, node.type, operand, node);
    }
    case lang::Kind::unary: return compile_unary(cx, node, is_used);
    case lang::Kind::binary: return compile_binary(cx, node, is_used);
    case lang::Kind::assign: return compile_assignment(cx, node);
    case lang::Kind::conditional: return compile_conditional(cx, node);
    case lang::Kind::index: return cx.memory.load(compile_element(cx, node), node);
    case lang::Kind::member:
      return cx.memory.load(member_of(cx.sizes, compile_place(cx, node.child(0)),
                                      cx.index.at(node.as<lang::Member>().field)),
                            node);
    case lang::Kind::swizzle: return compile_swizzle(cx, node);
    case lang::Kind::zero_init:
    case lang::Kind::init_list:
    case lang::Kind::vector_literal: {
      Registers lanes;
      for (const Registers& part : compile_operands(cx, node))
        lanes.insert(lanes.end(), part.begin(), part.end());
      lanes.resize(node.type.lanes, cx.emitter.constant(0));
      return lanes;
    }
    case lang::Kind::call:
      return compile_call(cx, cx.index.at(node.as<lang::Call>().function),
                          compile_operands(cx, node), node, is_used);
    case lang::Kind::builtin_call: return compile_builtin_call(cx, node, is_used);
    case lang::Kind::type_query: return compile_type_query(cx, node);
    case lang::Kind::statement_expression: return compile_statement_expression(cx, node);
    default: refuse(node, node.as<lang::Unsupported>().what);
  }
}

}  // namespace

Registers compile_value(Context& cx, const lang::Node& node, bool is_used) {
  if (is_lvalue(node)) {
    const Place where = compile_place(cx, node);
    return is_used ? cx.memory.load(where, node) : Registers{};
  }
  Registers values = compile_rvalue(cx, node, is_used);
  cx.emitter.observe(node, values);
  if (cx.retry_loop && cx.retry_loop->operand == node.id)
    cx.emitter.emit({.op = Op::move, .out = cx.retry_operand, .a = values[0]}, node);
  return values;
}

std::vector<Registers> compile_operands(Context& cx, const lang::Node& node) {
  const bool is_call = node.is<lang::Call>() || node.is<lang::BuiltinCall>();
  if (is_call) cx.emitter.begin_sequenced();
  std::vector<Registers> values;
  for (const lang::NodePtr& child : node.children) {
    begin_operand(cx, node);
    values.push_back(compile_value(cx, *child));
  }
  end_operands(cx, node, values.size());
  if (is_call) cx.emitter.end_sequenced();
  return values;
}

void compile_branch(Context& cx, const lang::Node& condition, bool when, Label target) {
  Register truth = compile_value(cx, condition)[0];
  lang::Scalar type = condition.type.scalar;
  if (!condition.type.is_integral()) {
    truth =
        cx.operators.compare_with_zero(lang::BinaryOp::not_equal, condition.type, truth, condition);
    type = lang::Scalar::i32;
  }
  cx.emitter.emit({.op = when ? Op::jump_if_nonzero : Op::jump_if_zero,
                   .type = type,
                   .a = truth,
                   .extra = static_cast<std::uint32_t>(target)},
                  condition);
}

void begin_operand(Context& cx, const lang::Node& node) {
  if (cx.analysis.order_checked.contains(node.id)) cx.emitter.emit({.op = Op::begin_operand}, node);
}

void end_operands(Context& cx, const lang::Node& node, std::size_t count, bool ends_in_store) {
  if (cx.analysis.order_checked.contains(node.id))
    cx.emitter.emit({.op = Op::end_operands,
                     .detail = ends_in_store,
                     .extra = static_cast<std::uint32_t>(count)},
                    node);
}

}  // namespace cldelta::reference

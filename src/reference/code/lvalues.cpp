#include "reference/code/lvalues.h"

#include "reference/code/expressions.h"
#include "reference/code/initializers.h"
#include "reference/refusal.h"

namespace cldelta::reference {
namespace {

/// Of an array that decays, or of a vector. It inherits what is known of the whole: that it is
/// packed, or lies in a union.
Place first_element(Context& cx, const lang::Node& base, const lang::Type& type) {
  const lang::Node& whole = base.is<lang::Decay>() ? base.child(0) : base;
  Place array = compile_place(cx, whole);
  if (array.vector) refuse(base, "an index into a swizzle");
  if (whole.type.is_vector()) array.type = array_of(type, whole.type.lanes);
  Place element = pointee(
      cx.sizes,
      cx.memory.address(array, base, !whole.is<lang::VariableRef>() || base.type.is_vector()),
      type);
  element.alignment = alignment_at(array.alignment, cx.sizes.size_of(type));
  element.may_alias = array.may_alias;
  element.union_tails = array.union_tails;
  if (base.is<lang::Decay>()) cx.emitter.observe(base, {});
  return element;
}

}  // namespace

Place compile_place(Context& cx, const lang::Node& node) {
  if (!is_lvalue(node)) {
    // A struct that a call returned, or a vector that is being indexed.
    const Registers values = compile_value(cx, node);
    if (node.type.is_aggregate()) return pointee(cx.sizes, values[0], node.type);
    Place spilled = cx.scopes.temporary_object(node, node.type);
    cx.memory.store(spilled, values, node, true);
    return spilled;
  }
  switch (node.kind()) {
    case lang::Kind::variable_ref:
      return cx.scopes.place_of(cx.index.at(node.as<lang::VariableRef>().variable));
    case lang::Kind::string_literal: return cx.scopes.place_of(node);
    case lang::Kind::unary:
      return node.child(0).is<lang::Decay>()
                 ? first_element(cx, node.child(0), node.type)
                 : pointee(cx.sizes, compile_value(cx, node.child(0))[0], node.type);
    case lang::Kind::index: return compile_element(cx, node);
    case lang::Kind::member:
      return member_of(cx.sizes, compile_place(cx, node.child(0)),
                       cx.index.at(node.as<lang::Member>().field));
    case lang::Kind::swizzle: return swizzled(compile_place(cx, node.child(0)), node);
    default: break;
  }
  if (cx.scopes.depth() == 0) return cx.scopes.place_of(node);
  Place literal = cx.scopes.temporary_object(node, node.type, Scopes::Lifetime::block);
  compile_initializer(cx, literal, node.child(0));
  return literal;
}

Place compile_element(Context& cx, const lang::Node& node) {
  const lang::Node& base = node.child(0);
  const lang::Node& index = node.child(1);
  const std::uint32_t stride = cx.sizes.size_of(node.type);
  begin_operand(cx, node);
  Place element = base.is<lang::Decay>() || base.type.is_vector()
                      ? first_element(cx, base, node.type)
                      : pointee(cx.sizes, compile_value(cx, base)[0], node.type);
  begin_operand(cx, node);
  const Register position = compile_value(cx, index)[0];
  end_operands(cx, node, 2);
  element.pointer =
      cx.operators.advance(element.pointer, stride, index.type.scalar, position, false, node);
  return element;
}

}  // namespace cldelta::reference

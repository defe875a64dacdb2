#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lang/builtins.h"
#include "lang/program.h"

namespace cldelta::lang {

/// Makes well-typed nodes with ids that a program does not use yet. Wherever a value is needed an
/// l-value or an array may be given: the Load, Decay and implicit Casts are added as the front end
/// would add them. Operands must be ones that OpenCL C accepts for the operation.
class Builder {
 public:
  explicit Builder(const Program& program);

  /// An id to give to `make_node`, for a node that its own children refer to.
  NodeId fresh_id();
  /// Leaves out the ids below this one.
  void skip_to(NodeId first);
  /// Any node, as it is given.
  NodePtr make(Form form, Type type = {}, Nodes children = {});

  /// A copy with fresh ids, in which whatever the original declares is bound to its copy.
  NodePtr clone(const Node& node);
  /// The same for nodes that refer to each other's declarations.
  Nodes clone(std::span<const NodePtr> nodes);

  /// A constant of exactly this scalar or vector type, with the canonical `bits` in every lane:
  /// `-1`, `(char)3`, `INT_MIN`, `-INFINITY`, `(uint4)(7u)`. Every NaN becomes NAN.
  NodePtr literal(const Type& type, std::uint64_t bits);
  /// The same with a value for each lane.
  NodePtr literal(const Type& type, std::span<const std::uint64_t> lanes);
  NodePtr int_literal(std::int32_t value);
  /// The value of a scalar or vector type that `value` converts to.
  NodePtr number(const Type& type, double value);
  /// Zero, or null. For an array, struct or union it is `{0}`, and only fit to initialize.
  NodePtr zero(const Type& type);

  /// The value of an l-value, or an array's address. Any other expression is returned as it is.
  NodePtr value(NodePtr expression);
  /// The value, converted implicitly if its type is another.
  NodePtr convert(NodePtr expression, const Type& type);
  /// `(type)expression`.
  NodePtr cast(NodePtr expression, const Type& type);
  /// The value as another type, in a way that shows in the source: itself, a cast, or between
  /// vectors `convert_`. A vector keeps its number of lanes.
  NodePtr coerce(NodePtr expression, const Type& type);

  /// An l-value naming a Variable or a Parameter.
  NodePtr reference(const Node& declaration);
  NodePtr unary(UnaryOp op, NodePtr operand);
  NodePtr binary(BinaryOp op, NodePtr left, NodePtr right);
  /// With `op`, a compound assignment.
  NodePtr assign(NodePtr target, NodePtr source, std::optional<BinaryOp> op = std::nullopt);
  NodePtr conditional(NodePtr condition, NodePtr if_true, NodePtr if_false);
  NodePtr index(NodePtr array_or_pointer, NodePtr subscript);
  /// `record.field`, or for a pointer `record->field`.
  NodePtr member(NodePtr record, const Node& field);
  NodePtr swizzle(NodePtr vector, std::vector<std::uint8_t> lanes, std::string spelling = {});
  /// `(type)(parts...)`; a single scalar fills every lane.
  NodePtr vector_literal(const Type& type, Nodes parts);
  NodePtr call(const Node& function, Nodes arguments);
  /// Scalar overloads are told apart by exact types, so arguments are coerced to the signature.
  NodePtr builtin_call(std::string name, const Signature& signature, Nodes arguments);
  /// A builtin whose parameters have just the types of the arguments.
  NodePtr builtin_call(std::string name, const Type& result, Nodes arguments);
  /// `get_global_id(dimension)` and its like.
  NodePtr work_item_call(std::string name, unsigned dimension);

  /// Where a statement below takes a body, one that is not a Block is put in one.
  NodePtr block(Nodes statements);
  NodePtr if_(NodePtr condition, NodePtr then, NodePtr otherwise = nullptr);
  /// Null for a part that is absent.
  NodePtr for_(NodePtr start, NodePtr condition, NodePtr step, NodePtr body);
  NodePtr while_(NodePtr condition, NodePtr body);
  NodePtr do_while(NodePtr body, NodePtr condition);
  NodePtr switch_(NodePtr selector, NodePtr body);
  /// Returns `result` from a function of that type.
  NodePtr return_(NodePtr result, const Type& type);

  NodePtr variable(std::string name, const Type& type, NodePtr initializer = nullptr);
  NodePtr parameter(std::string name, const Type& type);
  NodePtr function(Function form, const Type& result, Nodes parameters, NodePtr body);

  const Type& size_type() const { return size_type_; }

 private:
  NodePtr scalar_literal(Scalar scalar, std::uint64_t bits);
  NodePtr promote(NodePtr expression);
  NodePtr as_block(NodePtr statement);

  std::uint32_t next_id_;
  Type size_type_;
};

/// The type that the usual arithmetic conversions give two scalar or vector operands.
Type common_type(const Type& left, const Type& right);

/// What a comparison of this type gives: int, or a vector of signed integers of its lanes' size.
Type truth_type(const Type& operand);

/// "uint", "float4": a scalar or vector type, as the names of builtins spell it.
std::string numeric_name(const Type& type);

}  // namespace cldelta::lang

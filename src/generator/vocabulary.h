#pragma once

#include "lang/builder.h"
#include "lang/builtin_calls.h"
#include "lang/program.h"

// The words of the tree that nearly every line of the generator uses.
namespace cldelta::generator {

using lang::AddressSpace;
using lang::BinaryOp;
using lang::builtin_of;
using lang::Kind;
using lang::Node;
using lang::NodeId;
using lang::NodePtr;
using lang::Nodes;
using lang::numeric_type;
using lang::Operation;
using lang::Scalar;
using lang::Type;
using lang::UnaryOp;

inline Type int_type() { return numeric_type(Scalar::i32); }
inline Type uint_type() { return numeric_type(Scalar::u32); }
inline Type lane_type(const Type& type) { return numeric_type(type.scalar); }

/// The integer type with the same size and number of lanes.
inline Type integer_like(const Type& type, bool is_signed) {
  return numeric_type(lang::integer_scalar(lang::byte_size(type.scalar), is_signed), type.lanes);
}

inline Type pointer_into(AddressSpace space, const Type& target) {
  return lang::pointer_to(lang::in_space(target, space));
}

/// Whether the node's type stands in the source: it is a declaration, or a written cast.
inline bool spells_its_type(const Node& node) {
  return lang::is_named(node) || (node.is<lang::Cast>() && !node.as<lang::Cast>().implicit);
}

inline bool is_op(const Node& node, UnaryOp op) {
  return node.is<lang::Unary>() && node.as<lang::Unary>().op == op;
}

}  // namespace cldelta::generator

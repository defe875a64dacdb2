#pragma once

#include <vector>

#include "lang/program.h"

namespace cldelta::lang {

/// Whether evaluating the expression changes nothing: it has no assignment, increment, volatile
/// read, call of a function, or builtin that touches memory.
bool is_pure(const Node& expression);

/// Whether it is built of literals alone, by signs, casts and vector literals.
bool is_constant(const Node& expression);

/// The Variables and Parameters declared before the node in the scopes around it, outermost first.
/// Names bind by id, so one that is hidden by another of its name counts too.
std::vector<const Node*> variables_in_scope(const Program& program, const NodeIndex& index,
                                            const Node& node);

/// The declaration or label that a VariableRef, EnumeratorRef, Member, Call or Goto names; else
/// none.
NodeId referent_of(const Node& node);

/// The nodes that name a declaration or label, in the order of the source.
std::vector<const Node*> references_to(const Program& program, NodeId declaration);

/// If the node adds, subtracts, multiplies or divides floats: the sums and products among its
/// operands, negated or not, whose rounding a contraction may leave out.
std::vector<const Node*> contractible_operands(const Node& operation);

}  // namespace cldelta::lang

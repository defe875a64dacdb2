#pragma once

#include <optional>

#include "lang/node.h"
#include "reference/code/code.h"

namespace cldelta::reference {

/// A loop that does nothing but retry one compare-exchange until it has replaced the location's
/// value `old` by `old op operand`, where the operand is the same in every round. However often a
/// device goes round, the loop is one atomic update. A loop for a least or greatest value may also
/// end because `old` needs no change.
struct RetryLoop {
  lang::NodeId loop{};
  lang::NodeId exchange{};
  AtomicOp op{};
  lang::Scalar type{};
  lang::NodeId operand{};  ///< An expression that is evaluated before the exchange.
  bool may_end_unchanged = false;
};

std::optional<RetryLoop> as_retry_loop(const lang::Node& loop);

}  // namespace cldelta::reference

#include "generator/feature_names.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/sweep.h"
#include "generator/grow/values.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Applies one operator to many operands, each of them loaded, an argument or a literal.
bool sweep_operator(Draft& draft) {
  Type type = draft.palette.draw_numeric(draft.random);
  // Each width is lowered in its own way, so all get their turn.
  if (draft.random.chance(50))
    type = numeric_type(type.scalar, draft.random.pick({2U, 3U, 4U, 8U, 16U}));
  const auto op = static_cast<BinaryOp>(
      draft.random.weighted({2, 2, 8, 7, 7, 1, 1, 1, 3, 3, 1, 1, 1, 1, 1, 1}));
  const bool suits = type.is_integral() || op <= BinaryOp::divide || lang::is_comparison(op);
  const Type computed = lang::promoted(type);
  if (!suits || !draft.palette.permits(type) || !draft.palette.permits(feature_of(op), computed) ||
      !has_room_for_input(draft))
    return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  Sweep sweep(scope, type.lanes);

  Bound left_need = inexact_bound;
  Bound right_need = inexact_bound;
  if (type.is_integral() && lang::is_signed(computed.scalar) && op <= BinaryOp::multiply) {
    const unsigned room = usual_bound(computed.scalar).bits - 1;
    left_need = {op == BinaryOp::multiply ? draft.random.between(room / 3, room - 2) : room};
    right_need = {op == BinaryOp::multiply ? room - left_need.bits : room};
  }
  const Term left = sweep.operand(type, left_need);
  const bool divides = (type.is_integral() || draft.relaxes_math()) &&
                       (op == BinaryOp::divide || op == BinaryOp::remainder);
  const Term result =
      left.with(op, divides ? grow_divisor(scope, type, 1) : sweep.operand(type, right_need));
  const NodePtr store = sweep.result(result.type()).set(result);
  draft.insert(site, sweep.finish({store}));
  return true;
}

}  // namespace cldelta::generator::mutations

#include "reference/machine/evaluator.h"

#include <algorithm>

#include "reference/checks/hazards.h"
#include "reference/machine/plain_floats.h"
#include "reference/memory/fragments.h"

namespace cldelta::reference {

namespace {

/// An operation with fewer has its first again.
std::array<Lane, 3> operands_of(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  const bool has_one = in.op == Op::unary || in.op == Op::cast || in.op == Op::cast_integer ||
                       in.op == Op::from_half || in.op == Op::to_half;
  return {here.lane(in.a), here.lane(has_one ? in.a : in.b),
          here.lane(in.op == Op::select ? static_cast<Register>(in.extra) : in.a)};
}

/// If a fault left an operand unknown, puts each unknown result down to that fault.
bool carries_fault(std::span<const Lane> operands, std::span<Lane> results) {
  const auto unknown = std::find_if(operands.begin(), operands.end(),
                                    [](const Lane& lane) { return lane.cause == Cause::fault; });
  if (unknown == operands.end()) return false;
  for (Lane& result : results)
    if (!result.is_certain() && (results.size() == 1 || result.cause == Cause::fault ||
                                 result.certainty == Certainty::unspecified))
      result = unspecified_lane(result.bits, Cause::fault, unknown->origin);
  return true;
}

/// The results are temporaries apart from the arguments, so it may give up at any lane.
bool call_on_plain_floats(const ExecutionPoint& here, const BoundBuiltin& builtin) {
  const std::size_t lanes = builtin.result_lanes;
  const Lane* a = &here.lane(here.instruction.a);
  Lane* out = &here.lane(here.instruction.out);
  for (const Lane* const end = a + lanes; a != end; ++a, ++out)
    if (builtin.plain_operation == lang::Operation::mad
            ? !plain_floats::multiply_add(*a, a[lanes], a[2 * lanes], here.site, *out)
            : !plain_floats::fused_multiply_add(*a, a[lanes], a[2 * lanes], here.site, *out))
      return false;
  return true;
}

}  // namespace

void Evaluator::evaluate(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  const Site& site = here.site;
  Evaluation evaluation{.rules = site.rules, .node = site.node->id};
  Lane result;
  switch (in.op) {
    case Op::unary:
      result = arithmetic(static_cast<lang::UnaryOp>(in.detail), in.type,
                          order_.resolve(here.lane(in.a), in.type), evaluation);
      break;
    case Op::cast_integer:
      if (const Certainty certainty = here.lane(in.a).certainty;
          (certainty == Certainty::ticket || certainty == Certainty::uninitialized ||
           Fragments::is_fragment(here.lane(in.a))) &&
          byte_size(in.type) == byte_size(in.other)) {
        result = here.lane(in.a);
        result.bits = canonical(in.type, result.bits);
        break;
      }
      [[fallthrough]];
    case Op::cast:
      result = in.type == lang::Scalar::boolean && is_any_truth(here.lane(in.a))
                   ? exact_lane(1)
                   : cast(in.other, in.type, order_.resolve(here.lane(in.a), in.other), evaluation);
      break;
    case Op::select:
      result = select_lane(in.other, order_.resolve(here.lane(in.a), in.other), in.type,
                           order_.resolve(here.lane(in.b), in.type),
                           order_.resolve(here.lane(static_cast<Register>(in.extra)), in.type));
      break;
    case Op::from_half:
      result = half_to_float(order_.resolve(here.lane(in.a), lang::Scalar::f16), evaluation);
      break;
    case Op::to_half:
      result = to_half(in.other, order_.resolve(here.lane(in.a), in.other),
                       static_cast<Rounding>(in.detail), evaluation);
      break;
    default: {
      const auto op = static_cast<lang::BinaryOp>(in.detail);
      const auto operand = [&](Register own, Register other, lang::Scalar type) {
        const bool is_tested = (op == lang::BinaryOp::equal || op == lang::BinaryOp::not_equal) &&
                               is_any_truth(here.lane(own)) && here.lane(other).is_certain() &&
                               here.lane(other).bits == 0;
        return is_tested ? exact_lane(1) : order_.resolve(here.lane(own), type);
      };
      const Lane left = operand(in.a, in.b, in.type);
      const Lane right = operand(in.b, in.a, in.other);
      result = is_comparison(op) ? compare(op, in.type, left, right, evaluation)
                                 : arithmetic(op, in.type, left, in.other, right, evaluation);
      if (result.cause == Cause::contraction && !result.is_certain() && left.is_certain() &&
          right.is_certain())
        result.cause = site.fusing;
    }
  }
  const bool is_from_fault =
      reporter_.weighs_faults() && carries_fault(operands_of(here), {&result, 1});
  if (!is_from_fault && report_hazards(reporter_, here, evaluation))
    result = reporter_.left_by_fault(here, result);
  here.lane(in.out) = result;
}

void Evaluator::call_builtin(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  const Site& site = here.site;
  const BoundBuiltin& builtin = job_.code.builtins[in.extra];
  if (builtin.plain_operation && call_on_plain_floats(here, builtin)) return;
  Register next = in.a;
  for (const lang::Type& parameter : builtin.parameters)
    for (unsigned i = 0; parameter.is_numeric() && i < parameter.lanes; ++i, ++next)
      builtin_arguments_[next - in.a] = order_.resolve(here.lane(next), parameter.scalar);
  Evaluation evaluation{.rules = site.rules, .node = site.node->id};
  builtin.function(std::span(builtin_arguments_).first(next - in.a),
                   {&here.lane(in.out), builtin.result_lanes}, evaluation);
  if (!reporter_.weighs_faults() || !carries_fault(std::span(builtin_arguments_).first(next - in.a),
                                                   {&here.lane(in.out), builtin.result_lanes}))
    report_hazards(reporter_, here, evaluation);
}

}  // namespace cldelta::reference

#include "reference/checks/hazards.h"

#include <fmt/core.h>

#include "case/data.h"

namespace cldelta::reference {

bool report_hazards(Reporter& reporter, const ExecutionPoint& here, const Evaluation& evaluation) {
  const Instruction& in = here.instruction;
  const auto shown = [&](Register from, lang::Scalar type) {
    return cases::format_scalar(type, here.lane(from).bits);
  };
  // Narrow lanes wrap, as the promoted scalars do when they are stored.
  const bool is_of_lanes = in.op != Op::call_builtin && here.site.node->type.is_vector();
  const Hazard overflow =
      is_of_lanes && byte_size(in.type) < 4 ? Hazard::none : evaluation.signed_overflow;
  bool is_fault = evaluation.conversion_overflow == Hazard::certain;
  if (overflow == Hazard::certain) {
    std::string operation;
    if (in.op == Op::call_builtin)
      operation = here.site.node->as<lang::BuiltinCall>().name + "()";
    else if (in.op == Op::unary)
      operation = fmt::format("-({})", shown(in.a, in.type));
    else
      operation =
          fmt::format("{} {} {}", shown(in.a, in.type),
                      spelling(static_cast<lang::BinaryOp>(in.detail)), shown(in.b, in.other));
    const lang::Scalar type = in.op == Op::call_builtin ? here.site.node->type.scalar : in.type;
    const std::string what = fmt::format("{} overflows {}", operation, name_of(type));
    is_fault = !is_of_lanes && in.op != Op::call_builtin;
    if (!is_fault)
      reporter.doubt(here, fmt::format("{} in a {}, of which the specification says nothing", what,
                                       is_of_lanes ? "vector's lane" : "builtin"));
    else
      reporter.fault(here, FaultKind::signed_overflow, what, nullptr, Harm::if_used);
  }
  if (evaluation.conversion_overflow == Hazard::certain)
    reporter.fault(here, FaultKind::conversion_overflow,
                   fmt::format("{} does not fit {}", shown(in.a, in.other), name_of(in.type)),
                   nullptr, Harm::if_used);
  if ((overflow == Hazard::possible && here.site.retry == Retry::none) ||
      evaluation.conversion_overflow == Hazard::possible)
    reporter.doubt(here, "this overflows for some of the values that a device may compute");
  if (evaluation.broke_finite_promise)
    reporter.doubt(here,
                   "a value is infinite or NaN, although the build options promise that none is");
  if (evaluation.bad_division != Hazard::none)
    reporter.doubt(
        here, "an integer is divided by zero, or the least one by -1, which compilers assume away");
  return is_fault;
}

}  // namespace cldelta::reference

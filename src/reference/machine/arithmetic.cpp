#include <fmt/core.h>

#include <array>

#include "case/data.h"
#include "reference/limits.h"
#include "reference/machine/machine.h"

namespace cldelta::reference {

Lane Machine::operand(Register from, lang::Scalar type) const {
  const Lane& value = lane(from);
  if (value.certainty != Certainty::ticket) return value;
  return known_order_->counters()[value.low].range(type, value);
}

void Machine::evaluate(const Instruction& in) {
  const Site& site = site_of(in);
  Evaluation evaluation{.rules = site.rules, .node = site.node->id};
  Lane result;
  switch (in.op) {
    case Op::unary:
      result = arithmetic(static_cast<lang::UnaryOp>(in.detail), in.type, operand(in.a, in.type),
                          evaluation);
      break;
    case Op::cast_integer:
      if (lane(in.a).certainty == Certainty::ticket && byte_size(in.type) == byte_size(in.other)) {
        result = lane(in.a);
        result.bits = canonical(in.type, result.bits);
        break;
      }
      [[fallthrough]];
    case Op::cast: result = cast(in.other, in.type, operand(in.a, in.other), evaluation); break;
    case Op::select:
      result = select_lane(in.other, operand(in.a, in.other), in.type, operand(in.b, in.type),
                           operand(static_cast<Register>(in.extra), in.type));
      break;
    case Op::from_half: result = half_to_float(operand(in.a, lang::Scalar::f16), evaluation); break;
    case Op::to_half:
      result =
          to_half(in.other, operand(in.a, in.other), static_cast<Rounding>(in.detail), evaluation);
      break;
    default: {
      const auto op = static_cast<lang::BinaryOp>(in.detail);
      const Lane left = operand(in.a, in.type);
      const Lane right = operand(in.b, in.other);
      result = is_comparison(op) ? compare(op, in.type, left, right, evaluation)
                                 : arithmetic(op, in.type, left, in.other, right, evaluation);
      if (result.cause == Cause::contraction && !result.is_certain() && left.is_certain() &&
          right.is_certain())
        result.cause = site.fusing;
    }
  }
  report_hazards(in, evaluation);
  lane(in.out) = result;
}

void Machine::call_builtin(const Instruction& in) {
  const Site& site = site_of(in);
  const BoundBuiltin& builtin = code_.builtins[in.extra];
  Register next = in.a;
  for (const lang::Type& parameter : builtin.parameters)
    for (unsigned i = 0; parameter.is_numeric() && i < parameter.lanes; ++i, ++next)
      builtin_arguments_[next - in.a] = operand(next, parameter.scalar);
  Evaluation evaluation{.rules = site.rules, .node = site.node->id};
  builtin.function(std::span(builtin_arguments_).first(next - in.a),
                   {&lane(in.out), builtin.result_lanes}, evaluation);
  report_hazards(in, evaluation);
}

void Machine::report_hazards(const Instruction& in, const Evaluation& evaluation) {
  const auto shown = [&](Register from, lang::Scalar type) {
    return cases::format_scalar(type, lane(from).bits);
  };
  if (evaluation.signed_overflow == Hazard::certain) {
    std::string operation;
    if (in.op == Op::call_builtin)
      operation = site_of(in).node->as<lang::BuiltinCall>().name + "()";
    else if (in.op == Op::unary)
      operation = fmt::format("-({})", shown(in.a, in.type));
    else
      operation =
          fmt::format("{} {} {}", shown(in.a, in.type),
                      spelling(static_cast<lang::BinaryOp>(in.detail)), shown(in.b, in.other));
    const lang::Scalar type = in.op == Op::call_builtin ? site_of(in).node->type.scalar : in.type;
    fault(in, FaultKind::signed_overflow, fmt::format("{} overflows {}", operation, name_of(type)));
  }
  if (evaluation.conversion_overflow == Hazard::certain)
    fault(in, FaultKind::conversion_overflow,
          fmt::format("{} does not fit {}", shown(in.a, in.other), name_of(in.type)));
  if (evaluation.signed_overflow == Hazard::possible ||
      evaluation.conversion_overflow == Hazard::possible)
    doubt(in, "this overflows for some of the values that a device may compute");
  if (evaluation.broke_finite_promise)
    doubt(in, "a value is infinite or NaN, although the build options promise that none is");
  if (evaluation.bad_division != Hazard::none)
    doubt(in, "an integer is divided by zero, or the least one by -1, which compilers assume away");
}

bool Machine::decide(const Instruction& in) {
  const Lane value = operand(in.a, in.type);
  Evaluation evaluation{.node = site_of(in).node->id};
  const Lane truth = compare(lang::BinaryOp::not_equal, in.type, value, exact_lane(0), evaluation);
  if (truth.is_certain()) return truth.bits != 0;
  return fork(in, {.type = in.type,
                   .value = value,
                   .is_branch = true,
                   .outcomes = {truth.bits, truth.bits ^ 1}}) != 0;
}

void Machine::settle(const Instruction& in) {
  constexpr std::size_t worth_a_fork = 3;
  const Lane value = lane(in.out);
  if (value.cause == Cause::atomic_order) return;
  if (auto values = possible_values(in.type, value, worth_a_fork))
    lane(in.out) = exact_lane(fork(in, {.type = in.type, .value = value, .outcomes = *values}));
}

std::uint64_t Machine::pin(const Instruction& in, Register from, lang::Scalar type) {
  if (lane(from).is_certain()) return lane(from).bits;
  const Lane value = operand(from, type);
  const auto values = possible_values(type, value, max_fork_values);
  return fork(in, {.type = type, .value = value, .outcomes = values.value_or(Bits{})});
}

std::uint64_t Machine::fork(const Instruction& in, Fork fork) {
  if (fork.outcomes.size() == 1) return fork.outcomes.front();
  const std::uint64_t nominal = fork.outcomes.empty() ? fork.value.bits : fork.outcomes.front();
  if (fork.value.cause == Cause::atomic_order) {
    doubt(in, "the order of atomic operations decides a branch or an address");
    return nominal;
  }
  if (fork.value.certainty == Certainty::unspecified && fork.value.cause != Cause::accuracy) {
    doubt(in, "a branch or an address depends on an unspecified value");
    return nominal;
  }
  if (fork.outcomes.empty()) {
    doubt(in, "an address or a switch depends on a value that a device may compute in many ways");
    return nominal;
  }
  if (route_) {
    if (route_->position == route_->choices.size())
      route_->choices.emplace_back(0, fork.outcomes.size());
    return fork.outcomes[route_->choices[route_->position++].first];
  }
  ++run_.forks;
  fork.node = site_of(in).node->id;
  fork.work_item = item_->global_id;
  const std::uint32_t number = unit() == Unit::work_item ? item_->number
                               : unit() == Unit::group   ? group_
                                                         : 0;
  forks_.try_emplace(number, std::move(fork));
  return nominal;
}

}  // namespace cldelta::reference

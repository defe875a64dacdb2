#include "reducer/search/implementation_defined.h"

#include <cstdint>

#include "lang/builtin_calls.h"

namespace cldelta::reducer {
namespace {

using lang::Node;
using lang::Scalar;

/// A traced run is several times as slow, and a later, shorter candidate is checked anyway.
constexpr std::uint64_t most_steps_to_trace = 1'000'000;

bool holds(Scalar to, Scalar from, std::uint64_t bits) {
  return lang::canonical(to, bits) == bits &&
         (lang::is_signed(from) || static_cast<std::int64_t>(bits) >= 0);
}

bool converts_to_signed(const Node& node) {
  const lang::Builtin* builtin = lang::builtin_of(node);
  const bool converts = builtin ? builtin->family == lang::Family::convert && !builtin->saturates
                                : node.is<lang::Cast>();
  return converts && node.type.is_integral() && lang::is_signed(node.type.scalar) &&
         node.child(0).type.is_integral();
}

/// Without a trace, whether it may be.
bool is_implementation_defined(const Node& node, const reference::Trace* trace) {
  if (const lang::Builtin* builtin = lang::builtin_of(node);
      builtin && builtin->family == lang::Family::reinterpret) {
    const unsigned from = node.child(0).type.lanes, to = node.type.lanes;
    return from != to && !(from == 4 && to == 3);
  }
  if (!converts_to_signed(node)) return false;
  const Node& operand = node.child(0);
  const Scalar from = operand.type.scalar, to = node.type.scalar;
  if (const auto* literal = operand.get_if<lang::Literal>()) return !holds(to, from, literal->bits);
  if (from == to || lang::byte_size(from) < lang::byte_size(to)) return false;
  if (!trace) return true;
  const reference::Observation* seen = trace->find(operand.id);
  return seen && !(holds(to, from, seen->lowest) && holds(to, from, seen->highest));
}

std::size_t count_places(const lang::Program& program, const reference::Trace* trace) {
  std::size_t places = 0;
  lang::walk(program, [&](const Node& node) { places += is_implementation_defined(node, trace); });
  return places;
}

}  // namespace

ImplementationDefinedCheck::ImplementationDefinedCheck(const lang::Program& program,
                                                       const reference::Trace& trace)
    : places_(trace.observations.empty() ? SIZE_MAX : count_places(program, &trace)) {}

bool ImplementationDefinedCheck::admits(const cases::Case& test, const reference::Run& run,
                                        reference::Settings settings) const {
  if (run.steps > most_steps_to_trace || count_places(test.program, nullptr) <= places_)
    return true;
  settings.trace = true;
  settings.sub_groups = run.sub_groups;
  const reference::Trace trace = reference::run(test, settings).trace;
  return count_places(test.program, &trace) <= places_;
}

}  // namespace cldelta::reducer

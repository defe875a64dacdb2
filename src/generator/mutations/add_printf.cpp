#include <fmt/core.h>

#include "generator/grow/aggregates.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/values.h"
#include "generator/sites.h"
#include "lang/print_format.h"

namespace cldelta::generator::mutations {
namespace {

std::string draw_conversion(Random& random, const Type& type) {
  const char* const flag = random.pick({"", "", "", "-", "0"});
  const char* const width = random.pick({"", "", "", "1", "12", ".3", "40.20"});
  const char letter =
      type.is_floating() ? random.pick({'f', 'e', 'g', 'a'}) : random.pick({'d', 'u', 'x', 'o'});
  return fmt::format("%{}{}{}{}", flag, width, lang::printf_size_of(type), letter);
}

/// Adds a value, as the call would promote it, and returns its conversion.
std::string add_value(Scope& scope, Nodes& arguments) {
  const Type type = scope.palette.draw_numeric(scope.random);
  const bool becomes_double = type.is_scalar() && type.is_floating();
  if (scope.random.chance(15) || (becomes_double && !scope.palette.permits("double"))) {
    arguments.push_back(string_literal(scope, "text"));
    return "%s";
  }
  const Type passed = becomes_double     ? numeric_type(Scalar::f64)
                      : type.is_scalar() ? lang::promoted(type)
                                         : type;
  arguments.push_back(scope.build.convert(grow_term(scope, type, 1), passed));
  return draw_conversion(scope.random, passed);
}

}  // namespace

/// Has the first few work-items print some values. What they print is not compared, but drivers
/// lower the call in code of their own, and it splits the kernel around it.
bool add_printf(Draft& draft) {
  if (lang::body_of(draft.kernel).children.empty() || !draft.palette.permits("printf") ||
      !draft.palette.permits("string"))
    return false;
  const Term item = item_number(draft);
  const Term is_early = item < draft.random.between(1, 4);
  const Site site = draw_converged_site(draft);
  Scope scope = Scope(draft, site).diverged();
  Nodes arguments;
  std::string format;
  for (unsigned count = draft.random.between(0, 4); count > 0; --count)
    format += add_value(scope, arguments) + ' ';
  arguments.insert(arguments.begin(), string_literal(scope, format + '\n'));
  const NodePtr call = draft.build.builtin_call("printf", int_type(), std::move(arguments));
  draft.insert(site, {draft.build.if_(is_early, call)});
  return true;
}

}  // namespace cldelta::generator::mutations

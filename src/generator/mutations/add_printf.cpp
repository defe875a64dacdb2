#include <fmt/core.h>

#include "generator/grow/aggregates.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"
#include "lang/print_format.h"

namespace cldelta::generator::mutations {
namespace {

/// Flags, a width and a precision, of those that are defined for the letter.
std::string draw_style(Random& random, char letter) {
  const auto is_one_of = [&](std::string_view letters) {
    return letters.find(letter) != letters.npos;
  };
  std::string style;
  if (random.chance(15)) style += '-';
  if (!is_one_of("ouxXcs") && random.chance(20)) style += random.pick({'+', ' '});
  if (!is_one_of("diucs") && random.chance(15)) style += '#';
  if (!is_one_of("cs") && random.chance(15)) style += '0';
  if (random.chance(40)) style += random.pick({"1", "4", "12", "40"});
  if (letter != 'c' && random.chance(35)) style += random.pick({".0", ".1", ".3", ".8", ".20"});
  return style;
}

/// Adds an argument, as the call would promote it, and returns its conversion.
std::string add_value(Scope& scope, Nodes& arguments) {
  Random& random = scope.random;
  const Type type = scope.palette.draw_numeric(random);
  const bool becomes_double = type.is_scalar() && type.is_floating();
  if (random.chance(12) || (becomes_double && !scope.palette.permits("double"))) {
    arguments.push_back(string_literal(scope, random.pick({"text", "", "50%d", "a longer text"})));
    return fmt::format("%{}s", draw_style(random, 's'));
  }
  if (random.chance(8)) {
    arguments.push_back(grow_variable(scope, int_type(), {4, true}).term + 'a');
    return fmt::format("%{}c", draw_style(random, 'c'));
  }
  const Type passed = becomes_double     ? numeric_type(Scalar::f64)
                      : type.is_scalar() ? lang::promoted(type)
                                         : type;
  arguments.push_back(scope.build.convert(grow_term(scope, type, 1), passed));
  const char letter =
      random.pick(std::string_view(type.is_floating() ? "fffFeEggGaA" : "ddiuuxXo"));
  std::string size = lang::printf_size_of(passed);
  if (size.empty() && passed.is_integral() && random.chance(20)) size = random.pick({"h", "hh"});
  return fmt::format("%{}{}{}", draw_style(random, letter), size, letter);
}

NodePtr grow_printf(Scope& scope) {
  Nodes arguments;
  std::string format;
  for (unsigned count = scope.random.between(0, 4); count > 0; --count) {
    format += add_value(scope, arguments);
    format += scope.random.pick({" ", " ", " ", " | ", " %% "});
  }
  arguments.insert(arguments.begin(), string_literal(scope, format + "end\n"));
  return scope.build.builtin_call("printf", int_type(), std::move(arguments));
}

/// The call of a new function that prints its parameter, among other things.
NodePtr grow_printing_call(Scope& scope) {
  const Type type = scope.palette.draw_numeric(scope.random);
  const Term argument = grow_term(scope, type, 0);
  Scope helper(scope.draft);
  const NodePtr parameter = scope.build.parameter(scope.draft.name("x"), type);
  helper.add(parameter, {.bound = usual_bound(type.scalar)});
  const NodePtr printing = grow_printf(helper);
  return scope.build.call(*declare_helper(scope.draft, Type(), {parameter}, {printing}),
                          {argument});
}

}  // namespace

/// Has the first few work-items print some values, perhaps in a branch, a loop or a function. The
/// text is compared.
bool add_printf(Draft& draft) {
  if (lang::body_of(draft.kernel).children.empty() || !draft.palette.permits("printf") ||
      !draft.palette.permits("string"))
    return false;
  const Term item = item_number(draft);
  const Term is_early = item < draft.random.between(1, 4);
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  // The results must stay as they are.
  for (Source& source : scope.locals) source.facts.writable = false;
  Nodes body = under_some_control(scope, [](Scope& inner) {
    return Nodes{inner.random.chance(inner.palette.weight("call", 35)) ? grow_printing_call(inner)
                                                                       : grow_printf(inner)};
  });
  if (draft.random.chance(20)) body.push_back(grow_printf(scope));
  draft.insert(site, {draft.build.if_(is_early, draft.build.block(std::move(body)))});
  return true;
}

}  // namespace cldelta::generator::mutations

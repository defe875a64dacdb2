// Tweaks that tell the compiler how to go about it: qualifiers, attributes, pragmas and options.
#include <fmt/core.h>

#include <algorithm>

#include "case/source.h"
#include "lang/builtin_calls.h"
#include "reducer/editing/options.h"
#include "reducer/workarounds/tweak.h"

namespace cldelta::reducer {
namespace {

bool is_barrier_call(const Node& node) { return lang::is_call_of(node, lang::Operation::barrier); }

bool has_surviving_float(const LocatedSource& source) {
  return std::ranges::any_of(source.syntax.nodes(), [&](const Node* node) {
    return node->type.is_floating() && lang::is_expression(*node) && source.survives(*node);
  });
}

}  // namespace

Tweaks make_variables_volatile(const LocatedSource& source) {
  Tweak tweak{"declare a variable as `volatile`"};
  for (const Node* variable : source.syntax.all<lang::Variable>()) {
    const Type& element = lang::innermost_element(variable->type);
    const std::optional<std::size_t> start = source.start_of(*variable);
    const bool is_involved =
        source.survives(*variable) ||
        std::ranges::any_of(source.syntax.uses(variable->id),
                            [&](const Node* use) { return source.survives(*use); });
    if (is_involved && start && source.syntax.parent(*variable) && !element.is_volatile &&
        (element.is_numeric() || element.is_record()) &&
        element.space != lang::AddressSpace::constant &&
        source.tokens[*source.place_of(*variable)].text == lang::name_of(*variable))
      tweak.sites.push_back({{source.before(*start, "volatile ")}});
  }
  return {std::move(tweak)};
}

Tweaks hint_at_loops(const LocatedSource& source) {
  Tweaks tweaks;
  for (const std::string pragma : {"#pragma unroll 1", "#pragma unroll"}) {
    Tweak& tweak = tweaks.emplace_back(Tweak{fmt::format("give a loop `{}`", pragma)});
    for (const Node* loop : source.syntax.nodes()) {
      if (!lang::is_loop(*loop) || !lang::attributes_of(*loop).empty() || !source.place_of(*loop))
        continue;
      if (const std::optional<TextEdit> edit = source.lines_above(*source.place_of(*loop), pragma))
        (source.holds_survivor(*loop) ? tweak.sites : tweak.other_sites).push_back({{*edit}});
    }
  }
  return tweaks;
}

Tweaks hint_at_functions(const LocatedSource& source) {
  Tweak apart{"mark a function as `noinline`"};
  Tweak joined{"mark a function as `always_inline`"};
  for (const Node* function : source.syntax.all<lang::Function>()) {
    const std::optional<std::size_t> start = source.start_of(*function);
    if (!start || function == cases::kernel_of(source.test) || !source.holds_survivor(*function))
      continue;
    const auto marked = [&](const std::string& attribute, std::string_view opposite) {
      for (std::size_t at = *start; at < *source.place_of(*function); ++at)
        if (source.tokens[at].text == opposite)
          return TweakSite{{source.instead_of(at, attribute)}};
      return TweakSite{{source.before(*start, fmt::format("__attribute__(({})) ", attribute))}};
    };
    if (!lang::find_attribute(*function, "noinline"))
      apart.sites.push_back(marked("noinline", "always_inline"));
    if (!lang::find_attribute(*function, "always_inline"))
      joined.sites.push_back(marked("always_inline", "noinline"));
  }
  return {std::move(apart), std::move(joined)};
}

Tweaks drop_restrict(const LocatedSource& source) {
  Tweak tweak{"drop `restrict`"};
  for (const Node* pointer : source.syntax.nodes()) {
    const std::optional<std::size_t> name = source.place_of(*pointer);
    if (!is_object(*pointer) || !pointer->type.is_restrict || !name) continue;
    for (std::size_t at = *name; at-- > 0 && source.tokens[at].is_identifier();)
      if (source.tokens[at].text.find("restrict") != std::string_view::npos)
        (source.survives(*pointer) ? tweak.sites : tweak.other_sites)
            .push_back({{source.instead_of(at, "")}});
  }
  return {std::move(tweak)};
}

/// Around a branch or a loop that holds a barrier, at the top level of its function. All work-items
/// that reach its barriers reach these too.
Tweaks add_barriers(const LocatedSource& source) {
  Tweak tweak{"add a barrier"};
  for (const Node* function : source.syntax.all<lang::Function>()) {
    const Nodes& statements = lang::body_of(*function).children;
    const auto needs_one = [&](const NodePtr& statement) {
      return !lang::is_expression(*statement) && lang::contains(*statement, is_barrier_call) &&
             source.holds_survivor(*statement);
    };
    for (std::size_t at = 0; at < statements.size(); ++at) {
      const Node& statement = *statements[at];
      if (lang::contains(statement, [](const Node& part) { return part.is<lang::Return>(); }) &&
          !needs_one(statements[at]))
        break;
      if (!needs_one(statements[at]) && (at == 0 || !needs_one(statements[at - 1]))) continue;
      std::optional<std::size_t> start = source.start_of(statement);
      if (!start || !lang::attributes_of(statement).empty()) continue;
      if (const std::optional<TextEdit> edit =
              source.lines_above(*start, "barrier(CLK_LOCAL_MEM_FENCE);"))
        tweak.sites.push_back({{*edit}});
    }
  }
  return {std::move(tweak)};
}

Tweaks forbid_contraction(const LocatedSource& source) {
  Tweak tweak{"turn `FP_CONTRACT` off"};
  const Sites functions = source.syntax.all<lang::Function>();
  const auto first = std::ranges::find_if(
      functions, [&](const Node* function) { return source.holds_survivor(*function); });
  if (first != functions.end() && has_surviving_float(source))
    if (const auto edit = source.above_function_of(**first, "#pragma OPENCL FP_CONTRACT OFF\n\n"))
      tweak.sites.push_back({{*edit}});
  return {std::move(tweak)};
}

Tweaks change_options(const LocatedSource& source) {
  const std::string& options = source.test.options;
  const std::vector<std::string> given = whole_options(options);
  Tweaks tweaks;
  // Each only widens what a compiler may do.
  for (const char* option :
       {"-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations", "-cl-finite-math-only",
        "-cl-no-signed-zeros", "-cl-mad-enable", "-cl-denorms-are-zero", "-cl-opt-disable"})
    if (std::ranges::count(given, option))
      tweaks.push_back({.description = fmt::format("build without `{}`", option),
                        .options = without_option(options, option)});
  const auto add = [&](const std::string& option) {
    if (!std::ranges::count(given, option))
      tweaks.push_back({.description = fmt::format("build with `{}`", option),
                        .options = options + (options.empty() ? "" : " ") + option});
  };
  if (source.target.correctly_rounded_divide_sqrt && has_surviving_float(source))
    add("-cl-fp32-correctly-rounded-divide-sqrt");
  add("-cl-opt-disable");
  return tweaks;
}

}  // namespace cldelta::reducer

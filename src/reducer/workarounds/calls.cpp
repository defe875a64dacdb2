// Tweaks that give a call of a builtin another callee. Only the name changes, so they reach into
// macros too.
#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>

#include "lang/builtin_calls.h"
#include "lang/printer.h"
#include "reducer/workarounds/identities.h"
#include "reducer/workarounds/tweak.h"

namespace cldelta::reducer {
namespace {

constexpr std::string_view parameter_names = "abcd";

/// What to call in the place of a builtin.
struct Callee {
  std::string description;
  std::string name;
  std::vector<std::string> definitions;
};

/// The types of a call's result and then of its arguments.
using CallTypes = std::vector<Type>;

CallTypes types_of_call(const Node& call) {
  CallTypes types = {call.type};
  for (const NodePtr& argument : call.children) types.push_back(argument->type);
  // A helper may stand above a typedef.
  for (Type& type : types)
    if (type.is_numeric()) type = lang::numeric_type(type.scalar, type.lanes);
  return types;
}

/// "plain_ldexp_float4_int"
std::string helper_name(const LocatedSource& source, std::string_view prefix, const Node& call,
                        const CallTypes& types) {
  std::string name = fmt::format("{}_{}", prefix, call.as<lang::BuiltinCall>().name);
  for (std::size_t at = 1; at < types.size(); ++at)
    if (at == 1 || !lang::same_type(types[at], types[at - 1]))
      name += '_' + (types[at].is_pointer() ? std::string(lang::name_of(types[at].element->space))
                                            : lang::numeric_name(types[at]));
  return source.unused_name(name);
}

std::string helper_text(const LocatedSource& source, const std::string& name,
                        const CallTypes& types, const std::string& body) {
  const auto spelled = [&](const Type& type) { return lang::print(source.test.program, type); };
  std::vector<std::string> parameters;
  for (std::size_t at = 1; at < types.size(); ++at)
    parameters.push_back(fmt::format("{}{}{}", spelled(types[at]),
                                     types[at].is_pointer() ? "" : " ", parameter_names[at - 1]));
  return fmt::format("{} {}({}) {{\n  {}\n}}", spelled(types[0]), name, fmt::join(parameters, ", "),
                     boost::replace_all_copy(body, "\n", "\n  "));
}

/// A helper that calls a function of scalars for each lane.
std::string lane_helper(const LocatedSource& source, const std::string& name,
                        const CallTypes& types, const std::string& of_scalars) {
  const auto lane = [&](const std::string& suffix) {
    std::vector<std::string> arguments;
    for (std::size_t at = 1; at < types.size(); ++at)
      arguments.push_back(parameter_names[at - 1] + (types[at].is_vector() ? suffix : ""));
    return fmt::format("{}({})", of_scalars, fmt::join(arguments, ", "));
  };
  return helper_text(source, name, types, "return " + by_lanes(types[0], lane) + ';');
}

bool works_by_lanes(const lang::Builtin& builtin) {
  return builtin.is_pure &&
         (builtin.family == lang::Family::integer || builtin.family == lang::Family::math ||
          builtin.family == lang::Family::common ||
          builtin.operation == lang::Operation::bitselect);
}

/// The tokens that spell a call's name: its own, or those in the macros that may have given it.
std::vector<std::size_t> names_of_call(const LocatedSource& source, const Node& call) {
  const std::string& name = call.as<lang::BuiltinCall>().name;
  const std::optional<std::size_t> place = source.place_of(call);
  if (!place) return {};
  if (source.tokens[*place].text == name) return {*place};

  const CallTypes types = types_of_call(call);
  for (const Node* other : source.syntax.all<lang::BuiltinCall>())
    if (const auto at = source.place_of(*other);
        other->as<lang::BuiltinCall>().name == name && (!at || source.tokens[*at].text != name) &&
        !std::ranges::equal(types_of_call(*other), types, lang::same_type))
      return {};
  std::vector<std::size_t> names;
  for (std::size_t at = *place; at <= source.end_of_call(*place); ++at)
    if (source.tokens[at].text == name) names.push_back(at);
  if (!names.empty()) return names;
  for (std::size_t at = 1; at < *place; ++at)
    if (source.tokens[at].in_directive && source.tokens[at].text == name &&
        source.tokens[at - 1].text != "define")
      names.push_back(at);
  return names;
}

/// A tweak for each description that `callees_for(builtin, call)` gives.
template <class CalleesFor>
Tweaks with_other_callees(const LocatedSource& source, CalleesFor callees_for) {
  const Sites calls = source.syntax.all<lang::BuiltinCall>();
  // A driver makes all vector loads and stores in one way, so they share their bugs.
  const auto kin_of = [](const lang::Builtin* builtin) {
    return builtin && builtin->family == lang::Family::vector_memory ? lang::find_builtin("vload2")
                                                                     : builtin;
  };
  std::map<const lang::Builtin*, bool> survives;
  for (const Node* call : calls)
    survives[kin_of(lang::builtin_of(*call))] |= source.survives(*call);

  Tweaks tweaks;
  for (const Node* call : calls) {
    const lang::Builtin* builtin = lang::builtin_of(*call);
    if (!builtin || !survives[kin_of(builtin)] || call->children.size() > parameter_names.size())
      continue;
    for (const Callee& callee : callees_for(*builtin, *call)) {
      TweakSite site;
      for (const std::size_t token : names_of_call(source, *call))
        site.edits.push_back(source.instead_of(token, callee.name));
      if (site.edits.empty()) continue;
      // A macro's other calls change with this one, and may come earlier.
      const bool is_in_macro = source.tokens[*source.place_of(*call)].text != builtin->name;
      const Node* caller =
          !is_in_macro ? call : *std::ranges::find(calls, builtin, [](const Node* other) {
            return lang::builtin_of(*other);
          });
      for (const std::string& definition : callee.definitions)
        site.helpers.push_back({definition, caller});
      auto tweak = std::ranges::find(tweaks, callee.description, &Tweak::description);
      if (tweak == tweaks.end()) tweak = tweaks.insert(tweak, {callee.description});
      (source.survives(*call) ? tweak->sites : tweak->other_sites).push_back(std::move(site));
    }
  }
  return tweaks;
}

/// The core's name for an extension's builtin, or the precise function for a quick one.
std::optional<std::string> plainer_name(const lang::Builtin& builtin, const Node& call) {
  const std::string name(lang::name_of(builtin.operation));
  const bool is_plainer = builtin.is_extension_spelling
                              ? lang::byte_size(call.type.scalar) == 4
                              : builtin.precision != lang::Precision::full;
  return is_plainer && lang::find_builtin(name) ? std::optional(name) : std::nullopt;
}

/// A geometric function in the next wider type, in which its squares do not overflow.
std::optional<Callee> widened_geometry(const LocatedSource& source, const lang::Builtin& builtin,
                                       const Node& call) {
  const bool is_half = call.type.scalar == lang::Scalar::f16;
  if (builtin.family != lang::Family::geometric || builtin.precision != lang::Precision::full ||
      !(is_half || (call.type.scalar == lang::Scalar::f32 && source.target.has("cl_khr_fp64"))))
    return std::nullopt;
  const lang::Scalar wider = is_half ? lang::Scalar::f32 : lang::Scalar::f64;
  const CallTypes types = types_of_call(call);
  std::vector<std::string> arguments;
  for (std::size_t at = 1; at < types.size(); ++at)
    arguments.push_back(fmt::format("convert_{}({})",
                                    lang::numeric_name(lang::numeric_type(wider, types[at].lanes)),
                                    parameter_names[at - 1]));
  const std::string name = helper_name(source, "safe", call, types);
  return Callee{fmt::format("compute `{}` in `{}`", builtin.name, lang::name_of(wider)),
                name,
                {helper_text(source, name, types,
                             fmt::format("return convert_{}({}({}));", lang::numeric_name(types[0]),
                                         builtin.name, fmt::join(arguments, ", ")))}};
}

/// vloadN or vstoreN as an access of each element.
Callee elementwise_access(const LocatedSource& source, const lang::Builtin& builtin,
                          const Node& call) {
  const bool is_load = builtin.operation == lang::Operation::vload;
  CallTypes types = types_of_call(call);
  Type element = lang::numeric_type(types.back().element->scalar);
  element.space = types.back().element->space;
  element.is_const = is_load;
  types.back() = lang::pointer_to(element);
  std::vector<std::string> accesses;
  for (unsigned lane = 0; lane < builtin.lanes; ++lane)
    accesses.push_back(is_load ? fmt::format("b[{} * a + {}]", builtin.lanes, lane)
                               : fmt::format("c[{0} * b + {1}] = a.s{1:x};", builtin.lanes, lane));
  const std::string name = helper_name(source, lang::name_of(element.scalar), call, types);
  const std::string body = is_load ? fmt::format("return ({})({});", lang::numeric_name(types[0]),
                                                 fmt::join(accesses, ", "))
                                   : fmt::format("{}", fmt::join(accesses, "\n"));
  return {"do vector loads and stores element by element",
          name,
          {helper_text(source, name, types, body)}};
}

}  // namespace

Tweaks respell_calls(const LocatedSource& source) {
  return with_other_callees(source, [&](const lang::Builtin& builtin, const Node& call) {
    std::vector<Callee> callees;
    if (const std::optional<std::string> name = plainer_name(builtin, call))
      callees.push_back({fmt::format("call `{}` in place of `{}`", *name, builtin.name), *name});
    if (std::optional<Callee> wide = widened_geometry(source, builtin, call))
      callees.push_back(std::move(*wide));
    if (call.type.is_vector() && !works_by_lanes(builtin)) return callees;

    const CallTypes types = types_of_call(call);
    CallTypes scalars = types;
    for (Type& type : scalars)
      if (type.is_vector()) type = lang::numeric_type(type.scalar);
    for (const Identity& identity : identities_for(builtin, call, source.target)) {
      Callee callee{fmt::format("compute `{}` {}", builtin.name, identity.description),
                    helper_name(source, "safe", call, types)};
      const std::string of_scalars = helper_name(source, "safe", call, scalars);
      callee.definitions = {helper_text(source, of_scalars, scalars, identity.body)};
      if (call.type.is_vector())
        callee.definitions.push_back(lane_helper(source, callee.name, types, of_scalars));
      callees.push_back(std::move(callee));
    }
    return callees;
  });
}

Tweaks scalarize_calls(const LocatedSource& source) {
  return with_other_callees(source, [&](const lang::Builtin& builtin, const Node& call) {
    if (builtin.operation == lang::Operation::vload || builtin.operation == lang::Operation::vstore)
      return std::vector<Callee>{elementwise_access(source, builtin, call)};
    if (!call.type.is_vector() || !works_by_lanes(builtin)) return std::vector<Callee>();
    const CallTypes types = types_of_call(call);
    const std::string name = helper_name(source, "lanewise", call, types);
    return std::vector<Callee>{{fmt::format("compute `{}` lane by lane", builtin.name),
                                name,
                                {lane_helper(source, name, types, builtin.name)}}};
  });
}

Tweaks hide_arguments(const LocatedSource& source) {
  return with_other_callees(source, [&](const lang::Builtin& builtin, const Node& call) {
    const CallTypes types = types_of_call(call);
    if (!builtin.is_pure || builtin.family == lang::Family::work_item ||
        builtin.family == lang::Family::reinterpret || builtin.uses_sub_groups ||
        types.size() < 2 || !std::ranges::all_of(types, &Type::is_numeric))
      return std::vector<Callee>();
    std::string body;
    std::vector<std::string> copies;
    for (std::size_t at = 1; at < types.size(); ++at) {
      copies.push_back(fmt::format("hidden_{}", parameter_names[at - 1]));
      body += fmt::format("volatile {} {} = {};\n", lang::numeric_name(types[at]), copies.back(),
                          parameter_names[at - 1]);
    }
    body += fmt::format("volatile {} result = {}({});\nreturn result;",
                        lang::numeric_name(types[0]), builtin.name, fmt::join(copies, ", "));
    const std::string name = helper_name(source, "opaque", call, types);
    return std::vector<Callee>{
        {fmt::format("pass the arguments and the result of `{}` through volatile temporaries",
                     builtin.name),
         name,
         {helper_text(source, name, types, body)}}};
  });
}

}  // namespace cldelta::reducer

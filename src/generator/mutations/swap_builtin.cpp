#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

bool can_stand_for(const Overload& overload, const Node& call) {
  const lang::Builtin& old = *builtin_of(call);
  const lang::Builtin& builtin = *overload.builtin;
  const std::vector<Type>& parameters = overload.signature.parameters;
  const auto same = [](const Type& type, const NodePtr& argument) {
    return lang::same_type(type, argument->type);
  };
  return &builtin != &old && builtin.family == old.family &&
         builtin.accuracy.kind == old.accuracy.kind &&
         builtin.precondition == lang::Precondition::none &&
         std::equal(parameters.begin(), parameters.end(), call.children.begin(),
                    call.children.end(), same);
}

}  // namespace

/// Replaces a builtin by another of its family, with the same signature and as exact.
bool swap_builtin(Draft& draft) {
  const auto& by_result = draft.dialect.catalogue->by_result;
  const Node* call = draw_node(draft, [&](const Node& candidate) {
    const lang::Builtin* builtin = builtin_of(candidate);
    return builtin && builtin->is_pure && builtin->family != lang::Family::work_item &&
           builtin->family != lang::Family::convert && is_data(draft, candidate) &&
           by_result.contains({candidate.type.scalar, candidate.type.lanes});
  });
  if (!call) return false;
  std::vector<std::string> names;
  for (const Overload& overload : by_result.at({call->type.scalar, call->type.lanes}))
    if (can_stand_for(overload, *call) && draft.palette.permits(overload))
      names.push_back(overload.builtin->name);
  if (names.empty()) return false;
  draft.replace(*call, lang::with_form(*call, lang::BuiltinCall{draft.random.pick(names)}));
  return true;
}

}  // namespace cldelta::generator::mutations

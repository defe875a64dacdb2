#include <map>

#include "lang/builtin_calls.h"
#include "reducer/pass.h"

namespace cldelta::reducer {

/// Puts its operand, or the value that it gave, in the place of every call of one sub-group or
/// work-group function. While one is left, work-items must reach it together, and cannot be fewer.
Moves drop_collectives(const Subject& subject) {
  std::map<std::string_view, Sites> by_name;
  for (const Node* call : subject.syntax.all<lang::BuiltinCall>())
    if (const lang::Builtin* builtin = lang::builtin_of(*call);
        builtin && (builtin->family == lang::Family::collective || builtin->uses_sub_groups) &&
        call->type.is_numeric())
      by_name[builtin->name].push_back(call);

  Moves moves;
  for (const auto& [name, calls] : by_name) {
    Move operands{.worth = 2};
    Move values{.worth = 2};
    for (const Node* call : calls) {
      const reference::Observation* seen = subject.sample(*call);
      values.edits.push_back(lang::replace(
          *call,
          subject.literal_for(*call, seen ? seen->first : reference::Bits(call->type.lanes))));
      if (!call->children.empty() && lang::same_type(call->child(0).type, call->type))
        operands.edits.push_back(lang::replace(*call, call->children[0]));
    }
    if (operands.edits.size() == calls.size()) moves.push_back(std::move(operands));
    moves.push_back(std::move(values));
  }
  return moves;
}

}  // namespace cldelta::reducer

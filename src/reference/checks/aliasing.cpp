#include "reference/checks/aliasing.h"

#include <fmt/core.h>

#include <algorithm>

namespace cldelta::reference {
namespace {

/// Whether `inner` is `outer`, or the type of a member of it at any depth.
bool holds_record(const lang::Layout& layout, lang::NodeId outer, lang::NodeId inner) {
  if (outer == inner) return true;
  std::vector<lang::NodeId> found{outer};
  for (std::size_t i = 0; i < found.size(); ++i)
    for (const lang::NodePtr& field : layout.record(lang::record_type(found[i])).children) {
      const lang::Type& type = innermost_element(field->type);
      if (type.record == inner) return true;
      if (type.is_record() && std::find(found.begin(), found.end(), type.record) == found.end())
        found.push_back(type.record);
    }
  return false;
}

}  // namespace

void check_aliasing(Reporter& reporter, const MemoryAccess& access) {
  const ExecutionPoint& here = access.here;
  Object& object = access.object;
  const Span span = access.span();
  const bool writes = modifies(access.kind);
  const Instruction& in = here.instruction;
  const Site& site = here.site;
  if (object.image || in.op == Op::check_access) return;
  // A retry loop exchanges the bits of any type, as every compiler lets it.
  if (in.op == Op::copy || in.op == Op::clear || (in.op == Op::atomic && site.retry != Retry::none))
    return object.types.forget(span.offset, span.size);
  if (site.may_alias && !writes) return;
  const AliasClass type = site.is_pointer ? AliasClass::pointer : alias_class(in.type);
  // An atomic update reads what it replaces.
  auto conflict = in.op == Op::atomic && writes
                      ? object.types.access(span.offset, span.size, type, false, true)
                      : std::nullopt;
  if (!conflict)
    conflict = object.types.access(span.offset, span.size, type, writes, site.is_by_builtin);
  if (!conflict || site.may_alias) return;
  const std::string what = fmt::format("{} as {}, where there is {}", describe_access(access),
                                       name_of(type), name_of(conflict->type));
  if (site.is_by_builtin || conflict->is_by_builtin)
    reporter.doubt(
        here,
        fmt::format("the kernel {}, and only some compilers let a builtin alias anything", what));
  else if (std::minmax({type, conflict->type}) == std::pair(AliasClass::short_, AliasClass::half))
    reporter.doubt(
        here,
        fmt::format("the kernel {}, as is customary and as the aliasing rules do not allow", what));
  else
    reporter.fault(here, FaultKind::strict_aliasing, what, &object);
}

void check_record_cast(Reporter& reporter, const ExecutionPoint& here, const lang::Layout& layout,
                       Object& object) {
  const lang::NodeId record = here.site.node->type.element->record;
  if (record == lang::NodeId::none) return;
  if (object.record == lang::NodeId::none) object.record = record;
  if (here.instruction.detail || !holds_record(layout, object.record, record))
    reporter.doubt(here, "one struct type is reached through a pointer to another");
}

}  // namespace cldelta::reference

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
  const bool is_typed = in.op == Op::load || in.op == Op::store;
  if (in.op == Op::atomic || (!writes && (!is_typed || site.may_alias))) return;
  if (!is_typed || (site.may_alias && site.node->is<lang::BuiltinCall>())) {
    object.types.forget(span.offset, span.size);
    return;
  }
  const AliasClass type = site.is_pointer ? AliasClass::pointer : alias_class(in.type);
  const auto actual = object.types.access(span.offset, span.size, type, writes);
  if (actual && !site.may_alias)
    reporter.fault(here, FaultKind::strict_aliasing,
                   fmt::format("{} as {}, where there is {}", describe_access(access),
                               name_of(type), name_of(*actual)),
                   &object);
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

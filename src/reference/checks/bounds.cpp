#include "reference/checks/bounds.h"

#include <fmt/core.h>

namespace cldelta::reference {

bool report_bad_access(Reporter& reporter, const MemoryAccess& access) {
  const auto& [here, object, pointer, size, kind] = access;
  const bool is_local_argument = object.argument && object.space == lang::AddressSpace::local;
  if (is_local_argument && pointer.covers(size) && pointer.offset % here.site.alignment == 0) {
    reporter.doubt(here,
                   "a local argument is accessed with a greater alignment than its type promises");
    return false;
  }
  const std::string what = describe_access(access);
  if (pointer.life != object.life) {
    reporter.fault(here, FaultKind::bad_pointer, what + ", whose lifetime has ended", &object);
    return true;
  }
  if (!pointer.covers(size)) {
    const bool is_whole = pointer.begin == 0 && pointer.end == object.contents.size();
    const bool is_inside = pointer.offset >= 0 && pointer.offset + size <= object.contents.size();
    reporter.fault(here, FaultKind::out_of_bounds,
                   is_whole || !is_inside || pointer.begin >= pointer.end
                       ? fmt::format("{}, which has {} bytes", what, object.contents.size())
                       : fmt::format("{} through a pointer to its {} only", what,
                                     describe_bytes(pointer.begin, pointer.end - pointer.begin)),
                   &object,
                   here.instruction.op == Op::load && !is_inside ? Harm::if_used : Harm::certain);
    return !is_inside;
  }
  if (modifies(kind) && object.is_read_only && !here.site.initializes)
    reporter.fault(here, FaultKind::const_write, what + ", which is const", &object);
  else
    reporter.fault(
        here, FaultKind::misaligned,
        fmt::format("{}, which is aligned to {}, as if that address were a multiple of {}", what,
                    object.alignment, here.site.alignment),
        &object);
  return false;
}

void report_bad_address(Reporter& reporter, const ExecutionPoint& here, const Lane& address,
                        AccessKind kind) {
  reporter.fault(here, FaultKind::bad_pointer,
                 fmt::format("{} memory through {}", verb_of(kind),
                             address.is_certain() && address.bits == 0 ? "a null pointer"
                                                                       : "a pointer to no object"));
}

}  // namespace cldelta::reference

#include "reference/checks/pending_copies.h"

#include <fmt/core.h>

#include <algorithm>

namespace cldelta::reference {

void PendingCopies::wait_for(std::uint64_t event) {
  std::erase_if(transfers_, [&](const Transfer& transfer) { return transfer.event == event; });
}

void PendingCopies::check(const MemoryAccess& access) {
  const Span span = access.span();
  for (const Transfer& transfer : transfers_) {
    if (transfer.object != access.pointer.object || (!transfer.writes && !modifies(access.kind)))
      continue;
    // The last element that starts before the access ends is the one that can overlap it.
    const std::uint64_t end = span.offset + span.size;
    if (end <= transfer.first.offset || transfer.count == 0) continue;
    const std::uint64_t element =
        std::min((end - 1 - transfer.first.offset) / transfer.stride, transfer.count - 1);
    if (transfer.first.offset + element * transfer.stride + transfer.first.size > span.offset)
      reporter_.fault(
          access.here, FaultKind::data_race,
          fmt::format("accesses byte {} of {} before waiting for the async copy{}", span.offset,
                      describe_object(access.object), describe_place(code_, transfer.site)),
          &access.object);
  }
}

void PendingCopies::check_none_left(WorkItem& item) {
  if (transfers_.empty()) return;
  const Instruction copy{.site = transfers_.front().site};
  transfers_.clear();
  reporter_.fault({copy, code_.sites[copy.site], item}, FaultKind::async_copy,
                  "ends without waiting for this copy");
}

}  // namespace cldelta::reference

#pragma once

#include <vector>

#include "reference/checks/reporter.h"

namespace cldelta::reference {

/// One side of an async copy.
struct Transfer {
  std::uint64_t event = 0;
  std::uint32_t object = 0;
  Span first;                ///< The first element.
  std::uint64_t stride = 0;  ///< In bytes.
  std::uint64_t count = 0;
  bool writes = false;
  std::uint32_t site = 0;
};

/// The async copies that a group has started and not waited for. The reference copies at once, but
/// a device may do so at any time until the wait, so their memory is out of reach until then.
class PendingCopies {
 public:
  PendingCopies(const Code& code, Reporter& reporter) : code_(code), reporter_(reporter) {}

  bool empty() const { return transfers_.empty(); }
  void add(const Transfer& transfer) { transfers_.push_back(transfer); }
  void wait_for(std::uint64_t event);

  void check(const MemoryAccess& access);
  /// For a group that has ended; the fault is put down to `item`.
  void check_none_left(WorkItem& item);

 private:
  const Code& code_;
  Reporter& reporter_;
  std::vector<Transfer> transfers_;
};

}  // namespace cldelta::reference

#pragma once

#include <map>

#include "case/printout.h"
#include "lang/print_format.h"
#include "reference/machine/atomic_order.h"

namespace cldelta::reference {

/// Runs the calls of printf, and keeps what each work-item prints.
class PrintLog {
 public:
  PrintLog(const Job& job, const AtomicOrder& order) : job_(job), order_(order) {}

  void print(const ExecutionPoint& here);
  cases::Printout take();

 private:
  /// The last of a work-item's lines is still open.
  using Lines = std::vector<cases::PrintedLine>;

  void append(Lines& lines, cases::PrintedPiece piece);

  const Job& job_;
  const AtomicOrder& order_;
  std::map<std::uint32_t, Lines> lines_;
  std::size_t bytes_ = 0;
  std::string obstacle_;
};

}  // namespace cldelta::reference

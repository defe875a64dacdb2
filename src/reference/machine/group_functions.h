#pragma once

#include <span>

#include "reference/machine/accesses.h"
#include "reference/machine/fork_choices.h"

namespace cldelta::reference {

/// Computes what the work-items of a group or a sub-group ask for together: reductions, scans,
/// votes, broadcasts, shuffles, and Intel's block reads and writes.
class GroupFunctions {
 public:
  GroupFunctions(const Job& job, Reporter& reporter, const AtomicOrder& order, Accesses& accesses,
                 ForkChoices& choices)
      : job_(job), reporter_(reporter), order_(order), accesses_(accesses), choices_(choices) {}

  /// The work-items are in order, and all wait at one call.
  void perform(std::span<WorkItem* const> active);

 private:
  /// Which work-item's value one of them gets, and from which argument.
  struct Source {
    std::int64_t position = 0;
    std::size_t argument = 0;
  };

  ExecutionPoint at(WorkItem& item) const { return paused_at(job_.code, item); }
  Lane argument_of(WorkItem& item, std::size_t argument, std::size_t lane = 0) const;
  Lane truth_of(WorkItem& item) const;
  /// Gives a work-item 0 or any other value for a Lane that is 0 or 1.
  void answer(WorkItem& item, const Lane& truth) const;
  std::uint64_t number_from(WorkItem& item, std::size_t argument);
  void require_equal(std::size_t argument);
  std::uint64_t cluster_size();

  void fold(std::span<WorkItem* const> items);
  void fold_clusters();
  void all_equal();
  void ballot();
  Source source_for(WorkItem& item);
  void exchange();
  void transfer_block();

  const Job& job_;
  Reporter& reporter_;
  const AtomicOrder& order_;
  Accesses& accesses_;
  ForkChoices& choices_;
  // Of the call in progress.
  std::span<WorkItem* const> active_;
  const LibraryCall* call_ = nullptr;
  const lang::Node* node_ = nullptr;
};

}  // namespace cldelta::reference

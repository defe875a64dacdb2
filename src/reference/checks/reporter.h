#pragma once

#include <string>
#include <string_view>

#include "reference/checks/memory_access.h"
#include "reference/state/job.h"

namespace cldelta::reference {

/// What a fault does to the results.
enum class Harm : std::uint8_t {
  certain,
  if_used,  ///< It only leaves one value unknown.
};

/// Turns what the checks find into a run's faults and doubts, with their line and work-item.
///
/// A run that weighs faults goes past all of them, and lists each in Run::faults. Where one leaves
/// a value unknown, that value has Cause::fault, and so has all that is computed from it. The fault
/// is harmless until such a value reaches an output, a branch or an address.
class Reporter {
 public:
  Reporter(const Job& job, Run& run) : job_(job), run_(run) {}

  /// Throws a Fault, unless the settings overlook its kind. `what` completes "work-item 3 ...".
  void fault(const ExecutionPoint& here, FaultKind kind, const std::string& what,
             const Object* object = nullptr, Harm harm = Harm::certain);
  /// The value that the latest fault leaves; `usual` if that fault is not being weighed.
  Lane left_by_fault(const ExecutionPoint& here, const Lane& usual) const {
    return weighs_latest_ ? unspecified_lane(usual.bits, Cause::fault, here.site.node->id) : usual;
  }
  /// Counts this as the latest fault if it has been weighed before, which spares its message.
  bool repeats_fault(const ExecutionPoint& here, FaultKind kind);
  bool weighs_faults() const { return job_.weighs_faults; }
  void note_harm(lang::NodeId fault) { mark_harmful(run_, fault); }
  static void mark_harmful(Run& run, lang::NodeId fault);
  void doubt(const ExecutionPoint& here, std::string_view what);
  /// Adds the doubts and the overlooked faults of later groups.
  void absorb(const Reporter& later);
  /// From now on, doubts say that they arose on a path other than the nominal one.
  void begin_replay() { is_replay_ = true; }

 private:
  bool lacks_doubt_at(lang::NodeId node) const;
  bool has_overlooked(FaultKind kind) const;

  const Job& job_;
  Run& run_;
  bool is_replay_ = false;
  bool weighs_latest_ = false;
};

// The phrases that messages share.

/// "`tile`", "a string", "a temporary".
std::string describe_object(const Object& object);
/// "byte 3", "bytes 4 to 7".
std::string describe_bytes(std::int64_t offset, std::uint32_t size);
/// "reads", "writes", "atomically updates".
std::string_view verb_of(AccessKind kind);
/// "reads bytes 4 to 7 of `tile`".
std::string describe_access(const MemoryAccess& access);
/// " on line 5"; nothing if the line is unknown.
std::string describe_place(const Code& code, std::uint32_t site);

}  // namespace cldelta::reference

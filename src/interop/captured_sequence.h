#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "capture/records.h"
#include "case/case.h"
#include "lang/target.h"

namespace cldelta::interop {

/// Launches of a captured program, on their way to being one case.
///
/// A launch shares a buffer with an earlier one if it passes the same memory object, and that still
/// holds what the earlier one returned. Whatever else changed it, such as the host or a launch that
/// is not saved, thus makes it a new buffer with the contents that it had then.
class CapturedSequence {
 public:
  /// `launch` is a case of the program with that number. Throws, with the reason, if it cannot
  /// follow the others in one case; an empty sequence takes any.
  void add(const cases::Case& launch, const capture::Snapshot& snapshot, const lang::Target& target,
           std::uint64_t most_bytes);

  void note_returned(const capture::Returned& returned);

  bool empty() const { return launches_.empty(); }
  /// Their numbers in the program.
  const std::vector<std::uint64_t>& launches() const { return launches_; }
  cases::Case to_case() &&;

 private:
  /// A buffer of the case, while it stands for a memory object.
  struct Tracked {
    cases::BufferId buffer{};
    std::uint64_t launch = 0;  ///< The last to pass it, as that `argument`.
    std::uint32_t argument = 0;
    std::optional<launch::Argument> returned;
  };

  std::optional<cases::BufferId> continued(const capture::MemoryObject& object,
                                           const cases::NamedBuffer& found) const;
  void add_program(const cases::Case& launch, std::uint64_t number, const lang::Target& target);

  cases::Case sequence_{.steps = {}};
  std::vector<std::uint64_t> launches_;
  std::vector<std::uint64_t> program_numbers_;
  std::vector<cases::Case> programs_;
  std::map<std::uint64_t, Tracked> tracked_;  ///< By handle.
  std::uint64_t bytes_ = 0;
};

}  // namespace cldelta::interop

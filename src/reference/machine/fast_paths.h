#pragma once

#include <vector>

#include "reference/machine/accesses.h"

namespace cldelta::reference {

/// Runs the instructions that meet nothing unusual: exact integers, ordinary floats, certain
/// branches, and accesses that no check has anything to say about. They are nearly all, so each has
/// a function for its operation and type, which ends by calling that of the next instruction.
class FastPaths {
 public:
  FastPaths(const Job& job, Accesses& accesses);

  /// Runs from the work-item's next instruction, for at most `steps`, and returns how many it took.
  /// If that is fewer, the work-item stands at an instruction that is not for a fast path.
  std::int64_t run(WorkItem& item, std::int64_t steps) const {
    // Without optimization the calls nest, so the stack limits their number.
    constexpr std::int64_t longest_chain = 512;
    Context context{geometry_,       accesses_,           item, accesses_.is_watched(item),
                    decoded_.data(), &decoded_[item.next]};
    std::int64_t left = steps;
    for (std::int64_t unused = 0; unused == 0 && left > 0;) {
      const std::int64_t chain = std::min(left, longest_chain);
      unused = context.next->handler(context.next, item.registers, chain, context);
      left -= chain - unused;
    }
    item.next = context.next - decoded_.data();
    return steps - left;
  }

  struct Decoded;
  struct Context {
    const Geometry& geometry;
    Accesses& accesses;
    WorkItem& item;
    bool is_watched = false;  ///< See Accesses. No fast path changes it.
    const Decoded* first = nullptr;
    const Decoded* next = nullptr;  ///< Where a chain of handlers has stopped.
  };
  /// Returns the steps that are left.
  using Handler = std::int64_t (*)(const Decoded*, Lane* registers, std::int64_t steps, Context&);
  /// An instruction, with its registers as distances in bytes.
  struct Decoded {
    Handler handler = nullptr;
    std::int64_t out = 0;
    std::int64_t a = 0;
    std::int64_t b = 0;
    std::uint64_t extra = 0;
    const Decoded* target = nullptr;  ///< Of a jump.
    const Instruction* instruction = nullptr;
    const Site* site = nullptr;
  };

 private:
  const Geometry& geometry_;
  Accesses& accesses_;
  std::vector<Decoded> decoded_;
};

}  // namespace cldelta::reference

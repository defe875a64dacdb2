#include "reference/memory/access_log.h"

#include <algorithm>
#include <bit>
#include <new>

namespace cldelta::reference {
namespace {

constexpr AccessKind access_kinds[] = {AccessKind::write, AccessKind::read,
                                       AccessKind::volatile_read, AccessKind::atomic};

constexpr bool can_race(AccessKind a, AccessKind b) {
  if (a == AccessKind::write || b == AccessKind::write) return true;
  return (a == AccessKind::atomic && b == AccessKind::read) ||
         (a == AccessKind::read && b == AccessKind::atomic);
}

bool is_unordered(const Access& earlier, const Accessor& accessor) {
  return earlier.work_item != 0 && earlier.work_item != accessor.work_item &&
         (earlier.epoch == accessor.epoch || !accessor.is_peer(earlier.work_item));
}

/// Keeps two accesses such that whatever races with any that was offered races with one of them.
void keep_two(Access* kept, const Access& access, const Accessor& accessor) {
  const bool first_is_peer = accessor.is_peer(kept[0].work_item);
  if (kept[0].work_item == 0 || (first_is_peer && kept[0].epoch != access.epoch)) {
    kept[0] = access;
  } else if (kept[0].work_item != access.work_item) {
    const bool second_is_of_another_group =
        kept[1].work_item != 0 && !accessor.is_peer(kept[1].work_item);
    if (!first_is_peer || !second_is_of_another_group) kept[1] = access;
  }
}

}  // namespace

std::optional<Race> AccessLog::find_race(std::uint32_t offset, std::uint32_t size, AccessKind kind,
                                         const Accessor& accessor) const {
  const std::size_t first = offset >> granule_shift_;
  const std::size_t end = ((offset + size - 1) >> granule_shift_) + 1;
  for (const AccessKind other : access_kinds) {
    const Access* accesses = accesses_[static_cast<std::size_t>(other)].get();
    if (!accesses || !can_race(kind, other)) continue;
    for (std::size_t i = first * kept(other); i < end * kept(other); ++i)
      if (is_unordered(accesses[i], accessor)) return Race{accesses[i], other};
  }
  return std::nullopt;
}

void AccessLog::record(std::uint32_t offset, std::uint32_t size, AccessKind kind,
                       const Accessor& accessor, std::uint32_t site) {
  if (const unsigned shift = std::countr_zero(offset | size); shift < granule_shift_) refine(shift);
  Accesses& accesses = accesses_[static_cast<std::size_t>(kind)];
  if (!accesses) accesses = allocate(kind);
  const Access access{accessor.work_item, accessor.epoch, site};
  for (std::size_t i = offset >> granule_shift_; i < (offset + size) >> granule_shift_; ++i) {
    if (kind == AccessKind::write)
      accesses[i] = access;
    else
      keep_two(&accesses[2 * i], access, accessor);
  }
}

std::optional<Access> AccessLog::last_writer(std::uint32_t offset) const {
  std::optional<Access> last;
  for (const AccessKind kind : {AccessKind::write, AccessKind::atomic}) {
    const Accesses& accesses = accesses_[static_cast<std::size_t>(kind)];
    if (!accesses) continue;
    const Access& access = accesses[(offset >> granule_shift_) * kept(kind)];
    if (access.work_item != 0 && (!last || access.epoch >= last->epoch)) last = access;
  }
  return last;
}

AccessLog::Accesses AccessLog::allocate(AccessKind kind) const {
  void* memory = std::calloc(((size_ >> granule_shift_) + 1) * kept(kind), sizeof(Access));
  if (!memory) throw std::bad_alloc();
  return Accesses(static_cast<Access*>(memory));
}

void AccessLog::refine(unsigned granule_shift) {
  const unsigned difference = granule_shift_ - granule_shift;
  granule_shift_ = granule_shift;
  for (const AccessKind kind : access_kinds) {
    Accesses& coarse = accesses_[static_cast<std::size_t>(kind)];
    if (!coarse) continue;
    Accesses fine = allocate(kind);
    for (std::size_t i = 0; i <= size_ >> granule_shift_; ++i)
      if (const Access* from = &coarse[(i >> difference) * kept(kind)]; from->work_item != 0)
        std::copy_n(from, kept(kind), &fine[i * kept(kind)]);
    coarse = std::move(fine);
  }
}

}  // namespace cldelta::reference

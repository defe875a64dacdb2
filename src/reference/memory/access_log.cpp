#include "reference/memory/access_log.h"

#include <algorithm>
#include <bit>
#include <new>

namespace cldelta::reference {
namespace {

constexpr unsigned modifying_kinds = 0b01010101;

}  // namespace

template <class Found>
void AccessLog::for_each_race(std::uint32_t offset, std::uint32_t size, AccessKind kind,
                              const Accessor& accessor, Found found) const {
  const std::size_t first = offset >> granule_shift_;
  const std::size_t end = ((offset + size - 1) >> granule_shift_) + 1;
  for (unsigned kinds = modifies(kind) ? kinds_ : kinds_ & modifying_kinds; kinds != 0;
       kinds &= kinds - 1) {
    const auto other = static_cast<AccessKind>(std::countr_zero(kinds));
    const Scope atomic_within = std::min(scope_of(kind), scope_of(other));
    const Access* accesses = accesses_[static_cast<std::size_t>(other)].get();
    for (std::size_t i = first * kept(other); i < end * kept(other); ++i)
      if (const Access& earlier = accesses[i];
          earlier.work_item != 0 && !accessor.follows(earlier) &&
          accessor.scope_shared_with(earlier.work_item) > atomic_within &&
          found(Race{earlier, other}))
        return;
  }
}

std::optional<Race> AccessLog::find_race(std::uint32_t offset, std::uint32_t size, AccessKind kind,
                                         const Accessor& accessor) const {
  std::optional<Race> first;
  for_each_race(offset, size, kind, accessor, [&](const Race& race) {
    first = race;
    return true;
  });
  return first;
}

std::vector<Race> AccessLog::find_races(std::uint32_t offset, std::uint32_t size, AccessKind kind,
                                        const Accessor& accessor) const {
  std::vector<Race> all;
  for_each_race(offset, size, kind, accessor, [&](const Race& race) {
    all.push_back(race);
    return false;
  });
  return all;
}

void AccessLog::record(std::uint32_t offset, std::uint32_t size, AccessKind kind,
                       const Accessor& accessor, std::uint32_t site) {
  if (const unsigned shift = std::countr_zero(offset | size); shift < granule_shift_) refine(shift);
  Accesses& accesses = accesses_[static_cast<std::size_t>(kind)];
  if (!accesses) {
    accesses = allocate(kind);
    kinds_ |= 1 << static_cast<unsigned>(kind);
  }
  const Access access{accessor.work_item, accessor.time, site};
  for (std::size_t i = offset >> granule_shift_; i < (offset + size) >> granule_shift_; ++i) {
    if (kind == AccessKind::write)
      accesses[i] = access;
    else
      keep_two(&accesses[2 * i], access, accessor);
  }
}

std::optional<Access> AccessLog::last_writer(std::uint32_t offset) const {
  std::optional<Access> last;
  for (const AccessKind kind : {AccessKind::write, AccessKind::sub_group_atomic,
                                AccessKind::group_atomic, AccessKind::atomic}) {
    const Accesses& accesses = accesses_[static_cast<std::size_t>(kind)];
    if (!accesses) continue;
    const Access& access = accesses[(offset >> granule_shift_) * kept(kind)];
    if (access.work_item != 0 && (!last || access.time >= last->time)) last = access;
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
  for (std::size_t index = 0; index < accesses_.size(); ++index) {
    const auto kind = static_cast<AccessKind>(index);
    Accesses& coarse = accesses_[index];
    if (!coarse) continue;
    Accesses fine = allocate(kind);
    for (std::size_t i = 0; i <= size_ >> granule_shift_; ++i)
      if (const Access* from = &coarse[(i >> difference) * kept(kind)]; from->work_item != 0)
        std::copy_n(from, kept(kind), &fine[i * kept(kind)]);
    coarse = std::move(fine);
  }
}

}  // namespace cldelta::reference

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
  Access* const accesses = accesses_of(kind);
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

std::vector<ByteRange> AccessLog::written(ByteRange range) const {
  std::vector<ByteRange> runs;
  const std::uint32_t granule = 1U << granule_shift_;
  for (std::uint32_t at = range.begin; at < range.end; at += granule) {
    if (!has(AccessKind::write, at >> granule_shift_)) continue;
    if (runs.empty() || runs.back().end != at) runs.push_back({at, at});
    runs.back().end += granule;
  }
  return runs;
}

bool AccessLog::conflicts_with(AccessLog& other, ByteRange range) {
  match_granule(other);
  const auto is_used = [](const AccessLog& log, std::size_t i) {
    return log.has(AccessKind::write, i) || log.has(AccessKind::read, i) ||
           log.has(AccessKind::atomic_read, i);
  };
  for (std::size_t i = range.begin >> granule_shift_; i < range.end >> granule_shift_; ++i)
    if ((has(AccessKind::write, i) && is_used(other, i)) ||
        (other.has(AccessKind::write, i) && is_used(*this, i)))
      return true;
  return false;
}

void AccessLog::absorb(AccessLog& later, ByteRange range, std::uint32_t group_size) {
  match_granule(later);
  const auto group_of = [&](const Access& access) { return (access.work_item - 1) / group_size; };
  for (unsigned kinds = later.kinds_; kinds != 0; kinds &= kinds - 1) {
    const auto kind = static_cast<AccessKind>(std::countr_zero(kinds));
    Access* const all_own = accesses_of(kind);
    const Access* const all_added = later.accesses_of(kind);
    for (std::size_t i = range.begin >> granule_shift_; i < range.end >> granule_shift_; ++i) {
      Access* const own = all_own + i * kept(kind);
      const Access* const added = all_added + i * kept(kind);
      if (added[0].work_item == 0) continue;
      if (kind == AccessKind::write || own[0].work_item == 0)
        std::copy_n(added, kept(kind), own);
      else  // keep_two() ends with one access of the first group, and one of the last.
        own[1] = added[added[1].work_item != 0 && group_of(added[1]) != group_of(added[0])];
    }
  }
}

Access* AccessLog::accesses_of(AccessKind kind) {
  Accesses& accesses = accesses_[static_cast<std::size_t>(kind)];
  if (!accesses) {
    accesses = allocate(kind);
    kinds_ |= 1 << static_cast<unsigned>(kind);
  }
  return accesses.get();
}

void AccessLog::match_granule(AccessLog& other) {
  if (granule_shift_ > other.granule_shift_) refine(other.granule_shift_);
  if (other.granule_shift_ > granule_shift_) other.refine(granule_shift_);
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

#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <vector>

namespace cldelta::reference {

/// The least set of work-items that holds two of them, or that an atomic operation is atomic for.
enum class Scope : std::uint8_t { work_item, sub_group, work_group, device };

/// Two for each Scope, so that a plain access is one whose scope is its own work-item. A volatile
/// read counts as an atomic one.
enum class AccessKind : std::uint8_t {
  write,
  read,
  sub_group_atomic,
  sub_group_atomic_read,
  group_atomic,
  group_atomic_read,
  atomic,
  atomic_read
};

constexpr bool modifies(AccessKind kind) { return static_cast<unsigned>(kind) % 2 == 0; }
constexpr Scope scope_of(AccessKind kind) {
  return static_cast<Scope>(static_cast<unsigned>(kind) / 2);
}
constexpr AccessKind access_kind(Scope scope, bool writes) {
  return static_cast<AccessKind>(2 * static_cast<unsigned>(scope) + !writes);
}

struct Access {
  std::uint32_t work_item = 0;  ///< 0 for no access.
  std::uint32_t time = 0;       ///< Goes up at each barrier and each release.
  std::uint32_t site = 0;
};

/// Work-items that pass barriers together. They are numbered from 1, group by group.
struct Peers {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint32_t fenced_at = 0;  ///< The time of their last barrier on this memory.

  bool has(std::uint32_t work_item) const { return work_item - first < count; }
  bool has_fenced(const Access& access) const {
    return access.time < fenced_at && has(access.work_item);
  }
};

/// Who is accessing memory, and when.
struct Accessor {
  std::uint32_t work_item = 0;
  std::uint32_t time = 0;
  Peers group;
  Peers sub_group;

  /// Whether program order or a barrier puts an access before this one.
  bool follows(const Access& earlier) const {
    return earlier.work_item == work_item || group.has_fenced(earlier) ||
           sub_group.has_fenced(earlier);
  }
  /// For another work-item.
  Scope scope_shared_with(std::uint32_t other) const {
    return sub_group.has(other) ? Scope::sub_group
           : group.has(other)   ? Scope::work_group
                                : Scope::device;
  }
};

struct ByteRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

struct Race {
  Access earlier;
  AccessKind kind{};
};

/// Enough of the accesses to one shared object to find every race, whatever the order in which the
/// work-items ran.
class AccessLog {
 public:
  AccessLog() = default;
  explicit AccessLog(std::uint32_t size) : size_(size) {}

  /// An earlier access that this one races with.
  std::optional<Race> find_race(std::uint32_t offset, std::uint32_t size, AccessKind kind,
                                const Accessor& accessor) const;
  /// All such accesses that are kept.
  std::vector<Race> find_races(std::uint32_t offset, std::uint32_t size, AccessKind kind,
                               const Accessor& accessor) const;
  void record(std::uint32_t offset, std::uint32_t size, AccessKind kind, const Accessor& accessor,
              std::uint32_t site);
  /// find_race() and record() in one, for a plain read or write of a log that needs no change of
  /// shape. False if it races or needs those two, which may then repeat it.
  template <AccessKind Kind>
  bool admits(std::uint32_t offset, std::uint32_t size, const Accessor& accessor,
              std::uint32_t site) {
    Access* const writes = accesses_[static_cast<std::size_t>(AccessKind::write)].get();
    Access* const reads = accesses_[static_cast<std::size_t>(AccessKind::read)].get();
    const bool has_atomics = kinds_ >> 2 != 0;
    if (has_atomics || !(modifies(Kind) ? writes : reads) || size != 1U << granule_shift_ ||
        offset % size != 0)
      return false;
    const auto races = [&](const Access& earlier) {
      return earlier.work_item != 0 && !accessor.follows(earlier);
    };
    const std::size_t i = offset / size;
    if (writes && races(writes[i])) return false;
    if (modifies(Kind) && reads && (races(reads[2 * i]) || races(reads[2 * i + 1]))) return false;
    const Access access{accessor.work_item, accessor.time, site};
    if (modifies(Kind))
      writes[i] = access;
    else
      keep_two(&reads[2 * i], access, accessor);
    return true;
  }
  /// The last write or atomic that covered a byte.
  std::optional<Access> last_writer(std::uint32_t offset) const;

  // These three are for logs without atomic updates, and look only at granules in the range.
  /// The runs of bytes that were written, in order.
  std::vector<ByteRange> written(ByteRange range) const;
  /// Whether a byte is written in one and accessed in the other. Leaves both with one granule.
  bool conflicts_with(AccessLog& other, ByteRange range);
  /// Adds a log of later groups that does not conflict, as if it had been recorded here.
  void absorb(AccessLog& later, ByteRange range, std::uint32_t group_size);

 private:
  struct Free {
    void operator()(Access* accesses) const { std::free(accesses); }
  };
  /// From calloc, so that the pages of a buffer's untouched parts cost nothing.
  using Accesses = std::unique_ptr<Access[], Free>;

  /// Writes race with each other, so the last one is enough. Of the other kinds, two are kept.
  static constexpr std::size_t kept(AccessKind kind) { return kind == AccessKind::write ? 1 : 2; }
  /// Keeps two accesses such that whatever races with any that was offered races with one of them:
  /// those that no other follows, and of three such, two that the widest scope parts.
  static void keep_two(Access* kept, const Access& access, const Accessor& accessor) {
    if (kept[0].work_item == 0 || accessor.follows(kept[0]))
      kept[0] = access;
    else if (kept[1].work_item == 0 || accessor.follows(kept[1]) ||
             accessor.scope_shared_with(kept[0].work_item) ==
                 accessor.scope_shared_with(kept[1].work_item))
      kept[1] = access;
  }
  /// Stops when `found(race)` returns true.
  template <class Found>
  void for_each_race(std::uint32_t offset, std::uint32_t size, AccessKind kind,
                     const Accessor& accessor, Found found) const;
  bool has(AccessKind kind, std::size_t granule) const {
    const Accesses& accesses = accesses_[static_cast<std::size_t>(kind)];
    return accesses && accesses[granule * kept(kind)].work_item != 0;
  }
  /// Allocates them at first need.
  Access* accesses_of(AccessKind kind);
  void match_granule(AccessLog& other);
  Accesses allocate(AccessKind kind) const;
  void refine(unsigned granule_shift);

  std::uint32_t size_ = 0;
  /// Accesses are kept for granules: the largest blocks of bytes that no access has split.
  std::uint8_t granule_shift_ = 7;
  std::uint8_t kinds_ = 0;  ///< A bit for each AccessKind that has accesses.
  std::array<Accesses, 8> accesses_;
};

}  // namespace cldelta::reference

#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>

namespace cldelta::reference {

enum class AccessKind : std::uint8_t { write, read, volatile_read, atomic };

constexpr bool modifies(AccessKind kind) {
  return kind == AccessKind::write || kind == AccessKind::atomic;
}

/// Who is accessing memory, and when. Work-items are numbered from 1, group by group.
struct Accessor {
  std::uint32_t work_item = 0;
  std::uint32_t epoch = 0;  ///< Changes at each barrier that fences this memory.
  /// The work-items that barriers order it with.
  std::uint32_t first_peer = 0;
  std::uint32_t peers = 0;

  bool is_peer(std::uint32_t other) const { return other - first_peer < peers; }
};

struct Access {
  std::uint32_t work_item = 0;  ///< 0 for no access.
  std::uint32_t epoch = 0;
  std::uint32_t site = 0;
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
  void record(std::uint32_t offset, std::uint32_t size, AccessKind kind, const Accessor& accessor,
              std::uint32_t site);
  /// The last write or atomic that covered a byte.
  std::optional<Access> last_writer(std::uint32_t offset) const;

 private:
  struct Free {
    void operator()(Access* accesses) const { std::free(accesses); }
  };
  /// From calloc, so that the pages of a buffer's untouched parts cost nothing.
  using Accesses = std::unique_ptr<Access[], Free>;

  /// Writes race with each other, so the last one is enough. Of the other kinds, two are kept.
  static constexpr std::size_t kept(AccessKind kind) { return kind == AccessKind::write ? 1 : 2; }
  Accesses allocate(AccessKind kind) const;
  void refine(unsigned granule_shift);

  std::uint32_t size_ = 0;
  /// Accesses are kept for granules: the largest blocks of bytes that no access has split.
  unsigned granule_shift_ = 7;
  std::array<Accesses, 4> accesses_;
};

}  // namespace cldelta::reference

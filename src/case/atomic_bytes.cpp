#include "case/atomic_bytes.h"

#include "case/contents.h"
#include "case/limits.h"

namespace cldelta::cases {

bool gives_atomics_as_bytes(const Header& header, const Setting& entry, const Shape& typed) {
  if (header.version() >= version_of_every_image) return false;
  if (const Setting* size = entry.find("size"))
    return !lists_typed_cells(header, entry, typed, header.number(*size));
  const Setting* count = entry.find("count");
  if (entry.find("bytes") || entry.find("file"))
    return !count || header.number(*count) == implied_size(header, entry, typed);
  // An entry from --arg has no line.
  return header.is_written && entry.line != 0 && count &&
         header.number(*count) % typed.element_size == 0 &&
         !lists_typed_cells(header, entry, typed, header.number(*count));
}

bool lists_typed_cells(const Header& header, const Setting& entry, const Shape& typed,
                       std::uint64_t size) {
  return (entry.is_list() || entry.find("values")) && implied_size(header, entry, typed) == size;
}

std::vector<Allowed> joined_bytes(const std::vector<Allowed>& bytes, const Shape& typed) {
  std::vector<Allowed> cells(typed.cells_in(bytes.size()));
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const lang::Slot slot = typed.slot(i);
    std::uint64_t bits = 0;
    bool is_exact = true;
    for (unsigned at = 0; at < lang::byte_size(slot.scalar); ++at) {
      const Allowed& byte = bytes[slot.offset + at];
      is_exact = is_exact && byte.kind == Allowed::Kind::exact;
      bits |= byte.nominal << (8 * at);
    }
    cells[i] = is_exact ? Allowed{.nominal = lang::canonical(slot.scalar, bits)}
                        : Allowed{.kind = Allowed::Kind::any};
  }
  return cells;
}

}  // namespace cldelta::cases

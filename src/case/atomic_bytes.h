#pragma once

#include <cstdint>
#include <vector>

#include "case/data.h"
#include "case/header.h"

// The first release took a buffer of atomic_int and its kin for bytes. Files that rely on that
// still give the same bytes.
namespace cldelta::cases {

inline bool points_to_atomics(const lang::Type& parameter) {
  return parameter.is_pointer() && parameter.element->is_atomic;
}

inline Shape byte_shape() { return {1, {{0, lang::Scalar::u8}}}; }

/// Whether the entry in [args] of a pointer to atomics, whose cells have that shape, is in bytes:
/// in a file before version 3, it has `size` or raw contents, or cldelta wrote it.
bool gives_atomics_as_bytes(const Header& header, const Setting& entry, const Shape& typed);

/// Whether an entry lists a value for each cell of that shape in a buffer of that size, which an
/// entry in bytes does not.
bool lists_typed_cells(const Header& header, const Setting& entry, const Shape& typed,
                       std::uint64_t size);

/// What is expected of each byte, as cells of that shape. Only exact bytes make an exact cell.
std::vector<Allowed> joined_bytes(const std::vector<Allowed>& bytes, const Shape& typed);

}  // namespace cldelta::cases

#include "reference/memory/contents.h"

#include <algorithm>

#include "reference/memory/truth.h"
#include "reference/values/operations.h"

namespace cldelta::reference {
namespace {

// A byte's state. The last three also hold, in their low bits, the byte's position in its value.
constexpr std::uint8_t exact_byte = 0;
constexpr std::uint8_t uninitialized_byte = 1;
constexpr std::uint8_t unspecified_byte = 2;
constexpr std::uint8_t product_byte = 0x40;
constexpr std::uint8_t uncertain_byte = 0x80;
constexpr std::uint8_t pointer_byte = 0xc0;
constexpr std::uint8_t position_bits = 0x07;
constexpr std::uint8_t detail_bits = 0xc0;

constexpr std::uint64_t states_of_value(std::uint8_t kind) {
  return kind * 0x0101010101010101ULL | 0x0706050403020100ULL;
}

}  // namespace

Contents::Contents(launch::Bytes bytes, bool initialized)
    : bytes_(std::move(bytes)),
      states_(bytes_.size(), initialized ? exact_byte : uninitialized_byte) {}

const Contents::Detail* Contents::find_detail(std::uint32_t offset) const {
  const bool has_one = offset < detail_places_.size() && detail_places_[offset] != 0;
  return has_one ? &details_[detail_places_[offset] - 1] : nullptr;
}

Contents::Detail& Contents::detail_at(std::uint32_t offset) {
  if (detail_places_.empty()) detail_places_.resize(bytes_.size());
  if (detail_places_[offset] == 0) {
    details_.emplace_back();
    detail_places_[offset] = details_.size();
  }
  return details_[detail_places_[offset] - 1];
}

/// That of a value which is as large as the type, and all of whose bytes stand there in order.
const Contents::Detail* Contents::whole_detail(std::uint32_t offset, lang::Scalar type) const {
  const std::uint8_t kind = states_[offset] & detail_bits;
  const Detail* detail = kind ? find_detail(offset) : nullptr;
  const unsigned spare_bits = 64 - bit_width(type);
  return detail && byte_size(detail->type) == byte_size(type) &&
                 (read_bits(states_, offset, type) ^ states_of_value(kind)) << spare_bits == 0
             ? detail
             : nullptr;
}

Lane Contents::load_detailed(std::uint32_t offset, lang::Scalar type) const {
  const unsigned size = byte_size(type);
  if (const Detail* whole = whole_detail(offset, type)) {
    Lane value = whole->value;
    if (whole->type == type || value.certainty == Certainty::pointer) return value;
    if (value.certainty != Certainty::ticket) return reinterpret(whole->type, type, value);
    value.bits = canonical(type, value.bits);
    return value;
  }

  Lane value = exact_lane(nominal(offset, type));
  for (std::uint32_t at = offset; at < offset + size; ++at) {
    const std::uint8_t state = states_[at];
    if (state == uninitialized_byte) {
      value.certainty = Certainty::uninitialized;
      return value;
    }
    if (state == exact_byte || (state & detail_bits) == product_byte) continue;
    value = unspecified_lane(value.bits, Cause::padding, lang::NodeId::none);
    if ((state & detail_bits) == pointer_byte) {
      value.cause = Cause::address;
    } else if (const Detail* part = state == unspecified_byte
                                        ? nullptr
                                        : find_detail(at - (state & position_bits))) {
      value.cause = part->value.cause;
      value.origin = part->value.origin;
    }
  }
  return value;
}

void Contents::store_detailed(std::uint32_t offset, lang::Scalar type, const Lane& value) {
  write_bits(bytes_, offset, type, value.bits);
  if (value.certainty == Certainty::uninitialized) {
    std::fill_n(states_.begin() + offset, byte_size(type), uninitialized_byte);
    return;
  }
  if (is_any_truth(value)) return store_detailed(offset, type, as_number(value));
  const std::uint8_t kind = value.certainty == Certainty::product   ? product_byte
                            : value.certainty == Certainty::pointer ? pointer_byte
                                                                    : uncertain_byte;
  write_bits(states_, offset, type, states_of_value(kind));
  Detail& detail = detail_at(offset);
  detail.value = value;
  detail.type = type;
}

std::optional<Contents::Fragment> Contents::fragment_at(std::uint32_t offset) const {
  const std::uint8_t state = states_[offset];
  const Detail* detail =
      state & detail_bits ? find_detail(offset - (state & position_bits)) : nullptr;
  return detail ? std::optional(Fragment{detail->value, detail->type, state, bytes_[offset]})
                : std::nullopt;
}

void Contents::store_fragment(std::uint32_t offset, const Fragment& fragment) {
  bytes_[offset] = fragment.byte;
  states_[offset] = fragment.state;
  if ((fragment.state & position_bits) == 0) detail_at(offset) = {fragment.whole, fragment.type};
}

void Contents::copy(std::uint32_t offset, const Contents& source, std::uint32_t from,
                    std::uint32_t size) {
  if (size == 0) return;
  std::vector<std::pair<std::uint32_t, Detail>> details;
  if (!source.details_.empty())
    for (std::uint32_t i = 0; i < size; ++i)
      if (const std::uint8_t state = source.states_[from + i];
          (state & detail_bits) && (state & position_bits) == 0)
        details.emplace_back(offset + i, *source.find_detail(from + i));
  std::memmove(bytes_.data() + offset, source.bytes_.data() + from, size);
  std::memmove(states_.data() + offset, source.states_.data() + from, size);
  for (const auto& [at, detail] : details) detail_at(at) = detail;
}

void Contents::clear(std::uint32_t offset, std::uint32_t size) {
  std::fill_n(bytes_.begin() + offset, size, 0);
  std::fill_n(states_.begin() + offset, size, exact_byte);
}

void Contents::make_unspecified(std::uint32_t offset, std::uint32_t size) {
  std::fill_n(states_.begin() + offset, size, unspecified_byte);
}

void Contents::make_uninitialized() {
  // What an overlooked read finds must not depend on which work-item ran before.
  std::fill(bytes_.begin(), bytes_.end(), 0);
  std::fill(states_.begin(), states_.end(), uninitialized_byte);
}

}  // namespace cldelta::reference

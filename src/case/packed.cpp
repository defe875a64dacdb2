#include "case/packed.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace cldelta::cases {
namespace {

/// A cell's first byte is its place here.
constexpr std::array<std::pair<Allowed::Kind, bool>, 6> packed_rules = {{
    {Allowed::Kind::exact, false},
    {Allowed::Kind::range, false},
    {Allowed::Kind::range, true},
    {Allowed::Kind::nan, false},
    {Allowed::Kind::any, false},
    {Allowed::Kind::unordered, false},
}};

}  // namespace

launch::Bytes pack(const Shape& shape, const std::vector<Allowed>& cells) {
  launch::Bytes bytes;
  const auto put = [&](lang::Scalar scalar, std::uint64_t bits) {
    const std::uint64_t offset = bytes.size();
    bytes.resize(offset + lang::byte_size(scalar));
    write_scalar(bytes, {offset, scalar}, bits);
  };
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Allowed& cell = cells[i];
    const lang::Scalar scalar = shape.slot(i).scalar;
    const bool is_range = cell.kind == Allowed::Kind::range;
    const std::pair rule(cell.kind, is_range && cell.may_be_nan);
    bytes.push_back(std::ranges::find(packed_rules, rule) - packed_rules.begin());
    put(scalar, cell.nominal);
    if (is_range) {
      put(scalar, cell.low);
      put(scalar, cell.high);
    }
    if (cell.kind == Allowed::Kind::unordered) put(lang::Scalar::u32, cell.group);
  }
  return bytes;
}

std::optional<std::vector<Allowed>> unpack(const Shape& shape, const launch::Bytes& bytes,
                                           std::uint64_t cells) {
  std::uint64_t end = 0;
  const auto take = [&](lang::Scalar scalar) -> std::uint64_t {
    const std::uint64_t offset = std::exchange(end, end + lang::byte_size(scalar));
    return end <= bytes.size() ? read_scalar(bytes, {offset, scalar}) : 0;
  };
  std::vector<Allowed> allowed;
  while (end < bytes.size() && allowed.size() < cells) {
    const std::uint64_t rule = take(lang::Scalar::u8);
    if (rule >= packed_rules.size()) return std::nullopt;
    const lang::Scalar scalar = shape.slot(allowed.size()).scalar;
    Allowed& cell = allowed.emplace_back();
    std::tie(cell.kind, cell.may_be_nan) = packed_rules[rule];
    cell.nominal = take(scalar);
    if (cell.kind == Allowed::Kind::range) {
      cell.low = take(scalar);
      cell.high = take(scalar);
    }
    if (cell.kind == Allowed::Kind::unordered) cell.group = take(lang::Scalar::u32);
  }
  if (end != bytes.size() || allowed.size() != cells) return std::nullopt;
  return allowed;
}

}  // namespace cldelta::cases

#include "case/contents_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <boost/algorithm/hex.hpp>
#include <cmath>

#include "case/contents.h"

namespace cldelta::cases {
namespace {

using lang::Scalar;

constexpr std::size_t list_width = 96;
constexpr std::size_t shortest_pattern = 4;
constexpr std::size_t shortest_stretch = 12;
constexpr std::size_t longest_period = 64;

bool has_one_scalar(const Shape& shape) {
  return std::all_of(shape.slots.begin(), shape.slots.end(),
                     [&](lang::Slot slot) { return slot.scalar == shape.slots[0].scalar; });
}

/// `entry(cell)` is the text of one cell. Empty if it would be longer than `longest`.
template <class Cell, class Entry>
std::optional<std::string> list_text(const Shape& shape, std::span<const Cell> cells, Entry entry,
                                     std::size_t longest) {
  std::vector<std::string> entries;
  std::size_t length = 0;
  for (std::size_t i = 0, measured = 0; i < cells.size();) {
    std::size_t end = i + 1;
    while (end < cells.size() && cells[end] == cells[i] &&
           (shape.slot(end).scalar == shape.slot(i).scalar || entry(end) == entry(i)))
      ++end;
    const std::string text = entry(i);
    if (end - i < shortest_stretch)
      entries.insert(entries.end(), end - i, text);
    else if (text.starts_with('{'))
      entries.push_back(fmt::format("{}, times = {} }}", text.substr(0, text.size() - 2), end - i));
    else
      entries.push_back(fmt::format("{{ value = {}, times = {} }}", text, end - i));
    i = end;
    for (; measured < entries.size(); ++measured) length += entries[measured].size() + 2;
    if (length > longest) return std::nullopt;
  }
  const bool wraps = length > list_width * 2 / 3;
  std::string list = "[";
  std::size_t column = list_width;
  for (const std::string& text : entries) {
    if (list.size() > 1) list += ',';
    if (wraps && column + text.size() > list_width) {
      list += "\n  ";
      column = 2;
    } else if (list.size() > 1) {
      list += ' ';
    }
    list += text;
    column += text.size() + 2;
  }
  list += wraps ? "\n]" : "]";
  if (list.size() > longest) return std::nullopt;
  return list;
}

template <class Cell, class Entry>
std::optional<ContentsText> cells_text(const Shape& shape, std::span<const Cell> cells, Entry entry,
                                       std::size_t longest) {
  const auto listed = [&](const char* key, std::size_t count) -> std::optional<ContentsText> {
    std::optional<std::string> list = list_text(shape, cells.first(count), entry, longest);
    if (!list) return std::nullopt;
    return ContentsText{key, std::move(*list)};
  };
  const std::size_t unit = has_one_scalar(shape) ? 1 : shape.slots.size();
  if (cells.size() >= shortest_pattern)
    for (std::size_t period = unit; period <= longest_period && 3 * period <= cells.size();
         period += unit)
      if (std::equal(cells.begin() + period, cells.end(), cells.begin()))
        return period == 1 ? ContentsText{"fill", entry(0)} : listed("repeat", period);
  return listed("values", cells.size());
}

std::optional<ContentsText> range_text(const Shape& shape, std::span<const std::uint64_t> cells) {
  if (cells.size() < shortest_pattern || !has_one_scalar(shape) || cells[0] == cells[1])
    return std::nullopt;
  const Scalar scalar = shape.slots[0].scalar;
  const bool is_float = lang::is_float(scalar);
  const auto value = [&](std::size_t cell) { return float_value(scalar, cells[cell]); };
  if (is_float && !std::isfinite(value(1) - value(0))) return std::nullopt;
  const Scalar step_type =
      is_float ? Scalar::f64 : lang::integer_scalar(lang::byte_size(scalar), true);
  const std::uint64_t start = is_float ? std::bit_cast<std::uint64_t>(value(0)) : cells[0];
  const std::uint64_t step = is_float ? std::bit_cast<std::uint64_t>(value(1) - value(0))
                                      : lang::canonical(step_type, cells[1] - cells[0]);
  for (std::size_t i = 0; i < cells.size(); ++i)
    if (cells[i] != range_cell(scalar, start, step, i)) return std::nullopt;
  return ContentsText{"range",
                      fmt::format("[{}, {}]", scalar_text(is_float ? Scalar::f64 : scalar, start),
                                  scalar_text(step_type, step))};
}

std::string allowed_text(Scalar scalar, const Allowed& allowed) {
  const std::string nominal = scalar_text(scalar, allowed.nominal);
  switch (allowed.kind) {
    case Allowed::Kind::exact:
      return is_nan(scalar, allowed.nominal) ? fmt::format("\"nan({:#x})\"", allowed.nominal)
                                             : nominal;
    case Allowed::Kind::nan: return "nan";
    case Allowed::Kind::any: return "\"any\"";
    case Allowed::Kind::unordered:
      return fmt::format("{{ value = {}, group = {} }}", nominal, allowed.group);
    case Allowed::Kind::range: break;
  }
  return fmt::format("{{ value = {}, min = {}, max = {}{} }}", nominal,
                     scalar_text(scalar, allowed.low), scalar_text(scalar, allowed.high),
                     allowed.may_be_nan ? ", nan = true" : "");
}

}  // namespace

std::string scalar_text(Scalar scalar, std::uint64_t bits) {
  if (scalar == Scalar::u64 && bits >> 63) return fmt::format("\"{:#x}\"", bits);
  const std::string text = format_scalar(scalar, bits);
  return text.starts_with("nan(") ? '"' + text + '"' : text;
}

ContentsText raw_text(const launch::Bytes& bytes) {
  std::string digits(2 * bytes.size() + 2, '"');
  boost::algorithm::hex_lower(bytes, digits.begin() + 1);
  return {"bytes", std::move(digits)};
}

ContentsText initial_text(const Shape& shape, const launch::Bytes& bytes, std::size_t longest,
                          std::uint8_t blank) {
  if (std::all_of(bytes.begin(), bytes.end(), [&](std::uint8_t byte) { return byte == blank; }))
    return {};
  const std::vector<std::uint64_t> cells = to_cells(shape, bytes);
  if (to_bytes(shape, cells) != bytes) return raw_text(bytes);
  if (auto range = range_text(shape, cells)) return *range;
  const auto entry = [&](std::size_t cell) {
    return scalar_text(shape.slot(cell).scalar, cells[cell]);
  };
  if (auto list = cells_text(shape, std::span(cells), entry, longest)) return std::move(*list);
  return raw_text(bytes);
}

std::optional<ContentsText> expected_text(const Shape& shape, const std::vector<Allowed>& cells,
                                          std::size_t longest) {
  std::vector<std::uint64_t> exact;
  for (const Allowed& cell : cells)
    if (cell.kind == Allowed::Kind::exact) exact.push_back(cell.nominal);
  if (exact.size() == cells.size())
    if (auto range = range_text(shape, exact)) return range;
  const auto entry = [&](std::size_t cell) {
    return allowed_text(shape.slot(cell).scalar, cells[cell]);
  };
  return cells_text(shape, std::span(cells), entry, longest);
}

}  // namespace cldelta::cases

#include "case/contents.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>
#include <filesystem>

#include "case/limits.h"
#include "case/packed.h"
#include "frontend/includes.h"
#include "process/files.h"

namespace cldelta::cases {
namespace {

using lang::Scalar;

/// The one setting that gives the contents. A bare list is `values`, and a bare scalar is `fill`.
struct Contents {
  std::string_view how;  ///< Empty if there is none.
  const Setting* setting = nullptr;

  bool is_raw() const { return how == "bytes" || how == "file"; }
};

Contents contents_of(const Header& header, const Setting& setting) {
  if (!setting.is_table()) return {setting.is_list() ? "values" : "fill", &setting};
  Contents found;
  for (const std::string_view key : content_keys({}))
    if (const Setting* part = setting.find(key)) {
      if (found.setting)
        header.fail(
            *part, fmt::format("{} has both '{}' and '{}'; keep one", setting.key, found.how, key));
      found = {key, part};
    }
  return found;
}

std::string side_file(const Header& header, const Setting& name) {
  const auto file = header.folder ? frontend::file_within(
                                        std::filesystem::path(*header.folder) / header.string(name),
                                        {*header.folder})
                                  : std::nullopt;
  if (!file)
    header.fail(name, fmt::format("there is no file {} in the case's own folder; put it there",
                                  setting_text(name)));
  return *file;
}

launch::Bytes hex_bytes(const Header& header, const Setting& setting) {
  std::string digits = header.string(setting);
  std::erase_if(digits, [](unsigned char character) { return std::isspace(character); });
  launch::Bytes bytes((digits.size() + 1) / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    if (const char* pair = &digits[2 * i];
        std::from_chars(pair, pair + 2, bytes[i], 16).ptr != pair + 2)
      header.fail(setting, "bytes must be pairs of hexadecimal digits: \"00 ff 1a\"");
  return bytes;
}

std::uint64_t scalar_value(const Header& header, const Setting& setting, Scalar scalar) {
  std::string_view text = setting.text;
  if (lang::is_integer(scalar) && setting.kind == Setting::Kind::real && text.ends_with(".0"))
    text.remove_suffix(2);
  if (const auto bits = parse_scalar(scalar, text)) return *bits;
  std::string cure = "write a number";
  if (const auto wide = parse_scalar(text.starts_with('-') ? Scalar::i64 : Scalar::u64, text);
      wide && lang::is_integer(scalar))
    cure = fmt::format("cut to that type it is {}",
                       format_scalar(scalar, lang::canonical(scalar, *wide)));
  else if (parse_scalar(Scalar::f64, text))
    cure = lang::is_float(scalar) ? "write inf for infinity" : "write a whole number in its range";
  header.fail(setting,
              fmt::format("{} does not fit the type {}; {}", setting_text(setting).substr(0, 80),
                          lang::name_of(scalar), cure));
}

/// One entry of a list, and how many cells it stands for.
struct Stretch {
  const Setting* entry;
  std::uint64_t times;
};

/// Flattens a list, and returns how many cells it has.
std::uint64_t add_stretches(const Header& header, const Setting& setting,
                            std::vector<Stretch>& stretches) {
  if (!setting.is_list()) {
    const Setting* times = setting.find("times");
    stretches.push_back(
        {&setting, times ? std::min(header.number(*times, 1), max_data_bytes + 1) : 1});
    return stretches.back().times;
  }
  std::uint64_t cells = 0;
  for (const Setting& part : setting.parts) cells += add_stretches(header, part, stretches);
  return cells;
}

/// Calls `put(cell, value)` for each cell, with `read(entry, scalar)` as the value of a list's
/// entry and `wrap(scalar, bits)` as that of a range's.
template <class Read, class Wrap, class Put>
void generate_cells(const Header& header, const Setting& owner, const Contents& contents,
                    const Shape& shape, std::uint64_t cells, Read read, Wrap wrap, Put put) {
  const Setting& setting = *contents.setting;
  if (contents.how == "range") {
    if (!setting.is_list() || setting.parts.size() != 2)
      header.fail(setting, "range is a start and a step: range = [0, 1]");
    const auto term = [&](const Setting& part, Scalar scalar) {
      if (lang::is_float(scalar)) return scalar_value(header, part, Scalar::f64);
      return scalar_value(header, part, part.text.starts_with('-') ? Scalar::i64 : Scalar::u64);
    };
    for (std::size_t slot = 0; slot < shape.slots.size(); ++slot) {
      const Scalar scalar = shape.slots[slot].scalar;
      const std::uint64_t start = term(setting.parts[0], scalar);
      const std::uint64_t step = term(setting.parts[1], scalar);
      for (std::uint64_t cell = slot; cell < cells; cell += shape.slots.size())
        put(cell, wrap(scalar, range_cell(scalar, start, step, cell)));
    }
    return;
  }

  std::vector<Stretch> stretches;
  const std::uint64_t given = add_stretches(header, setting, stretches);
  if (contents.how == "values" ? given != cells : given == 0)
    header.fail(setting,
                fmt::format("{} has {} scalars, and {} are given; list each, without padding",
                            owner.key, cells, given));
  // Reading an entry is slow, and a long buffer repeats a few.
  std::vector<std::pair<std::optional<Scalar>, decltype(read(setting, Scalar{}))>> known(
      stretches.size());
  for (std::uint64_t cell = 0, i = 0; cell < cells; i = (i + 1) % stretches.size())
    for (const std::uint64_t end = std::min(cell + stretches[i].times, cells); cell < end; ++cell) {
      const Scalar scalar = shape.slot(cell).scalar;
      if (known[i].first != scalar) known[i] = {scalar, read(*stretches[i].entry, scalar)};
      put(cell, known[i].second);
    }
}

bool is_in_order(Scalar scalar, std::uint64_t low, std::uint64_t high) {
  if (lang::is_float(scalar)) return float_value(scalar, low) <= float_value(scalar, high);
  return lang::is_signed(scalar) ? static_cast<std::int64_t>(low) <= static_cast<std::int64_t>(high)
                                 : low <= high;
}

Allowed allowed_entry(const Header& header, const Setting& entry, Scalar scalar,
                      std::uint64_t ulps) {
  if (entry.is_word("any")) return {.kind = Allowed::Kind::any};
  if (!entry.is_table()) {
    const std::uint64_t bits = scalar_value(header, entry, scalar);
    const bool names_bits = entry.kind == Setting::Kind::string && entry.text.starts_with("nan(");
    return names_bits ? Allowed{.nominal = bits} : allowing(scalar, bits, ulps);
  }
  header.allow_only(entry, {"value", "times", "min", "max", "nan", "group"});
  const auto bits_of = [&](std::string_view key) {
    return scalar_value(header, header.required(entry, key, "this entry"), scalar);
  };
  if (const Setting* group = entry.find("group"))
    return {.kind = Allowed::Kind::unordered,
            .group = static_cast<std::uint32_t>(scalar_value(header, *group, Scalar::u32)),
            .nominal = bits_of("value")};
  if (!entry.find("min") && !entry.find("max"))
    return allowed_entry(header, header.required(entry, "value", "this entry"), scalar, ulps);
  const Allowed range{.kind = Allowed::Kind::range,
                      .may_be_nan = header.flag(entry, "nan"),
                      .nominal = bits_of(entry.find("value") ? "value" : "min"),
                      .low = bits_of("min"),
                      .high = bits_of("max")};
  if (!is_in_order(scalar, range.low, range.high)) header.fail(entry, "min must not be above max");
  return range;
}

std::uint64_t ulps_of(const Header& header, const Setting& setting, const Shape& shape) {
  const Setting* ulp = setting.find("ulp");
  if (!ulp) return 0;
  const double count = float_value(Scalar::f64, scalar_value(header, *ulp, Scalar::f64));
  if (!(count >= 0 && count < 0x1p63)) header.fail(*ulp, "ulp must be a number, 0 or more");
  if (std::none_of(shape.slots.begin(), shape.slots.end(),
                   [](const lang::Slot& slot) { return lang::is_float(slot.scalar); }))
    header.fail(*ulp,
                fmt::format("ulp is for floats, and {} has none; use {{ min = ..., max = ... }}",
                            setting.key));
  if (header.flag(setting, "unordered"))
    header.fail(*ulp, "ulp cannot go with unordered; keep one");
  return static_cast<std::uint64_t>(std::ceil(count));
}

std::vector<Allowed> packed_contents(const Header& header, const Setting& setting,
                                     const Shape& shape, std::uint64_t count) {
  header.allow_only(setting, {"packed", "count", "file", "bytes"});
  const std::uint64_t size = implied_size(header, setting, shape).value_or(0);
  std::optional<std::vector<Allowed>> cells;
  if (size <= max_data_bytes)
    cells = unpack(shape, initial_contents(header, setting, shape, size), count);
  if (!cells)
    header.fail(setting, fmt::format("{} has {} scalars, and the packed data are not that many",
                                     setting.key, count));
  for (std::size_t i = 0; i < count; ++i)
    if (const Allowed& cell = (*cells)[i]; !is_in_order(shape.slot(i).scalar, cell.low, cell.high))
      header.fail(setting, fmt::format("in packed scalar {}, min is above max", i));
  return std::move(*cells);
}

}  // namespace

std::vector<std::string_view> content_keys(std::vector<std::string_view> others) {
  others.insert(others.end(), {"values", "fill", "range", "repeat", "bytes", "file"});
  return others;
}

std::uint64_t range_cell(Scalar scalar, std::uint64_t start, std::uint64_t step,
                         std::uint64_t cell) {
  if (lang::is_integer(scalar)) return lang::canonical(scalar, start + cell * step);
  return float_bits(scalar, std::bit_cast<double>(start) +
                                static_cast<double>(cell) * std::bit_cast<double>(step));
}

std::optional<std::uint64_t> implied_size(const Header& header, const Setting& setting,
                                          const Shape& shape) {
  const Contents contents = contents_of(header, setting);
  if (contents.how == "file")
    return std::filesystem::file_size(side_file(header, *contents.setting));
  if (contents.how == "bytes") return hex_bytes(header, *contents.setting).size();
  if (contents.how != "values") return std::nullopt;
  std::vector<Stretch> stretches;
  const std::uint64_t cells = add_stretches(header, *contents.setting, stretches);
  return std::min((cells + shape.slots.size() - 1) / shape.slots.size(), max_data_bytes + 1) *
         shape.element_size;
}

launch::Bytes initial_contents(const Header& header, const Setting& setting, const Shape& shape,
                               std::uint64_t size, std::uint8_t blank) {
  const Contents contents = contents_of(header, setting);
  if (!contents.setting) return launch::Bytes(size, blank);
  if (contents.is_raw()) {
    if (const std::uint64_t given = *implied_size(header, setting, shape); given != size)
      header.fail(setting,
                  fmt::format("{} has {} bytes, and {} are given", setting.key, size, given));
    if (contents.how == "bytes") return hex_bytes(header, *contents.setting);
    const std::string bytes = process::read_file(side_file(header, *contents.setting));
    return {bytes.begin(), bytes.end()};
  }
  launch::Bytes bytes(size);
  const auto read = [&](const Setting& entry, Scalar scalar) {
    if (!entry.is_table()) return scalar_value(header, entry, scalar);
    header.allow_only(entry, {"value", "times"});
    return scalar_value(header, header.required(entry, "value", "this entry"), scalar);
  };
  generate_cells(
      header, setting, contents, shape, shape.cells_in(size), read,
      [](Scalar, std::uint64_t bits) { return bits; },
      [&](std::uint64_t cell, std::uint64_t bits) { write_scalar(bytes, shape.slot(cell), bits); });
  return bytes;
}

std::vector<Allowed> expected_contents(const Header& header, const Setting& setting,
                                       const Shape& shape, std::uint64_t size) {
  if (header.flag(setting, "packed"))
    return packed_contents(header, setting, shape, shape.cells_in(size));
  const Contents contents = contents_of(header, setting);
  const std::uint64_t ulps = ulps_of(header, setting, shape);
  std::vector<Allowed> cells(shape.cells_in(size));
  const auto wrap = [&](Scalar scalar, std::uint64_t bits) { return allowing(scalar, bits, ulps); };
  if (!contents.setting || contents.is_raw()) {
    const launch::Bytes bytes = initial_contents(header, setting, shape, size);
    for (std::size_t i = 0; i < cells.size(); ++i)
      cells[i] = wrap(shape.slot(i).scalar, read_scalar(bytes, shape.slot(i)));
  } else {
    generate_cells(
        header, setting, contents, shape, cells.size(),
        [&](const Setting& entry, Scalar scalar) {
          return allowed_entry(header, entry, scalar, ulps);
        },
        wrap, [&](std::uint64_t cell, const Allowed& allowed) { cells[cell] = allowed; });
  }
  if (header.flag(setting, "unordered"))
    for (Allowed& cell : cells) {
      if (cell.kind == Allowed::Kind::range)
        header.fail(setting, "min and max cannot go with unordered");
      if (cell.kind != Allowed::Kind::any) cell.kind = Allowed::Kind::unordered;
    }
  return cells;
}

}  // namespace cldelta::cases

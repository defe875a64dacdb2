#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "case/data.h"
#include "case/header.h"

namespace cldelta::cases {
namespace {

struct TomlPlace {
  const std::string& file;
  std::uint32_t first_line;

  std::uint32_t line(const toml::source_region& region) const {
    return first_line ? first_line + region.begin.line - 1 : 0;
  }
  [[noreturn]] void fail(std::uint32_t at, std::string_view message) const {
    Header{file}.fail({.line = at}, message);
  }
};

Setting to_setting(const toml::node& node, const TomlPlace& place) {
  Setting setting{.line = place.line(node.source())};
  if (const auto* table = node.as_table()) {
    for (const auto& [key, part] : *table) {
      setting.parts.push_back(to_setting(part, place));
      setting.parts.back().key = key.str();
    }
    std::stable_sort(setting.parts.begin(), setting.parts.end(),
                     [](const Setting& a, const Setting& b) { return a.line < b.line; });
  } else if (const auto* list = node.as_array()) {
    setting.kind = Setting::Kind::list;
    setting.parts.reserve(list->size());
    for (const toml::node& part : *list) setting.parts.push_back(to_setting(part, place));
  } else if (const auto* string = node.as_string()) {
    setting.kind = Setting::Kind::string;
    setting.text = string->get();
  } else if (const auto* integer = node.as_integer()) {
    setting.kind = Setting::Kind::integer;
    setting.text = std::to_string(integer->get());
  } else if (const auto* real = node.as_floating_point()) {
    setting.kind = Setting::Kind::real;
    setting.text = format_scalar(lang::Scalar::f64, std::bit_cast<std::uint64_t>(real->get()));
  } else if (const auto* boolean = node.as_boolean()) {
    setting.kind = Setting::Kind::boolean;
    setting.text = boolean->get() ? "true" : "false";
  } else {
    place.fail(setting.line, "a date or time is no value here; write a number");
  }
  return setting;
}

// toml++ limits the nesting of brackets, but recurses without bound for the parts of a dotted key.
void refuse_deep_keys(std::string_view text, const TomlPlace& place) {
  constexpr unsigned most_dots = 200;
  unsigned dots = 0;
  bool in_quotes = false;
  for (const char character : text) {
    in_quotes ^= character == '"' || character == '\'';
    if (character == '\n') in_quotes = false;
    if (character == '\n' || (character == ',' && !in_quotes)) dots = 0;
    if (character == '.' && ++dots > most_dots)
      place.fail(place.first_line, "the header has a key that is nested too deeply");
  }
}

}  // namespace

Setting parse_settings(std::string_view text, const std::string& file, std::uint32_t first_line) {
  const TomlPlace place{file, first_line};
  refuse_deep_keys(text, place);
  try {
    return to_setting(toml::parse(text), place);
  } catch (const toml::parse_error& error) {
    place.fail(place.line(error.source()),
               fmt::format("this is not TOML ({}). Write `key = value`, a list as [1, 2], a table "
                           "as {{ count = 4 }}, and words or literals such as \"1.5f\" in quotes",
                           error.description()));
  }
}

}  // namespace cldelta::cases

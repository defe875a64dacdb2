#include "generator/inputs/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <stdexcept>

#include "case/source.h"

namespace cldelta::generator {
namespace {

std::optional<long double> finite_number(const std::string& text) {
  char* end = nullptr;
  const long double number = std::strtold(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !std::isfinite(number)) return std::nullopt;
  return number;
}

NumberRange range_in(const std::string& variation, const std::string& text) {
  const std::size_t dots = text.find("..");
  const auto low = finite_number(text.substr(0, dots));
  const auto high = finite_number(dots == std::string::npos ? "" : text.substr(dots + 2));
  if (!low || !high || *low > *high)
    throw std::runtime_error(
        fmt::format("--vary needs NAME or NAME=LOW..HIGH, such as n=1..1000, not '{}'", variation));
  return {*low, *high};
}

void check_name(std::string_view flag, const std::string& name,
                std::span<const cases::Case> tests) {
  std::set<std::string> known = {"global", "local", "options"};
  for (const cases::Case& test : tests)
    if (const lang::Node* kernel = cases::kernel_of(test))
      for (const lang::NodePtr& parameter : lang::parameters_of(*kernel))
        known.insert(lang::name_of(*parameter));
  if (!known.contains(name))
    throw std::runtime_error(fmt::format("--{} {}: no kernel has that parameter; use one of: {}",
                                         flag, name, boost::join(known, ", ")));
}

void check_range(const std::string& name, const NumberRange& range,
                 std::span<const cases::Case> tests) {
  if (name == "local" || name == "options")
    throw std::runtime_error(fmt::format("--vary {} takes no range", name));
  if (name == "global" && range.high < 1)
    throw std::runtime_error("--vary global needs sizes of 1 or more");
  for (const cases::Case& test : tests)
    for (std::uint32_t i = 0; cases::kernel_of(test) && i < test.launch().arguments.size(); ++i) {
      const lang::Node& parameter = cases::kernel_of(test)->child(i);
      const lang::Type& type =
          parameter.type.is_pointer() ? *parameter.type.element : parameter.type;
      if (lang::name_of(parameter) != name || !type.is_numeric()) continue;
      if (const NumberRange held = within_type(range, type.scalar); held.low > held.high)
        throw std::runtime_error(
            fmt::format("--vary {}: no {} lies in that range", name, lang::name_of(type.scalar)));
    }
}

}  // namespace

NumberRange within_type(NumberRange range, lang::Scalar scalar) {
  if (lang::is_float(scalar)) {
    const long double largest = scalar == lang::Scalar::f16   ? 65504
                                : scalar == lang::Scalar::f32 ? std::numeric_limits<float>::max()
                                                              : std::numeric_limits<double>::max();
    return {std::max(range.low, -largest), std::min(range.high, largest)};
  }
  const unsigned bits =
      scalar == lang::Scalar::boolean ? 1 : lang::bit_width(scalar) - lang::is_signed(scalar);
  const long double limit = std::ldexp(1.0L, static_cast<int>(bits));
  return {std::max(std::ceil(range.low), lang::is_signed(scalar) ? -limit : 0),
          std::min(std::floor(range.high), limit - 1)};
}

InputRules parse_input_rules(const std::vector<std::string>& pins,
                             const std::vector<std::string>& variations,
                             std::span<const cases::Case> tests) {
  InputRules rules;
  for (const std::string& list : pins) {
    std::vector<std::string> names;
    boost::split(names, list, [](char character) { return character == ','; });
    for (const std::string& name : names) check_name("pin", name, tests);
    rules.pinned.insert(names.begin(), names.end());
  }
  for (const std::string& variation : variations) {
    const std::size_t equals = variation.find('=');
    const std::string name = variation.substr(0, equals);
    check_name("vary", name, tests);
    if (rules.pinned.contains(name))
      throw std::runtime_error(fmt::format("{} is in both --pin and --vary; drop one", name));
    std::optional<NumberRange>& range = rules.varied[name];
    if (equals == std::string::npos) continue;
    range = range_in(variation, variation.substr(equals + 1));
    check_range(name, *range, tests);
  }
  return rules;
}

}  // namespace cldelta::generator

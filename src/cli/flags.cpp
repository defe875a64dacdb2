#include "cli/flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <charconv>
#include <sstream>
#include <stdexcept>

namespace cldelta::cli {
namespace {

namespace po = boost::program_options;

po::value_semantic* value_of(const Flag& flag) {
  po::typed_value<std::string>* value = po::value<std::string>()->value_name(flag.value);
  return flag.value.starts_with('[') ? value->implicit_value("", "") : value;
}

po::options_description options_of(std::span<const Flag> flags) {
  po::options_description options(/*line_length=*/100, /*min_description_length=*/60);
  for (const Flag& flag : flags) {
    if (flag.value.empty())
      options.add_options()(flag.name.c_str(), flag.help.c_str());
    else
      options.add_options()(flag.name.c_str(), value_of(flag), flag.help.c_str());
  }
  return options;
}

bool may_repeat(std::span<const Flag> flags, const std::string& name) {
  return std::any_of(flags.begin(), flags.end(), [&](const Flag& flag) {
    return flag.name.substr(0, flag.name.find(',')) == name &&
           (flag.repeatable || flag.value.empty() || flag.value.starts_with('['));
  });
}

std::optional<double> milliseconds_in(std::string_view text) {
  static constexpr std::pair<std::string_view, double> units[] = {
      {"ms", 1}, {"s", 1e3}, {"min", 60e3}, {"m", 60e3}, {"h", 3600e3}, {"d", 86400e3}};
  double total = 0;
  for (bool first = true; !text.empty(); first = false) {
    double amount = 0;
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), amount, std::chars_format::fixed);
    if (error != std::errc() || amount < 0) return std::nullopt;
    text.remove_prefix(end - text.data());
    if (text.empty() && first) return amount * 1e3;
    const auto* unit = std::find_if(std::begin(units), std::end(units),
                                    [&](const auto& u) { return text.starts_with(u.first); });
    if (unit == std::end(units)) return std::nullopt;
    text.remove_prefix(unit->first.size());
    total += amount * unit->second;
  }
  return total;
}

}  // namespace

std::optional<std::uint64_t> whole_number(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

Arguments::Arguments(const std::vector<std::string>& words, std::span<const Flag> flags) {
  // No abbreviations: a flag added later must not change what a script means.
  constexpr int style =
      po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  const po::options_description options = options_of(flags);
  for (const po::option& option :
       po::command_line_parser(words).options(options).style(style).run().options) {
    const std::string value = option.value.empty() ? "" : option.value.front();
    if (option.position_key >= 0) {
      operands_.push_back(value);
      continue;
    }
    if (has(option.string_key) && !may_repeat(flags, option.string_key))
      throw std::runtime_error(fmt::format("--{} is given twice; keep one", option.string_key));
    given_.emplace_back(option.string_key, value);
  }
}

std::vector<std::string> Arguments::all(std::string_view flag) const {
  std::vector<std::string> values;
  for (const auto& [name, value] : given_)
    if (name == flag) values.push_back(value);
  return values;
}

std::optional<std::string> Arguments::text(std::string_view flag) const {
  const std::vector<std::string> values = all(flag);
  if (values.empty()) return std::nullopt;
  return values.front();
}

std::string Arguments::required(std::string_view flag) const {
  const std::optional<std::string> value = text(flag);
  if (!value || value->empty())
    throw std::runtime_error(fmt::format("--{} is needed; --help shows an example", flag));
  return *value;
}

std::optional<std::uint64_t> Arguments::number(std::string_view flag, std::uint64_t least,
                                               std::uint64_t most) const {
  const std::optional<std::string> value = text(flag);
  if (!value) return std::nullopt;
  const std::optional<std::uint64_t> number = whole_number(*value);
  if (!number || *number < least || *number > most)
    throw std::runtime_error(fmt::format("--{} needs a whole number from {} to {}, not '{}'", flag,
                                         least, most, *value));
  return number;
}

std::optional<std::chrono::milliseconds> Arguments::duration(std::string_view flag) const {
  const std::optional<std::string> value = text(flag);
  if (!value) return std::nullopt;
  constexpr double year = 365 * 86400e3;
  const std::optional<double> amount = milliseconds_in(*value);
  if (!amount || !(*amount >= 1 && *amount <= year))
    throw std::runtime_error(fmt::format(
        "--{} needs a time from 1ms to 365d, such as 30s, 5m or 1h30m, not '{}'", flag, *value));
  return std::chrono::milliseconds(static_cast<std::int64_t>(*amount));
}

std::string describe(std::span<const Flag> flags) {
  std::ostringstream text;
  text << options_of(flags);
  return text.str();
}

}  // namespace cldelta::cli

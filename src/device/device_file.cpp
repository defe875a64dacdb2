#include "device/device_file.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>

#include "process/files.h"

namespace cldelta::device {
namespace {

constexpr const char* entry_example = "[[device]]\nname = \"fast\"\nselector = \"pocl\"";

[[noreturn]] void reject_at(const toml::source_region& place, std::string_view message) {
  throw std::runtime_error(fmt::format("{}:{}: {}", *place.path, place.begin.line, message));
}

std::string text_setting(const toml::key& key, const toml::node& value) {
  if (!value.is_string())
    reject_at(value.source(), fmt::format("{} must be a string; put it in quotes", key.str()));
  return value.as_string()->get();
}

std::vector<std::string> environment_in(const toml::node& node) {
  if (!node.is_table())
    reject_at(node.source(), "environment must be a table, such as { POCL_DEVICES = \"basic\" }");
  std::vector<std::string> settings;
  for (const auto& [name, value] : *node.as_table())
    settings.push_back(fmt::format("{}={}", name.str(),
                                   value.is_integer() ? std::to_string(value.as_integer()->get())
                                                      : text_setting(name, value)));
  return settings;
}

// A name goes into file names and reports.
bool is_device_name(const std::string& name) {
  return !name.empty() && name != "none" && std::isalnum(static_cast<unsigned char>(name[0])) &&
         std::all_of(name.begin(), name.end(), [](unsigned char letter) {
           return std::isalnum(letter) || letter == '-' || letter == '_' || letter == '.';
         });
}

Choice choice_in(const toml::table& table, const std::filesystem::path& folder) {
  Choice choice;
  for (const auto& [key, value] : table) {
    if (key == "name")
      choice.name = text_setting(key, value);
    else if (key == "selector")
      choice.selector = text_setting(key, value);
    else if (key == "options")
      choice.options = text_setting(key, value);
    else if (key == "environment")
      choice.environment = environment_in(value);
    else
      reject_at(
          value.source(),
          fmt::format("unknown key '{}'; a device has name, selector, environment and options",
                      key.str()));
  }
  if (!is_device_name(choice.name))
    reject_at(table.source(), "this device needs a name of letters, digits, '-', '_' and '.'");
  if (choice.selector.empty() || choice.selector == "none")
    reject_at(table.source(),
              "this device needs a selector, as --device takes: selector = \"pocl\"");
  if (choice.selector.starts_with("icd:") && choice.selector.find('/') != std::string::npos)
    choice.selector = "icd:" + (folder / choice.selector.substr(4)).string();
  return choice;
}

toml::table parse_device_toml(const std::string& path) {
  try {
    return toml::parse(process::read_file(path), std::string_view(path));
  } catch (const toml::parse_error& error) {
    reject_at(error.source(), error.description());
  }
}

}  // namespace

std::vector<Choice> read_device_file(const std::string& path) {
  std::vector<Choice> choices;
  const toml::table file = parse_device_toml(path);
  for (const auto& [key, tables] : file) {
    if (key != "device" || !tables.is_array_of_tables())
      reject_at(tables.source(), fmt::format("write each device like this:\n{}", entry_example));
    for (const toml::node& table : *tables.as_array()) {
      const Choice choice = choice_in(*table.as_table(), std::filesystem::path(path).parent_path());
      if (std::any_of(choices.begin(), choices.end(),
                      [&](const Choice& other) { return other.name == choice.name; }))
        reject_at(table.source(), fmt::format("two devices are named '{}'", choice.name));
      choices.push_back(choice);
    }
  }
  if (choices.empty())
    throw std::runtime_error(fmt::format("{} names no device; write\n{}", path, entry_example));
  return choices;
}

}  // namespace cldelta::device

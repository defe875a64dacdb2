#include "device/device_file.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>

#include "device/chain.h"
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

/// A program with a slash in its name is relative to the file's folder.
launch::Words words_in(const toml::node& node, std::string_view complaint,
                       const std::filesystem::path& folder) {
  if (!node.is_homogeneous(toml::node_type::string) || !node.is_array())
    reject_at(node.source(), complaint);
  launch::Words words;
  for (const toml::node& word : *node.as_array()) words.push_back(word.as_string()->get());
  if (words[0].empty()) reject_at(node.source(), complaint);
  if (words[0].find('/') != std::string::npos)
    words[0] = std::filesystem::absolute(folder / words[0]).lexically_normal();
  return words;
}

std::vector<launch::Words> tools_in(const toml::node& node, const std::filesystem::path& folder) {
  constexpr std::string_view complaint =
      R"(tools must be a list of commands, each a list of words: [["clang", "-c", "{source}"]])";
  if (!node.is_array() || node.as_array()->empty()) reject_at(node.source(), complaint);
  std::vector<launch::Words> tools;
  bool reads_source = false;
  for (const toml::node& command : *node.as_array())
    for (const std::string& word : tools.emplace_back(words_in(command, complaint, folder))) {
      reads_source |= word.find("{source}") != word.npos;
      if (const std::string unknown = unknown_placeholder(word); !unknown.empty())
        reject_at(
            command.source(),
            unknown + " is not known; there are {source}, {options}, {output} and {temporary}");
    }
  if (!reads_source) reject_at(node.source(), "no tool is given the kernel; add \"{source}\"");
  return tools;
}

bool flag_setting(const toml::key& key, const toml::node& value) {
  if (!value.is_boolean())
    reject_at(value.source(), fmt::format("{} must be true or false", key.str()));
  return value.as_boolean()->get();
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
    else if (key == "command")
      choice.command = words_in(
          value, R"(command must be a list of words, such as ["chroot", "/sid", "cldelta-worker"])",
          folder);
    else if (key == "tools")
      choice.tools = tools_in(value, folder);
    else if (key == "producer")
      choice.producer = text_setting(key, value);
    else if (key == "builds_only")
      choice.builds_only = flag_setting(key, value);
    else
      reject_at(value.source(),
                fmt::format("unknown key '{}'; a device has name, selector, environment, options, "
                            "command, tools, producer and builds_only",
                            key.str()));
  }
  if (!is_device_name(choice.name))
    reject_at(table.source(), "this device needs a name of letters, digits, '-', '_' and '.'");
  if ((choice.selector.empty() && choice.tools.empty()) || choice.selector == "none")
    reject_at(table.source(),
              "this device needs a selector, as --device takes: selector = \"pocl\"; or tools");
  if (!choice.tools.empty() && !choice.producer.empty())
    reject_at(table.source(), "this device has both tools and a producer; keep one");
  if (!choice.command.empty() && choice.selector.starts_with("ssh:"))
    reject_at(table.source(), "both command and ssh: would start this device's worker; keep one");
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

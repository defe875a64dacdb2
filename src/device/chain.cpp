#include "device/chain.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "lang/build_options.h"

namespace cldelta::device {
namespace {

std::string with_file_names(std::string word) {
  boost::replace_all(word, "{source}", launch::tool_source);
  boost::replace_all(word, "{output}", launch::tool_output);
  boost::replace_all(word, "{temporary}", launch::tool_temporary);
  return word;
}

launch::Words option_words(std::string_view options, bool is_for_clang) {
  launch::Words words;
  // Joined to its flag, a definition cannot be taken for another argument.
  for (const std::string& define : lang::parse_build_options(options).defines)
    words.push_back("-D" + define);
  const std::vector<std::string> given = lang::split_options(options);
  for (std::size_t at = 0; at < given.size(); ++at) {
    if (given[at] == "-D")
      ++at;
    else if (given[at].starts_with("-D") || (is_for_clang && given[at] == "-cl-no-subgroup-ifp"))
      continue;
    else
      words.push_back(given[at]);
  }
  // Clang lets a chain's own -O2 win over -cl-opt-disable.
  if (is_for_clang && std::ranges::count(words, "-cl-opt-disable") != 0) words.emplace_back("-O0");
  return words;
}

}  // namespace

std::vector<launch::Words> commands_of(const Chain& chain, std::string_view options) {
  // Includes are part of the source by now.
  const std::string text = lang::without_include_folders(options);
  std::vector<launch::Words> commands;
  for (const launch::Words& tool : chain.tools) {
    launch::Words& command = commands.emplace_back();
    for (const std::string& word : tool) {
      if (word == "{options}")
        std::ranges::move(option_words(text, tool_name(tool[0]) == "clang"),
                          std::back_inserter(command));
      else
        command.push_back(boost::replace_all_copy(with_file_names(word), "{options}", text));
    }
  }
  return commands;
}

std::string tool_name(std::string_view program) {
  program.remove_prefix(program.rfind('/') + 1);
  const std::size_t last = program.find_last_not_of("0123456789.");
  return std::string(last != program.npos && program[last] == '-' ? program.substr(0, last)
                                                                  : program);
}

bool starts_with_clang(const Chain& chain) {
  return !chain.empty() && tool_name(chain.tools[0][0]) == "clang";
}

std::string unknown_placeholder(const std::string& word) {
  const std::string rest = boost::replace_all_copy(with_file_names(word), "{options}", "");
  for (std::size_t open = 0; (open = rest.find('{', open)) != rest.npos; ++open) {
    const std::size_t close = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz", open + 1);
    const bool is_shell_variable = open > 0 && rest[open - 1] == '$';
    if (close != rest.npos && close > open + 1 && rest[close] == '}' && !is_shell_variable)
      return rest.substr(open, close - open + 1);
  }
  return {};
}

}  // namespace cldelta::device

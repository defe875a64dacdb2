#include "lang/build_options.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace cldelta::lang {
namespace {

constexpr std::pair<std::string_view, bool BuildOptions::*> option_switches[] = {
    {"-cl-opt-disable", &BuildOptions::opt_disable},
    {"-cl-single-precision-constant", &BuildOptions::single_precision_constant},
    {"-cl-denorms-are-zero", &BuildOptions::denorms_are_zero},
    {"-cl-fp32-correctly-rounded-divide-sqrt", &BuildOptions::correctly_rounded_divide_sqrt},
    {"-cl-mad-enable", &BuildOptions::mad_enable},
    {"-cl-no-signed-zeros", &BuildOptions::no_signed_zeros},
    {"-cl-unsafe-math-optimizations", &BuildOptions::unsafe_math},
    {"-cl-finite-math-only", &BuildOptions::finite_math_only},
    {"-cl-fast-relaxed-math", &BuildOptions::fast_relaxed_math},
    {"-cl-uniform-work-group-size", &BuildOptions::uniform_work_group_size},
    {"-g", &BuildOptions::debug_info},
};

constexpr std::pair<std::string_view, unsigned> language_standards[] = {
    {"-cl-std=CL1.0", 100}, {"-cl-std=CL1.1", 110},    {"-cl-std=CL1.2", 120},
    {"-cl-std=CL2.0", 200}, {"-cl-std=CL3.0", 300},    {"-cl-std=CL3.1", 310},
    {"-cl-std=CLC++", 200}, {"-cl-std=CLC++1.0", 200}, {"-cl-std=CLC++2021", 300},
};

// -Werror is not among them: with it, a driver may refuse any program.
constexpr std::string_view options_without_effect[] = {
    "-w", "-cl-kernel-arg-info", "-cl-strict-aliasing", "-cl-no-subgroup-ifp"};

/// With the first version of OpenCL that has each.
constexpr std::pair<std::string_view, unsigned> later_options[] = {
    {"-cl-fp32-correctly-rounded-divide-sqrt", 120},
    {"-cl-kernel-arg-info", 120},
    {"-cl-uniform-work-group-size", 200},
    {"-g", 200},
    {"-cl-no-subgroup-ifp", 210}};

template <class Table>
auto find_option(const Table& table, std::string_view word) {
  const auto found = std::find_if(std::begin(table), std::end(table),
                                  [&](const auto& row) { return row.first == word; });
  return found == std::end(table) ? nullptr : found;
}

}  // namespace

std::vector<std::string> split_options(std::string_view options) {
  std::vector<std::string> words;
  bool in_word = false;
  bool in_quotes = false;
  for (const char character : options) {
    if (!in_quotes && std::isspace(static_cast<unsigned char>(character))) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (character == '"') in_quotes = !in_quotes;
    words.back() += character;
  }
  return words;
}

BuildOptions parse_build_options(std::string_view options) {
  BuildOptions parsed;
  const std::vector<std::string> words = split_options(options);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (const auto* later = find_option(later_options, word);
        later && later->second > parsed.newest.opencl_version)
      parsed.newest = {word, later->second};
    if ((word.starts_with("-D") || word.starts_with("-I")) &&
        (word.size() > 2 || i + 1 < words.size())) {
      std::string operand = word.size() > 2 ? word.substr(2) : words[++i];
      // Quotes hold a folder's name together, or a whole definition; within one they are its own.
      if (word[1] == 'I' || operand.starts_with('"')) std::erase(operand, '"');
      (word[1] == 'D' ? parsed.defines : parsed.include_folders).push_back(std::move(operand));
    } else if (const auto* row = find_option(option_switches, word)) {
      parsed.*row->second = true;
    } else if (const auto* standard = find_option(language_standards, word)) {
      parsed.language_version = standard->second;
      parsed.is_cxx = word.starts_with("-cl-std=CLC++");
    } else if (!std::count(std::begin(options_without_effect), std::end(options_without_effect),
                           word)) {
      parsed.unknown.push_back(word);
    }
  }
  if (parsed.fast_relaxed_math) parsed.unsafe_math = parsed.finite_math_only = true;
  if (parsed.unsafe_math)
    parsed.mad_enable = parsed.no_signed_zeros = parsed.denorms_are_zero = true;
  return parsed;
}

std::string without_include_folders(std::string_view options) {
  std::string kept;
  const std::vector<std::string> words = split_options(options);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "-I")
      ++i;
    else if (!words[i].starts_with("-I"))
      kept += (kept.empty() ? "" : " ") + words[i];
  }
  return kept;
}

}  // namespace cldelta::lang

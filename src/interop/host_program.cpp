#include "interop/host_program.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "case/arguments.h"
#include "case/source.h"
#include "family/family.h"
#include "interop/exporting.h"
#include "interop/words.h"
#include "lang/build_options.h"
#include "launch/sub_groups.h"

namespace cldelta::interop {
namespace {

constexpr std::uint64_t guard_bytes = 1024;

/// Each must be part of the text of the device's extensions, features and versions of OpenCL C.
std::vector<std::string> needed_words(const cases::Case& test) {
  std::vector<std::string> words = needed_extensions(test);
  // These have one name as an extension, and another as a feature.
  for (std::string& word : words)
    for (const char* shared : {"subgroups", "3d_image_writes", "fp64"})
      if (word == std::string("__opencl_c_") + shared ||
          (word == std::string("cl_khr_") + shared && word != "cl_khr_fp64"))
        word = shared;
  if (const unsigned version = lang::parse_build_options(test.options).language_version;
      version >= 200)
    words.push_back(fmt::format("OpenCL C {}.{}", version / 100, version / 10 % 10));
  return words;
}

TemplateValues template_parts(const cases::Case& test, const std::vector<std::string>& needed) {
  std::set<std::string_view> parts;
  if (is_ill_formed(test)) parts.insert("ill_formed");
  if (!needed.empty()) parts.insert("extensions");
  if (std::ranges::any_of(needed, [](const std::string& word) { return !word.starts_with("cl_"); }))
    parts.insert("features");
  if (!test.rejection && !test.only_builds()) {
    parts.insert({"launch", test.is_sequence() ? "sequence" : "one_step"});
    for (const cases::NamedBuffer& buffer : test.buffers)
      if (buffer.image() && buffer.image()->type == launch::ImageType::image1d_array)
        parts.insert("image_1d_array");
    parts.insert(compared_printout(test) ? "printed" : "silent");
    if (test.expected_sub_groups) parts.insert("sub_groups");
    for (const cases::NamedBuffer& buffer : test.buffers)
      parts.insert({"memory", buffer.image() ? "image" : "buffer"});
    for (const cases::Expectation& expectation : test.expectations)
      for (const ExpectedStretch& stretch :
           expected_stretches(cases::shape_of(test, expectation.buffer), expectation)) {
        parts.insert("expectations");
        if (stretch.allowed.kind == cases::Allowed::Kind::unordered) parts.insert("unordered");
        if (stretch.scalar == lang::Scalar::f16) parts.insert("half");
      }
  }
  if (parts.contains("features") || parts.contains("sub_groups")) parts.insert("asks_features");
  const bool needs_newer_api = parts.contains("asks_features") || parts.contains("image");
  if (needs_newer_api) parts.insert("newer_api");
  TemplateValues values = {{"api_version", needs_newer_api ? "300" : "120"}};
  for (const std::string_view part : parts) values.emplace_back(part, "yes");
  for (const cases::BufferId buffer : test.buffers.ids())
    if (parts.contains("launch") && guard_size(test, buffer))
      values.emplace_back("guard", std::to_string(guard_bytes));
  return values;
}

}  // namespace

std::uint64_t guard_size(const cases::Case& test, cases::BufferId buffer) {
  return test.buffers[buffer].image() || cases::is_passed_as_constant(test, buffer) ? 0
                                                                                    : guard_bytes;
}

std::string_view image_flag(const cases::Case& test, cases::BufferId image) {
  switch (cases::use_of(test, image)) {
    case launch::ImageUse::read: return "READ_ONLY";
    case launch::ImageUse::write: return "WRITE_ONLY";
    case launch::ImageUse::read_and_write: return "KERNEL_READ_AND_WRITE";
    default: return "READ_WRITE";
  }
}

std::string quoted_bytes(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char character : text) {
    if (character == '\n' || character == '\t')
      quoted += character == '\n' ? "\\n" : "\\t";
    else if (character < ' ' || character > '~' || (character == '?' && quoted.back() == '?'))
      quoted += fmt::format("\\{:03o}", character);
    else if (character == '"' || character == '\\')
      quoted += {'\\', static_cast<char>(character)};
    else
      quoted += static_cast<char>(character);
  }
  return quoted + '"';
}

std::string wrapped_list(const std::vector<std::string>& items, std::string_view indent) {
  constexpr std::size_t width = 96;
  std::size_t length = 0;
  for (const std::string& item : items) length += item.size() + 2;
  std::string list;
  std::size_t column = length > width / 2 ? width : 0;
  for (const std::string& item : items) {
    if (!list.empty()) list += ',';
    if (column + item.size() > width) {
      list += fmt::format("\n{}", indent);
      column = indent.size();
    } else if (!list.empty()) {
      list += ' ';
    }
    list += item;
    column += item.size() + 2;
  }
  return list;
}

std::string filled_template(std::string_view name, const TemplateValues& values) {
  constexpr std::pair<std::string_view, std::string_view> templates[] = {
#include "hosts.inc"
  };
  const auto value_of = [](const auto& table, std::string_view key) {
    for (const auto& row : table)
      if (row.first == key) return std::string_view(row.second);
    return std::string_view();
  };
  std::string text;
  std::vector<bool> is_kept{true};
  for (std::string_view line : lines_of(value_of(templates, name))) {
    if (line.starts_with("@if ")) {
      is_kept.push_back(is_kept.back() && !value_of(values, line.substr(4)).empty());
    } else if (line == "@end") {
      is_kept.pop_back();
    } else if (is_kept.back()) {
      for (std::size_t at; (at = line.find('@')) != line.npos;) {
        const std::size_t end = line.find('@', at + 1);
        text.append(line.substr(0, at)).append(value_of(values, line.substr(at + 1, end - at - 1)));
        line.remove_prefix(end + 1);
      }
      text.append(line) += '\n';
    }
  }
  return text;
}

TemplateValues host_values(const cases::Case& test, const ExportSettings& settings,
                           const HostSyntax& syntax) {
  const std::string source = exported_source(test);
  std::string source_lines;
  for (const std::string_view line : lines_of(source.empty() ? std::string_view("\n") : source))
    source_lines +=
        fmt::format("\n    {}{}", syntax.string_prefix, quoted_bytes(std::string(line) + '\n'));

  auto variables = settings.environment;
  for (const family::Family& family : family::all())
    for (const auto& [name, value] : family.environment.enabling)
      variables.emplace_back(name, value);
  std::string environment;
  for (const auto& [name, value] : variables)
    environment +=
        fmt::format(fmt::runtime(syntax.set_variable), quoted_bytes(name), quoted_bytes(value));

  std::vector<std::string> needed;
  const std::vector<std::string> words = needed_words(test);
  for (const std::string& name : words) needed.push_back(quoted_bytes(name));
  const std::string description =
      settings.description.empty() ? "" : std::string(trimmed(settings.description)) + "\n";
  TemplateValues values = template_parts(test, words);
  values.insert(values.end(), {{"description", commented(description, syntax.comment)},
                               {"source", source_lines},
                               {"options", quoted_bytes(test.options)},
                               {"needed", wrapped_list(needed, "      ")},
                               {"timeout", std::to_string(settings.timeout_seconds)},
                               {"device", quoted_bytes(settings.device)},
                               {"environment", environment}});
  return values;
}

std::vector<SubGroupCheck> sub_group_checks(const cases::Case& test, const cases::Step& step) {
  // A step whose kernel uses sub-groups has been given a local size.
  if (!test.expected_sub_groups || (test.is_sequence() && step.local.empty())) return {};
  const launch::SubGroups layout = *test.expected_sub_groups;
  const std::vector<std::uint64_t>& local = step.local.empty() ? step.global : step.local;
  const auto check_for = [&](const std::vector<std::uint64_t>& group, std::uint64_t size) {
    return SubGroupCheck{group, size, launch::sub_group_count(layout, group)};
  };
  std::vector<SubGroupCheck> checks = {check_for(local, layout.size)};
  launch::layout_of(
      {layout.size, checks[0].count}, local, [&](const std::vector<std::uint64_t>& other) {
        return launch::SubGroupAnswer{layout.size, checks.emplace_back(check_for(other, 0)).count};
      });
  return checks;
}

std::vector<std::uint64_t> image_region(const launch::Image& image) {
  if (image.type == launch::ImageType::image1d_array) return {image.width, image.depth, 1};
  return {image.width, image.height, image.depth};
}

}  // namespace cldelta::interop

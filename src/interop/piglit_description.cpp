#include "interop/piglit_description.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <stdexcept>

#include "frontend/lexer.h"
#include "interop/readers.h"
#include "interop/words.h"

namespace cldelta::interop {
namespace {

constexpr std::string_view config_keys[] = {"clc_version_min",
                                            "clc_version_max",
                                            "platform_regex",
                                            "device_regex",
                                            "require_platform_extensions",
                                            "require_device_extensions",
                                            "require_device_features",
                                            "need_image_support",
                                            "build_options",
                                            "expect_build_fail",
                                            "program_source_file"};
constexpr std::string_view shared_keys[] = {"name",         "kernel_name", "expect_test_fail",
                                            "dimensions",   "global_size", "local_size",
                                            "global_offset"};
constexpr std::string_view test_keys[] = {"arg_in", "arg_out"};

bool is_among(std::span<const std::string_view> keys, std::string_view key) {
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

std::string_view without_remark(std::string_view line) {
  return trimmed(line.substr(0, line.find('#')));
}

bool is_section_line(std::string_view line) {
  return line.size() > 2 && line.front() == '[' &&
         line.find_first_not_of("abcdefghijklmnopqrstuvwxyz ", 1) == line.size() - 1 &&
         line.back() == ']';
}

/// Doxygen's comments open and close in the same way.
std::optional<std::string_view> description_comment(std::string_view text) {
  for (const std::string_view comment : frontend::comments_in(text))
    if (comment.starts_with("/*!") && comment.ends_with("!*/") &&
        comment.find("[config]") != comment.npos)
      return comment;
  return std::nullopt;
}

void read_sections(std::string_view text, const std::string& path, std::uint32_t first_line,
                   PiglitDescription& description) {
  const std::vector<std::string_view> lines = lines_of(text);
  PiglitSection* section = nullptr;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto number = static_cast<std::uint32_t>(first_line + i);
    const auto fail = [&](std::string_view message) {
      throw std::runtime_error(fmt::format("{}:{}: {}", path, number, message));
    };
    std::string line(without_remark(lines[i]));
    if (line.empty()) continue;
    if (line == "[config]" || line == "[test]") {
      section = line == "[test]" ? &description.tests.emplace_back() : &description.config;
      section->line = number;
    } else if (line == "[program source]") {
      description.source.emplace(number, '\n');
      while (i + 1 < lines.size() && !is_section_line(without_remark(lines[i + 1])))
        description.source->append(lines[++i]) += '\n';
    } else if (line == "[program binary]" || line.starts_with("program_binary_file")) {
      fail("a program binary cannot be read; give the OpenCL C source");
    } else if (!section || line.find(':') == line.npos) {
      fail("expected [config], [test], or `key: value` below one of them");
    } else {
      while (line.ends_with('\\')) {
        line.back() = ' ';
        if (i + 1 < lines.size()) line += without_remark(lines[++i]);
      }
      const std::string key(trimmed(std::string_view(line).substr(0, line.find(':'))));
      if (!is_among(shared_keys, key) &&
          !(section == &description.config ? is_among(config_keys, key) : is_among(test_keys, key)))
        fail(fmt::format("piglit has no key '{}' in this section", key));
      section->entries.push_back(
          {key, std::string(trimmed(line.substr(line.find(':') + 1))), number});
    }
  }
}

}  // namespace

const PiglitEntry* PiglitSection::find(std::string_view key) const {
  const auto found = std::find_if(entries.rbegin(), entries.rend(),
                                  [&](const PiglitEntry& entry) { return entry.key == key; });
  return found == entries.rend() ? nullptr : &*found;
}

bool is_piglit(std::string_view text) { return description_comment(text).has_value(); }

PiglitDescription read_piglit_description(std::string_view text, const std::string& path) {
  PiglitDescription description;
  const auto comment =
      has_extension(path, ".program_test") ? std::nullopt : description_comment(text);
  if (!comment) {
    read_sections(text, path, 1, description);
    return description;
  }
  const std::string_view before(text.data(), comment->data());
  read_sections(comment->substr(3, comment->size() - 6), path,
                1 + std::count(before.begin(), before.end(), '\n'), description);
  description.source = std::string(before)
                           .append(std::count(comment->begin(), comment->end(), '\n'), '\n')
                           .append(text.substr(before.size() + comment->size()));
  return description;
}

}  // namespace cldelta::interop

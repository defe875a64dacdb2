#include "case/side_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/hex.hpp>
#include <cctype>
#include <map>
#include <set>
#include <stdexcept>

#include "case/limits.h"
#include "case/load.h"
#include "process/files.h"

namespace cldelta::cases {
namespace {

namespace fs = std::filesystem;

/// Empty unless the text opens as the writer's does. It may be cut short.
std::string_view written_header(std::string_view text) {
  return text.starts_with("/* cldelta\nversion = ") ? text.substr(0, text.find("\n*/")) : "";
}

/// One `KEY = "VALUE"` of a buffer's table, as views of the text.
struct QuotedContents {
  std::string_view buffer;
  std::string_view role;  ///< In a side file's name: ".expected", ".returned", or empty.
  std::string_view setting;
  std::string_view value;
};

std::vector<QuotedContents> quoted_contents(std::string_view text, std::string_view key) {
  const std::string_view header = written_header(text);
  const std::string opening = fmt::format(" {} = \"", key);
  const std::size_t expect = header.find("\n[expect]\n");
  const std::size_t returned = header.find("\n[returned]\n");
  std::vector<QuotedContents> found;
  for (std::size_t at = header.find("\n["); (at = header.find(opening, at)) != header.npos;) {
    const std::size_t line = header.rfind('\n', at) + 1;
    const std::size_t value = at + opening.size();
    const std::size_t end = header.find('"', value);
    if (end == header.npos) break;
    const char* const role = at > returned ? ".returned" : at > expect ? ".expected" : "";
    found.push_back({header.substr(line, header.find(' ', line) - line), role,
                     header.substr(at + 1, end - at), header.substr(value, end - value)});
    at = end;
  }
  return found;
}

/// `setting_for` gives the text that takes the place of each setting.
template <class SettingFor>
std::string with_settings_replaced(std::string_view text, const std::vector<QuotedContents>& all,
                                   SettingFor setting_for) {
  std::string result;
  for (const QuotedContents& contents : all) {
    const std::size_t start = contents.setting.data() - text.data();
    result.append(text.substr(0, start)).append(setting_for(contents));
    text.remove_prefix(start + contents.setting.size());
  }
  return std::move(result.append(text));
}

/// Short enough for a file's name, and such that TOML needs no escape.
std::string plain_file_name(std::string_view words) {
  constexpr std::size_t longest = 100;
  std::string name(words.substr(0, longest));
  std::ranges::replace_if(
      name, [](unsigned char c) { return c > 127 || !(std::isalnum(c) || c == '-' || c == '.'); },
      '_');
  return name;
}

/// The side files that may go with the case: `cp` can have made another case that names them.
std::set<fs::path> own_side_files(const fs::path& path, const process::OutputFiles& files) {
  std::set<fs::path> own;
  if (files.is_input(path) || fs::is_symlink(path)) return own;
  for (const std::string& side_file : side_files_of(path))
    if (!files.is_input(side_file)) own.insert(side_file);
  if (own.empty()) return own;
  for (const fs::path& other : fs::directory_iterator(fs::absolute(path).parent_path())) {
    if (other.filename() == path.filename() || other.extension() == ".bin") continue;
    const std::string text = process::beginning_of(other);
    // A report shows a case, and is none.
    if (other.extension() != ".cl" && written_header(text).empty()) continue;
    std::erase_if(own, [&](const fs::path& side_file) {
      return text.find(side_file.filename().string()) != text.npos;
    });
  }
  return own;
}

}  // namespace

bool is_written_case(std::string_view beginning) {
  const std::string_view header = written_header(beginning);
  const std::string_view launch = header.substr(header.find('\n', header.find('=')) + 1);
  const std::size_t remark = header.find('#');
  // People write remarks, and the writer has `#` only in strings.
  return (launch.starts_with("global = [") || launch.starts_with("build_only = true") ||
          header.find("\n\n[buffers]\n") != header.npos) &&
         (remark == header.npos || header[header.find_last_of("\"\n", remark)] == '"');
}

std::vector<std::string> side_files_of(const fs::path& path) {
  std::vector<std::string> paths;
  if (!is_written_case(process::beginning_of(path))) return paths;
  const std::string text = process::read_file(path);
  const std::string stem = path.stem().string();
  for (const QuotedContents& contents : quoted_contents(text, "file"))
    if (const std::string_view name = contents.value;
        name.ends_with(".bin") && name.find('/') == name.npos &&
        (name.starts_with(stem + '.') || name.starts_with(plain_file_name(stem) + '.')))
      paths.push_back(path.parent_path() / name);
  return paths;
}

std::string write_with_side_files(std::string_view text, const fs::path& path,
                                  const process::OutputFiles& files,
                                  std::size_t most_inline_digits) {
  files.check(path);
  std::vector<QuotedContents> large = quoted_contents(text, "bytes");
  std::erase_if(large, [&](const QuotedContents& contents) {
    // A case that does not compile keeps its `bytes` as someone typed them.
    const std::string_view digits = contents.value;
    return digits.size() <= most_inline_digits || process::is_stream(path) || digits.size() % 2 ||
           !std::ranges::all_of(digits, [](unsigned char c) { return std::isxdigit(c); });
  });

  std::set<fs::path> outdated = own_side_files(path, files);
  for (const QuotedContents& kept : quoted_contents(text, "file"))
    outdated.erase(path.parent_path() / kept.value);
  std::map<fs::path, std::string> side_files;
  std::string rest = with_settings_replaced(text, large, [&](const QuotedContents& contents) {
    std::string bytes;
    boost::algorithm::unhex(contents.value, std::back_inserter(bytes));
    const std::string stem = fmt::format("{}.{}{}", plain_file_name(path.stem().string()),
                                         plain_file_name(contents.buffer), contents.role);
    const auto is_free = [&](const fs::path& place) {
      return !side_files.contains(place) &&
             (!process::is_taken(place) || outdated.erase(place) ||
              (!fs::is_symlink(place) && process::file_holds(place, bytes)));
    };
    fs::path place = path.parent_path() / (stem + ".bin");
    for (unsigned number = 2; !is_free(place); ++number)
      place.replace_filename(fmt::format("{}.{}.bin", stem, number));
    side_files[place] = std::move(bytes);
    return fmt::format("file = \"{}\"", place.filename().string());
  });
  if (rest.size() > max_file_bytes)
    throw std::runtime_error(
        fmt::format("{} would be larger than the limit of {} MiB for a case{}", path.string(),
                    max_file_bytes >> 20,
                    process::is_stream(path) ? "; name a file, which can have side files" : ""));

  for (const auto& [place, bytes] : side_files)
    if (!process::file_holds(place, bytes))
      files.write(place, bytes, [](std::string_view) { return true; });
  files.write(path, rest, is_written_case);
  for (const fs::path& place : outdated) fs::remove(place);
  return rest;
}

std::string with_side_files_inline(std::string_view text, const fs::path& folder) {
  return with_settings_replaced(
      text, quoted_contents(text, "file"), [&](const QuotedContents& contents) {
        const fs::path place = folder / contents.value;
        if (!fs::is_regular_file(place) ||
            !fs::equivalent(fs::canonical(place).parent_path(), folder / "."))
          throw std::runtime_error(fmt::format(
              "the side file {} is missing, or is not beside its case", place.string()));
        return "bytes = \"" + boost::algorithm::hex_lower(process::read_file(place)) + '"';
      });
}

std::string whole_text_of(const std::filesystem::path& file) {
  return with_side_files_inline(read_text(file), file.parent_path());
}

void remove_case(const fs::path& path, const process::OutputFiles& files) {
  const std::set<fs::path> side_files = own_side_files(path, files);
  files.remove(path, is_written_case);
  for (const fs::path& place : side_files) fs::remove(place);
}

}  // namespace cldelta::cases

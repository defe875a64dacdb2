#include "case/includes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <sstream>
#include <stdexcept>

#include "case/header_comment.h"
#include "case/load.h"
#include "frontend/frontend.h"

namespace cldelta::cases {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view missing_include = "cannot include ";
constexpr std::string_view own_file_mark = " \"case.cl\"";
constexpr std::size_t max_include_depth = 200;

/// A line as the preprocessor sees it, which may span several.
struct LogicalLine {
  std::string_view written;  ///< With its last newline.
  std::string directive;     ///< "include"; empty if it is none.
  std::string operand;
};

void read_directive(std::string_view plain, LogicalLine& line) {
  const auto skip_blanks = [&] {
    while (!plain.empty() && std::isspace(static_cast<unsigned char>(plain[0])))
      plain.remove_prefix(1);
  };
  skip_blanks();
  const std::size_t sign = plain.starts_with('#')      ? 1
                           : plain.starts_with("%:")   ? 2
                           : plain.starts_with("?\?=") ? 3
                                                       : 0;
  if (!sign) return;
  plain.remove_prefix(sign);
  skip_blanks();
  line.directive = plain.substr(0, plain.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
  plain.remove_prefix(line.directive.size());
  skip_blanks();
  line.operand = plain.substr(0, plain.find_last_not_of(" \t") + 1);
}

/// The length of the backslash and newline that the text starts with, or 0.
std::size_t splice_length(std::string_view text) {
  const std::size_t backslash = text.starts_with('\\') ? 1 : text.starts_with("?\?/") ? 3 : 0;
  const std::size_t end = backslash ? text.find_first_not_of(" \t", backslash) : text.npos;
  return end != text.npos && text[end] == '\n' ? end + 1 : 0;
}

std::vector<LogicalLine> logical_lines(std::string_view text) {
  std::vector<LogicalLine> lines;
  const std::vector<std::string_view> comments = comments_in(text);
  auto comment = comments.begin();
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    std::string plain;
    while (at < text.size() && text[at] != '\n') {
      if (comment != comments.end() && comment->data() <= &text[at]) {
        at += comment++->size();
        plain += ' ';
      } else if (const std::size_t splice = splice_length(text.substr(at))) {
        at += splice;
      } else {
        plain += text[at++];
      }
    }
    read_directive(plain, lines.emplace_back(LogicalLine{text.substr(start, ++at - start)}));
  }
  return lines;
}

/// A name that can stand in a string of a directive.
std::string harmless_name(std::string name) {
  std::erase_if(name, [](char c) { return c < ' ' || c == '"' || c == '\\' || c == '?'; });
  return name;
}

class IncludeResolver {
 public:
  explicit IncludeResolver(const IncludeFolders& folders) : folders_(folders) {}

  std::string resolve(std::string_view source) {
    copy(logical_lines(source), folders_.own, "");
    return std::move(output_);
  }

 private:
  std::optional<std::string> locate(const std::string& operand, const fs::path& beside) const {
    if (operand.size() < 3 || (operand[0] != '"' && operand[0] != '<')) return std::nullopt;
    const std::string name = operand.substr(1, operand.find_first_of("\">", 1) - 1);
    std::vector<std::string> places = folders_.searched;
    places.insert(operand[0] == '"' ? places.begin() : places.end(), beside);
    for (const std::string& place : places)
      if (auto file = file_within(fs::path(place) / name, folders_.readable)) return file;
    return std::nullopt;
  }

  void include(const std::string& file, std::uint32_t at_line) {
    // A file that includes itself has a guard, which would make this copy empty.
    if (std::count(open_files_.begin(), open_files_.end(), file)) return;
    if (output_.size() > frontend::max_source_bytes || open_files_.size() > max_include_depth)
      throw std::runtime_error(
          fmt::format("with its includes the source is past the limit of {} MiB or {} levels",
                      frontend::max_source_bytes >> 20, max_include_depth));
    const std::string text = read_text(file) + '\n';
    const std::vector<LogicalLine> lines = logical_lines(text);
    const bool is_once = std::any_of(lines.begin(), lines.end(), is_pragma_once);
    if (is_once)
      output_ += fmt::format("#ifndef INCLUDED_FILE_{0}\n#define INCLUDED_FILE_{0}\n",
                             guards_.try_emplace(file, guards_.size()).first->second);
    const std::string mark = fmt::format(" \"{}{}: {}\"", frontend::included_at, at_line,
                                         harmless_name(fs::path(file).filename()));
    output_ += "#line 1" + mark + '\n';
    open_files_.push_back(file);
    copy(lines, fs::path(file).parent_path(), mark, at_line);
    open_files_.pop_back();
    if (is_once) output_ += "#endif\n";
  }

  static bool is_pragma_once(const LogicalLine& line) {
    return line.directive == "pragma" && line.operand == "once";
  }

  void copy(const std::vector<LogicalLine>& lines, const fs::path& folder, std::string_view mark,
            std::uint32_t included_at = 0) {
    std::uint32_t number = 1;
    bool has_grown = false;
    for (const LogicalLine& line : lines) {
      const std::string& directive = line.directive;
      const bool includes =
          directive.starts_with("include") || directive == "import" || directive == "embed";
      if (!includes)
        output_ += is_pragma_once(line) ? "\n" : line.written;
      else if (const auto file = locate(line.operand, folder))
        include(*file, included_at ? included_at : number);
      else
        output_ += fmt::format("#error \"{}{}\"\n", missing_include, harmless_name(line.operand));
      number += std::count(line.written.begin(), line.written.end(), '\n');
      has_grown |= includes;
      // A #line in a branch that is skipped is skipped too.
      const bool ends_branch = directive == "endif" || directive.starts_with("el");
      if ((includes || (has_grown && ends_branch)) && line.written.ends_with('\n'))
        output_ += fmt::format("#line {}{}\n", number, mark.empty() ? own_file_mark : mark);
    }
  }

  const IncludeFolders& folders_;
  std::string output_;
  std::vector<std::string> open_files_;
  std::map<std::string, std::size_t> guards_;
};

}  // namespace

std::optional<std::string> file_within(const std::string& path,
                                       const std::vector<std::string>& folders) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error || !fs::is_regular_file(real, error)) return std::nullopt;
  for (const std::string& folder : folders) {
    const fs::path root = fs::canonical(folder, error);
    if (!error &&
        std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end())
      return real;
  }
  return std::nullopt;
}

std::string resolve_includes(std::string_view source, const IncludeFolders& folders) {
  return IncludeResolver(folders).resolve(source);
}

bool is_missing_include(std::string_view message) {
  return message.find(missing_include) == 1 || message.ends_with("file not found");
}

std::string without_line_marks(std::string_view source) {
  const std::string included_mark = fmt::format(" \"{}", frontend::included_at);
  std::string kept;
  for (const LogicalLine& line : logical_lines(source))
    if (line.directive != "line" || !(line.operand.ends_with(own_file_mark) ||
                                      line.operand.find(included_mark) != line.operand.npos))
      kept += line.written;
  return kept;
}

std::optional<std::string> unsafe_option(std::string_view options) {
  constexpr std::string_view openings[] = {
      "@",    "--",     "-X",     "-i",   "-load",    "-B",       "-Wl,",    "-Wp,",
      "-Wa,", "-mllvm", "-mlink", "-fpl", "-fpass-p", "-fmodule", "-plugin", "-add-plugin"};
  // Some drivers split at every blank, whatever the quotes.
  std::istringstream words{std::string(options)};
  for (std::string word; words >> word;) {
    std::erase_if(word, [](char c) { return c == '"' || c == '\'' || c == '\\'; });
    if (word.starts_with('-') && !word.starts_with("-D") && word.find('/') != word.npos)
      return word;
    for (const std::string_view opening : openings)
      if (word.starts_with(opening)) return word;
  }
  return std::nullopt;
}

}  // namespace cldelta::cases

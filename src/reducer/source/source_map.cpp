#include "reducer/source/source_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "case/limits.h"
#include "case/lines.h"
#include "frontend/frontend.h"
#include "process/files.h"
#include "reducer/editing/tokens.h"

namespace cldelta::reducer {
namespace {

namespace fs = std::filesystem;

/// What resolve_includes() calls the source itself.
constexpr std::string_view own_mark = "case.cl";

struct LineDirective {
  std::size_t begin = 0;  ///< An offset in the source, as is `end`.
  std::size_t end = 0;
  std::uint32_t number = 0;
  std::optional<std::string> name;

  bool is_mark() const {
    return name == own_mark || (name && name->starts_with(frontend::included_at));
  }
};

std::vector<LineDirective> line_directives_in(std::string_view source) {
  const std::vector<Token> tokens = tokenize(source);
  const auto offset_of = [&](const char* at) {
    return static_cast<std::size_t>(at - source.data());
  };
  std::vector<LineDirective> directives;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!is_line_directive(tokens, at)) continue;
    const std::size_t end = end_of_line(tokens, at);
    const std::size_t number = at + 1 + (tokens[at + 1].text == "line");
    if (number == end) continue;
    const std::string_view digits = tokens[number].text, last = tokens[end - 1].text;
    LineDirective directive{offset_of(tokens[at].text.data()),
                            offset_of(last.data() + last.size())};
    if (std::from_chars(digits.data(), digits.data() + digits.size(), directive.number).ec !=
        std::errc{})
      continue;
    if (const std::string_view name = number + 1 < end ? tokens[number + 1].text : "";
        name.size() >= 2 && name.starts_with('"'))
      directive.name = name.substr(1, name.size() - 2);
    directives.push_back(std::move(directive));
  }
  return directives;
}

/// Drops those of the user's own directives that stand in a branch which the target skips.
void drop_skipped(std::vector<LineDirective>& directives, const cases::Case& test,
                  const lang::Target& target) {
  if (std::ranges::all_of(directives, &LineDirective::is_mark)) return;
  const auto probe = [](const LineDirective& directive) {
    return fmt::format("cldelta_line_at_{}_", directive.begin);
  };
  std::string probed;
  std::size_t copied = 0;
  for (const LineDirective& directive : directives) {
    probed += test.source->substr(copied, directive.begin - copied) + "#pragma " + probe(directive);
    copied = directive.end;
  }
  const std::optional<frontend::Preprocessed> read = frontend::preprocess(
      probed + test.source->substr(copied), test.options, target, frontend::Origin::foreign);
  if (!read) return;
  std::set<std::string_view> words;
  for (const Token& token : tokenize(read->text))
    if (token.in_directive) words.insert(token.text);
  std::erase_if(directives, [&](const LineDirective& directive) {
    return !directive.is_mark() && !words.contains(probe(directive));
  });
}

bool lies_below(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

bool has_line(const SourceMap::File& file, const SourceMap::Line& line) {
  if (line.written.line == 0 || line.written.line > file.lines.size()) return false;
  std::string_view text = file.lines[line.written.line - 1];
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
  return text == line.text;
}

}  // namespace

SourceMap::SourceMap(const cases::Case& test, const lang::Target& target) : source_(*test.source) {
  read_files(test);
  for (const std::string_view text : cases::split_lines(source_)) lines_.push_back({text});
  std::vector<LineDirective> directives = line_directives_in(source_);
  drop_skipped(directives, test, target);

  // What the user's last #line in a file said: its name, and how far it moved the numbers.
  std::map<std::string, std::pair<std::string, std::int64_t>> renamings;
  std::string mark(own_mark);
  std::uint32_t number = 1;
  std::size_t section = 0;
  const auto end_section = [&](std::size_t end) {
    find_file(std::exchange(section, end), end, mark == own_mark ? test.name : mark);
  };
  auto directive = directives.begin();
  for (std::size_t at = 0; at < lines_.size(); ++at) {
    Line& line = lines_[at];
    auto& [name, shift] = renamings[mark];
    line.written.line = number;
    line.named = {name, static_cast<std::uint32_t>(number++ + shift)};
    if (directive == directives.end() || &line_at(directive->end - 1) != &line) continue;
    if (directive->is_mark()) {
      end_section(at + 1);
      mark = *directive->name;
      number = directive->number;
      if (number == 1) renamings.erase(mark);
    } else {
      name = directive->name.value_or(name);
      shift = std::int64_t{directive->number} - number;
    }
    ++directive;
  }
  end_section(lines_.size());
}

void SourceMap::read_files(const cases::Case& test) {
  std::vector<fs::path> paths;
  for (const std::string& name : test.files) {
    std::error_code error;
    const fs::path path = fs::canonical(name, error);
    if (!error && path.extension() != ".bin" && fs::is_regular_file(path, error) &&
        fs::file_size(path, error) <= cases::max_file_bytes && !std::ranges::count(paths, path))
      paths.push_back(path);
  }
  const auto holds_all = [&](const fs::path& folder) {
    return std::ranges::all_of(paths,
                               [&](const fs::path& path) { return lies_below(path, folder); });
  };
  root_ = fs::current_path();
  if (!holds_all(root_))
    for (root_ = paths.front().parent_path(); !holds_all(root_);) root_ = root_.parent_path();

  for (const fs::path& path : paths) {
    File& file = files_.emplace_back(File{path.lexically_relative(root_)});
    const std::string text = process::read_file(path);
    for (const std::string_view line : cases::split_lines(text))
      file.lines.push_back(
          text.substr(static_cast<std::size_t>(line.data() - text.data()), line.size() + 1));
  }
}

/// A mark names only the last part of a path, so of the files that it fits, the one with most of
/// these lines is taken.
void SourceMap::find_file(std::size_t begin, std::size_t end, const std::string& name) {
  const bool is_included = name.starts_with(frontend::included_at);
  const std::string shown = is_included ? name.substr(name.find(": ") + 2) : name;
  std::optional<std::size_t> best;
  std::ptrdiff_t most = 0;
  for (std::size_t at = 0; at < files_.size(); ++at) {
    const std::ptrdiff_t equal = std::count_if(
        lines_.data() + begin, lines_.data() + end,
        [&](const Line& line) { return !line.text.empty() && has_line(files_[at], line); });
    const bool is_named = fs::path(files_[at].name).filename() == fs::path(shown).filename();
    if (const std::ptrdiff_t score = 2 * equal + is_named; score > most) {
      most = score;
      best = at;
    }
  }
  for (Line& line : std::span(lines_).subspan(begin, end - begin)) {
    line.written.file = best ? files_[*best].name : shown;
    if (line.named.file.empty()) line.named.file = line.written.file;
    if (best && has_line(files_[*best], line)) line.file = best;
  }
}

const SourceMap::Line& SourceMap::line_at(std::size_t offset) const {
  return *std::prev(std::ranges::upper_bound(lines_, source_.data() + offset, {},
                                             [](const Line& line) { return line.text.data(); }));
}

}  // namespace cldelta::reducer

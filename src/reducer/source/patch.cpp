#include "reducer/source/patch.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "case/lines.h"

namespace cldelta::reducer {
namespace {

constexpr std::uint32_t context_lines = 3;

/// By a line's number, the text that takes its place, which may be several lines.
using NewLines = std::map<std::uint32_t, std::string>;

class Hunk {
 public:
  void add(char sign, std::string_view line) {
    old_count += sign != '+';
    new_count += sign != '-';
    text +=
        sign + std::string(line) + (line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  }

  void replace(const std::string& old, const std::string& replacement) {
    const std::string end = old.substr(old.find_last_not_of("\r\n") + 1);
    std::vector<std::string> lines;
    for (const std::string_view line : cases::split_lines(replacement))
      lines.push_back(std::string(line) + (end.empty() ? "\n" : end));
    if (end.empty()) lines.back().pop_back();
    const auto kept = std::ranges::find(lines, old);
    if (kept == lines.end()) add('-', old);
    for (auto line = lines.begin(); line != lines.end(); ++line)
      add(line == kept ? ' ' : '+', *line);
  }

  std::string text;
  std::uint32_t old_count = 0;
  std::uint32_t new_count = 0;
};

std::string diff_of(const SourceMap::File& file, const NewLines& changes) {
  // A tab ends a name, which may then hold spaces.
  const char* name_end = file.name.find(' ') == std::string::npos ? "" : "\t";
  std::string diff = fmt::format("--- {0}{1}\n+++ {0}{1}\n", file.name, name_end);
  std::uint32_t added = 0;
  for (auto change = changes.begin(); change != changes.end();) {
    const std::uint32_t first = change->first - std::min(change->first - 1, context_lines);
    std::uint32_t last = change->first;
    Hunk hunk;
    for (std::uint32_t line = first; line <= file.lines.size(); ++line) {
      if (change != changes.end() && change->first == line) {
        hunk.replace(file.lines[line - 1], (change++)->second);
        last = line;
      } else if (line <= last + context_lines ||
                 (change != changes.end() && change->first <= last + 2 * context_lines + 1)) {
        hunk.add(' ', file.lines[line - 1]);
      } else {
        break;
      }
    }
    diff += fmt::format("@@ -{},{} +{},{} @@\n{}", first, hunk.old_count, first + added,
                        hunk.new_count, hunk.text);
    added += hunk.new_count - hunk.old_count;
  }
  return diff;
}

}  // namespace

std::string with_edits(std::string_view text, std::vector<TextEdit> edits) {
  std::ranges::stable_sort(
      edits, {}, [](const TextEdit& edit) { return std::pair(edit.offset, edit.length > 0); });
  std::string result;
  std::size_t copied = 0;
  for (const TextEdit& edit : edits) {
    if (edit.offset < copied) continue;
    result.append(text.substr(copied, edit.offset - copied)) += edit.text;
    copied = edit.offset + edit.length;
  }
  return result.append(text.substr(copied));
}

std::optional<Patch> make_patch(const SourceMap& map, const std::vector<TextEdit>& edits) {
  std::map<const SourceMap::Line*, std::vector<TextEdit>> by_line;
  for (TextEdit edit : edits) {
    const SourceMap::Line& line = map.line_at(edit.offset);
    edit.offset -= static_cast<std::size_t>(line.text.data() - map.source().data());
    if (!line.file || edit.offset + edit.length > line.text.size()) return std::nullopt;
    by_line[&line].push_back(std::move(edit));
  }
  std::map<std::size_t, NewLines> by_file;
  for (const auto& [line, own] : by_line)
    by_file[*line->file].emplace(line->written.line, with_edits(line->text, own));

  Patch patch;
  for (const auto& [file, changes] : by_file) patch.diff += diff_of(map.file(file), changes);
  for (const SourceMap::Line& line : map.lines()) {
    const auto file = line.file ? by_file.find(*line.file) : by_file.end();
    const bool is_changed = file != by_file.end() && file->second.contains(line.written.line);
    patch.source.append(is_changed ? file->second.at(line.written.line) : line.text) += '\n';
  }
  return patch;
}

}  // namespace cldelta::reducer

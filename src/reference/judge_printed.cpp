#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "reference/judge.h"

namespace cldelta::reference {
namespace {

using cases::PrintedLine;
using cases::PrintedPiece;
using PieceKind = PrintedPiece::Kind;

std::string nominal_text(const PrintedLine& line) {
  std::string text;
  for (const PrintedPiece& piece : line) text += piece.text;
  return text;
}

bool has_piece(const PrintedLine& line, PieceKind kind) {
  return std::any_of(line.begin(), line.end(),
                     [&](const PrintedPiece& piece) { return piece.kind == kind; });
}

bool is_fixed(const PrintedLine& line) {
  return !has_piece(line, PieceKind::number) && !has_piece(line, PieceKind::any);
}

bool is_number_in(const PrintedPiece& piece, const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return end != text.c_str() && text.find_first_not_of(' ', end - text.c_str()) == text.npos &&
         piece.low <= value && value <= piece.high;
}

/// Follows every way of dividing the text among the pieces at once.
bool line_allows(const PrintedLine& line, std::string_view text) {
  constexpr std::size_t longest_number = 400;
  std::vector<bool> reached(text.size() + 1);
  reached[0] = true;
  for (const PrintedPiece& piece : line) {
    std::vector<bool> next(reached.size());
    for (std::size_t at = 0; at < reached.size(); ++at) {
      if (!reached[at]) continue;
      if (piece.kind == PieceKind::any) {
        std::fill(next.begin() + at, next.end(), true);
        break;
      }
      if (text.substr(at).starts_with(piece.text)) next[at + piece.text.size()] = true;
      for (std::size_t end = at + 1;
           piece.kind == PieceKind::number && end < std::min(next.size(), at + longest_number);
           ++end)
        if (is_number_in(piece, std::string(text.substr(at, end - at)))) next[end] = true;
    }
    reached = std::move(next);
  }
  return reached.back();
}

std::vector<std::string_view> printed_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

std::string shown_line(std::string_view line) {
  constexpr std::size_t longest = 100;
  return fmt::format("{:?}{}", line.substr(0, longest), line.size() > longest ? "..." : "");
}

class PrintJudge {
 public:
  PrintJudge(const cases::Printout& expected, std::string_view actual)
      : expected_(expected), text_(actual), actual_(printed_lines(actual)) {}

  Judgement judge() {
    for (const auto& lines : expected_.work_items)
      for (const PrintedLine& line : lines) {
        ++judgement_.outputs;
        judgement_.judged += expected_.obstacle.empty() && !has_piece(line, PieceKind::any);
      }
    judgement_.cells = judgement_.outputs;
    if (!expected_.obstacle.empty())
      return conclude(Agreement::equal, "the printed text is not compared: " + expected_.obstacle);
    const bool is_shared = expected_.work_items.size() > 1;
    const std::optional<std::string> difference =
        is_shared ? match_in_any_order() : match_in_order();
    if (!difference)
      return is_nominal_
                 ? judgement_
                 : conclude(Agreement::permitted,
                            "printf shows a value that a device may compute or round differently");
    if (!is_shared || !has_every_character()) return conclude(Agreement::wrong, *difference);
    if (is_all_fixed())
      return conclude(
          expected_.has_open_lines ? Agreement::equal : Agreement::permitted,
          expected_.has_open_lines
              ? ""
              : "the work-items' printed text is intermixed, as the specification allows");
    if (!expected_.has_open_lines)
      return conclude(Agreement::undecided,
                      *difference + "\nbut the work-items' text may be intermixed");
    judgement_.judged = 0;
    return conclude(Agreement::equal,
                    "the printed numbers are not compared: work-items share their lines");
  }

 private:
  Judgement conclude(Agreement agreement, std::string message) {
    judgement_.agreement = agreement;
    judgement_.differing_cells = agreement != Agreement::equal;
    judgement_.message = std::move(message);
    return judgement_;
  }

  std::optional<std::string> match_in_order() {
    std::size_t at = 0;
    for (const auto& lines : expected_.work_items)
      for (const PrintedLine& line : lines) {
        if (at == actual_.size()) return missing(line);
        if (!line_allows(line, actual_[at]))
          return fmt::format("printf printed {}, and should print {}", shown_line(actual_[at]),
                             shown_line(nominal_text(line)));
        note_match(line, actual_[at++]);
      }
    return at < actual_.size() ? surplus(actual_[at]) : std::nullopt;
  }

  /// Lines that are printed as the reference prints them are paired first, so that a line that
  /// allows much does not take another's.
  std::optional<std::string> match_in_any_order() {
    std::multimap<std::string_view, std::size_t> unpaired;
    for (std::size_t i = 0; i < actual_.size(); ++i) unpaired.emplace(actual_[i], i);
    std::vector<const PrintedLine*> left;
    for (const bool fixed : {true, false})
      for (const auto& lines : expected_.work_items)
        for (const PrintedLine& line : lines) {
          if (is_fixed(line) != fixed) continue;
          if (const auto found = unpaired.find(nominal_text(line)); found != unpaired.end())
            unpaired.erase(found);
          else
            left.push_back(&line);
        }
    for (const PrintedLine* line : left) {
      const auto found =
          is_fixed(*line) ? unpaired.end()
                          : std::find_if(unpaired.begin(), unpaired.end(), [&](const auto& entry) {
                              return line_allows(*line, entry.first);
                            });
      if (found == unpaired.end())
        return *missing(*line) +
               (unpaired.empty() ? "" : ", and printed " + shown_line(unpaired.begin()->first));
      note_match(*line, found->first);
      unpaired.erase(found);
    }
    return unpaired.empty() ? std::nullopt : surplus(unpaired.begin()->first);
  }

  void note_match(const PrintedLine& line, std::string_view text) {
    is_nominal_ = is_nominal_ && (has_piece(line, PieceKind::any) || nominal_text(line) == text);
  }

  static std::optional<std::string> missing(const PrintedLine& line) {
    return "printf did not print " + shown_line(nominal_text(line));
  }
  static std::optional<std::string> surplus(std::string_view line) {
    return fmt::format("printf printed {}, which it should not", shown_line(line));
  }

  bool is_all_fixed() const {
    return std::all_of(
        expected_.work_items.begin(), expected_.work_items.end(),
        [](const auto& lines) { return std::all_of(lines.begin(), lines.end(), is_fixed); });
  }

  /// Whether the text can be the work-items' characters in some order, which is all that the
  /// specification promises.
  bool has_every_character() const {
    std::array<std::int64_t, 256> spare{};
    for (const unsigned char character : text_) spare[character] += character != '\n';
    for (const auto& lines : expected_.work_items)
      for (const PrintedLine& line : lines)
        for (const PrintedPiece& piece : line)
          for (const unsigned char character : piece.text)
            spare[character] -= piece.kind == PieceKind::text;
    const auto [least, most] = std::minmax_element(spare.begin(), spare.end());
    return *least == 0 && (*most == 0 || !is_all_fixed());
  }

  const cases::Printout& expected_;
  std::string_view text_;
  std::vector<std::string_view> actual_;
  Judgement judgement_;
  bool is_nominal_ = true;
};

}  // namespace

Judgement judge_printed(const Run& run, std::string_view actual) {
  Judgement judgement = PrintJudge(run.printout, actual).judge();
  if (judgement.agreement == Agreement::wrong && !run.doubts.empty()) {
    judgement.agreement = Agreement::undecided;
    judgement.message += "\nbut " + run.doubts.front().message;
  }
  return judgement;
}

}  // namespace cldelta::reference

#include "case/printout_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/hex.hpp>
#include <span>
#include <utility>
#include <vector>

#include "case/contents_text.h"
#include "case/data.h"

namespace cldelta::cases {
namespace {

/// Gathers the text of one work-item into lines.
class PrintedTextReader {
 public:
  explicit PrintedTextReader(const Header& header) : header_(header) {}

  std::vector<PrintedLine> read(const Setting& text) && {
    for (const Setting& piece : text.is_list() ? std::span(text.parts) : std::span(&text, 1))
      add(piece);
    if (!line_.empty()) lines_.push_back(std::move(line_));
    return std::move(lines_);
  }

 private:
  void add(const Setting& piece) {
    if (piece.kind == Setting::Kind::string) return add_text(piece.text);
    if (!piece.is_table())
      header_.fail(
          piece,
          "printed text is a string, or a list of strings and tables: printf = \"x = 1\\n\"");
    if (const Setting* hex = piece.find("hex")) {
      header_.allow_only(piece, {"hex"});
      return add_text(unhexed(*hex));
    }
    if (const Setting* any = piece.find("any")) {
      header_.allow_only(piece, {"any"});
      return line_.push_back({.kind = PrintedPiece::Kind::any, .text = header_.string(*any)});
    }
    header_.allow_only(piece, {"text", "min", "max"});
    const Setting* text = piece.find("text");
    const double low = bound(piece, "min"), high = bound(piece, "max");
    if (low > high) header_.fail(piece, "min must not be above max");
    line_.push_back({PrintedPiece::Kind::number,
                     text ? header_.string(*text) : piece.find("min")->text, low, high});
  }

  void add_text(std::string_view text) {
    for (const char character : text) {
      if (character == '\n') {
        lines_.push_back(std::exchange(line_, {}));
        continue;
      }
      if (line_.empty() || line_.back().kind != PrintedPiece::Kind::text) line_.emplace_back();
      line_.back().text += character;
    }
  }

  std::string unhexed(const Setting& hex) const try {
    return boost::algorithm::unhex(header_.string(hex));
  } catch (const boost::algorithm::hex_decode_error&) {
    header_.fail(hex, "hex must be pairs of hexadecimal digits: \"c3a9\"");
  }

  double bound(const Setting& piece, std::string_view key) const {
    const Setting& setting = header_.required(piece, key, "a printed number");
    const auto bits = parse_scalar(lang::Scalar::f64, setting.text);
    if (!bits) header_.fail(setting, fmt::format("{} must be a number", key));
    return float_value(lang::Scalar::f64, *bits);
  }

  const Header& header_;
  std::vector<PrintedLine> lines_;
  PrintedLine line_;
};

bool is_ascii_character(char character) { return static_cast<unsigned char>(character) < 0x80; }

/// In short strings. Bytes past ASCII are in hexadecimal, since a kernel need not print UTF-8.
void add_literal_pieces(std::string_view text, std::vector<std::string>& pieces) {
  constexpr std::size_t longest = 80;
  while (!text.empty()) {
    const bool is_ascii = is_ascii_character(text[0]);
    std::size_t length = 1;
    while (length < std::min(text.size(), longest) && is_ascii_character(text[length]) == is_ascii)
      ++length;
    const std::string part(text.substr(0, length));
    pieces.push_back(is_ascii
                         ? quoted_setting(part)
                         : fmt::format("{{ hex = \"{}\" }}", boost::algorithm::hex_lower(part)));
    text.remove_prefix(length);
  }
}

std::string open_piece_text(const PrintedPiece& piece) {
  std::string shown = piece.text;
  std::replace_if(
      shown.begin(), shown.end(), [](char c) { return !is_ascii_character(c); }, '?');
  if (piece.kind == PrintedPiece::Kind::any)
    return fmt::format("{{ any = {} }}", quoted_setting(shown));
  const auto number = [](double value) {
    return scalar_text(lang::Scalar::f64, float_bits(lang::Scalar::f64, value));
  };
  return fmt::format("{{ text = {}, min = {}, max = {} }}", quoted_setting(shown),
                     number(piece.low), number(piece.high));
}

std::string work_item_text(const std::vector<PrintedLine>& lines) {
  std::vector<std::string> pieces;
  std::string literal;
  for (const PrintedLine& line : lines) {
    for (const PrintedPiece& piece : line) {
      if (piece.kind == PrintedPiece::Kind::text) {
        literal += piece.text;
        continue;
      }
      add_literal_pieces(std::exchange(literal, {}), pieces);
      pieces.push_back(open_piece_text(piece));
    }
    add_literal_pieces(std::exchange(literal, {}) + '\n', pieces);
  }
  if (pieces.size() == 1) return pieces[0];
  std::string list;
  for (const std::string& piece : pieces) list += (list.empty() ? "" : ",\n   ") + piece;
  return '[' + list + ']';
}

}  // namespace

Printout read_printout(const Header& header, const Setting& entry) {
  Printout printout;
  if (entry.is_table()) {
    header.allow_only(entry, {"work_items", "open_lines"});
    printout.has_open_lines = header.flag(entry, "open_lines");
  }
  const Setting& texts =
      entry.is_table() ? header.required(entry, "work_items", "printed text") : entry;
  for (const Setting& text : texts.is_list() ? std::span(texts.parts) : std::span(&texts, 1))
    if (auto lines = PrintedTextReader(header).read(text); !lines.empty())
      printout.work_items.push_back(std::move(lines));
  return printout;
}

std::string printout_text(const Printout& printout) {
  std::string list;
  for (const std::vector<PrintedLine>& lines : printout.work_items)
    list += fmt::format("\n  {},", work_item_text(lines));
  list = list.empty() ? "[]" : '[' + list + "\n]";
  return printout.has_open_lines ? fmt::format("{{ open_lines = true, work_items = {} }}", list)
                                 : list;
}

}  // namespace cldelta::cases

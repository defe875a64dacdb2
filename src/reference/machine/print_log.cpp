#include "reference/machine/print_log.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <cstdio>

#include "case/data.h"
#include "reference/limits.h"
#include "reference/machine/float_range.h"

namespace cldelta::reference {
namespace {

using cases::PrintedPiece;

/// `style` is a conversion's flags, width and precision, which hold no letter.
template <class Value>
std::string formatted(std::string_view style, std::string_view letters, Value value) {
  const std::string format = fmt::format("{}{}", style, letters);
  const int length = std::snprintf(nullptr, 0, format.c_str(), value);
  std::string text(std::min<std::size_t>(length, max_printed_bytes + 1), '\0');
  std::snprintf(text.data(), text.size() + 1, format.c_str(), value);
  return text;
}

std::string_view style_of(const lang::PrintConversion& conversion) {
  return conversion.text.substr(0, conversion.text.size() - conversion.size.size() - 1);
}

PrintedPiece printed_integer(const lang::PrintConversion& conversion, lang::Scalar type,
                             const Lane& value) {
  const char letter = conversion.letter;
  const unsigned bytes = conversion.size.ends_with("hh") || letter == 'c' ? 1
                         : conversion.size.ends_with('h')                 ? 2
                                                                          : byte_size(type);
  const std::uint64_t bits =
      canonical(lang::integer_scalar(bytes, letter == 'd' || letter == 'i'), value.bits);
  return {value.is_certain() ? PrintedPiece::Kind::text : PrintedPiece::Kind::any,
          letter == 'c' ? formatted(style_of(conversion), "c", static_cast<int>(bits))
                        : formatted(style_of(conversion), std::string("ll") + letter,
                                    static_cast<unsigned long long>(bits))};
}

/// C only recommends correct rounding, so the last digit may be off by one.
PrintedPiece printed_float(const lang::PrintConversion& conversion, lang::Scalar type,
                           const Lane& value) {
  const std::string_view style = style_of(conversion);
  PrintedPiece piece{PrintedPiece::Kind::any, formatted(style, {&conversion.letter, 1},
                                                        cases::float_value(type, value.bits))};
  // Infinities and NaNs have several spellings.
  const std::optional<Interval> interval = finite_interval(type, value);
  if (!interval) return piece;
  const std::size_t point = style.find('.');
  const int letter = std::tolower(conversion.letter);
  const double digits = point != style.npos
                            ? std::atof(std::string(style.substr(point + 1)).c_str())
                        : letter == 'a' ? 13
                                        : 6;
  const Real unit =
      letter == 'f'
          ? std::pow(10, -digits)
          : interval->magnitude() * std::pow(letter == 'a' ? 16 : 10,
                                             letter == 'g' ? 1 - std::max(digits, 1.0) : -digits);
  piece.kind = PrintedPiece::Kind::number;
  piece.low = static_cast<double>(interval->low - unit);
  piece.high = static_cast<double>(interval->high + unit);
  return piece;
}

}  // namespace

void PrintLog::append(Lines& lines, PrintedPiece piece) {
  bytes_ += piece.text.size();
  if (bytes_ > max_printed_bytes) obstacle_ = "it is longer than a device's buffer need be";
  if (piece.text.find('\0') != piece.text.npos) obstacle_ = "it holds a null character";
  if (piece.kind != PrintedPiece::Kind::text) return lines.back().push_back(std::move(piece));
  for (std::string_view rest = piece.text; !rest.empty();) {
    const std::string_view part = rest.substr(0, rest.find('\n'));
    cases::PrintedLine& line = lines.back();
    if (line.empty() || line.back().kind != piece.kind) line.emplace_back();
    line.back().text += part;
    if (part.size() < rest.size()) lines.emplace_back();
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
  }
}

void PrintLog::print(const ExecutionPoint& here) {
  const lang::Node& node = *here.site.node;
  const LibraryCall& call = job_.code.calls[here.instruction.extra];
  // It is 0, or -1 if the device's buffer was full.
  here.lane(call.result[0]) = unspecified_lane(0, Cause::open_result, node.id);
  if (!obstacle_.empty()) return;
  if (const auto misuse = lang::misuse_of_printf(node)) {
    obstacle_ = fmt::format("line {}: {}", node.line, misuse->what);
    return;
  }
  Lines& lines = lines_.try_emplace(here.item.number, 1).first->second;
  const std::string_view format = lang::printf_format_of(node)->text.c_str();
  const char* printed_up_to = format.data();
  const auto print_up_to = [&](const char* end) {
    append(lines, {.text = boost::replace_all_copy(std::string(printed_up_to, end), "%%", "%")});
  };
  std::size_t argument = 0;
  for (const lang::PrintConversion& conversion : lang::conversions_in(format)) {
    print_up_to(conversion.text.data());
    printed_up_to = conversion.text.data() + conversion.text.size();
    const lang::Node& given = node.child(++argument);
    if (conversion.letter == 's') {
      append(lines,
             {.text = formatted(style_of(conversion), "s",
                                strip_implicit(given).as<lang::StringLiteral>().text.c_str())});
    } else if (conversion.letter == 'p') {
      append(lines, {PrintedPiece::Kind::any, "(an address)"});
    } else {
      for (std::size_t lane = 0; lane < call.arguments[argument].size(); ++lane) {
        if (lane > 0) append(lines, {.text = ","});
        const lang::Scalar type = given.type.scalar;
        const Lane value = order_.resolve(here.lane(call.arguments[argument][lane]), type);
        append(lines, is_float(type)
                          ? printed_float(conversion, type,
                                          flushable(type, value, here.site.rules, node.id))
                          : printed_integer(conversion, type, value));
      }
    }
  }
  print_up_to(format.data() + format.size());
}

cases::Printout PrintLog::take() {
  cases::Printout printout{.obstacle = obstacle_};
  for (auto& [work_item, lines] : std::exchange(lines_, {})) {
    if (lines.back().empty())
      lines.pop_back();
    else
      printout.has_open_lines = true;
    if (!lines.empty()) printout.work_items.push_back(std::move(lines));
  }
  return printout;
}

}  // namespace cldelta::reference

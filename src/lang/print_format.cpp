#include "lang/print_format.h"

#include <fmt/core.h>

namespace cldelta::lang {
namespace {

/// Takes off the front of the text as many characters as are in the set.
std::string_view take_all(std::string_view& text, std::string_view set) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(set));
  text.remove_prefix(taken.size());
  return taken;
}

const StringLiteral* literal_in(const Node& argument) {
  return strip_implicit(argument).get_if<StringLiteral>();
}

/// Whether the flags and the precision are defined for the letter.
bool has_defined_style(const PrintConversion& conversion) {
  const auto is_one_of = [&](std::string_view letters) {
    return letters.find(conversion.letter) != std::string_view::npos;
  };
  std::string_view rest = conversion.text.substr(1);
  const std::string_view flags = take_all(rest, "-+ #0");
  return !(flags.find('#') != flags.npos && is_one_of("diucsp")) &&
         !(flags.find('0') != flags.npos && is_one_of("csp")) &&
         !(rest.find('.') != rest.npos && is_one_of("cp"));
}

bool fits(std::string_view size, char letter, const Node& argument) {
  const Type& type = argument.type;
  const auto is_one_of = [&](std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
  };
  if (letter == 's') return size.empty() && literal_in(argument);
  if (letter == 'p') return size.empty() && type.is_pointer();
  if (letter == 'c')
    return size.empty() && type.is_scalar() && type.is_integral() && printf_size_of(type).empty();
  if (!(type.is_integral() && is_one_of("diouxX")) &&
      !(type.is_floating() && is_one_of("aAeEfFgG")))
    return false;
  const std::string own = printf_size_of(type);
  // A promoted argument may name the size that it had, and `l` means nothing to a float.
  return size == own ||
         (own.empty() && (type.is_integral() ? size == "h" || size == "hh" : size == "l"));
}

}  // namespace

std::string printf_size_of(const Type& numeric) {
  const unsigned bytes = byte_size(numeric.scalar);
  if (numeric.is_scalar()) return numeric.is_integral() && bytes == 8 ? "l" : "";
  return fmt::format("v{}{}", numeric.lanes,
                     bytes == 1   ? "hh"
                     : bytes == 2 ? "h"
                     : bytes == 4 ? "hl"
                                  : "l");
}

std::vector<PrintConversion> conversions_in(std::string_view format) {
  constexpr std::string_view digits = "0123456789";
  std::vector<PrintConversion> conversions;
  for (std::string_view rest = format.substr(0, format.find('\0')); rest.find('%') != rest.npos;) {
    const std::string_view start = rest.substr(rest.find('%'));
    rest = start.substr(1);
    if (rest.starts_with('%')) {
      rest.remove_prefix(1);
      continue;
    }
    const std::string_view flags = take_all(rest, "-+ #0");
    take_all(rest, digits);
    const bool has_precision = take_all(rest, ".").size() == 1;
    if (has_precision) take_all(rest, digits);
    const std::string_view size = take_all(rest, "vhlzt0123456789");
    const char letter = rest.empty() ? '\0' : rest.front();
    rest.remove_prefix(rest.empty() ? 0 : 1);
    conversions.push_back(
        {start.substr(0, start.size() - rest.size()), size, letter, flags, has_precision});
  }
  return conversions;
}

const StringLiteral* printf_format_of(const Node& node) {
  const auto* call = node.get_if<BuiltinCall>();
  return call && call->name == "printf" && !node.children.empty() ? literal_in(node.child(0))
                                                                  : nullptr;
}

std::optional<PrintMisuse> misuse_of_printf(const Node& call) {
  const StringLiteral* format = printf_format_of(call);
  if (!format) return PrintMisuse{"the format of printf is not a string literal"};
  std::optional<PrintMisuse> found;
  std::size_t argument = 1;
  for (const PrintConversion& conversion : conversions_in(format->text)) {
    if (argument == call.children.size())
      return PrintMisuse{fmt::format("printf has no argument for `{}`", conversion.text)};
    const Node& given = call.child(argument++);
    if (!found && !has_defined_style(conversion))
      found = {
          fmt::format("`{}` has a flag or a precision that is not defined for it", conversion.text),
          true};
    if (fits(conversion.size, conversion.letter, given)) continue;
    const bool is_of_numbers =
        given.type.is_numeric() &&
        std::string_view("cdiouxXaAeEfFgG").find(conversion.letter) != std::string_view::npos;
    if (!found || !is_of_numbers)
      found = {fmt::format("`{}` does not fit argument {} of printf", conversion.text, argument),
               is_of_numbers};
    if (!is_of_numbers) break;
  }
  return found;
}

}  // namespace cldelta::lang

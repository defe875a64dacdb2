#include "lang/print_format.h"

#include <fmt/core.h>

#include <string_view>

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

std::optional<std::string> misuse_of_printf(const Node& call) {
  const StringLiteral* format = call.children.empty() ? nullptr : literal_in(call.child(0));
  if (!format) return "the format of printf is not a string literal";
  constexpr std::string_view digits = "0123456789";
  std::string_view rest = format->text.c_str();
  for (std::size_t argument = 1; rest.find('%') != std::string_view::npos;) {
    const std::string_view start = rest.substr(rest.find('%'));
    rest = start.substr(1);
    if (rest.starts_with('%')) {
      rest.remove_prefix(1);
      continue;
    }
    take_all(rest, "-+ #0");
    take_all(rest, digits);
    if (take_all(rest, ".").size() == 1) take_all(rest, digits);
    const std::string_view size = take_all(rest, "vhl0123456789");
    if (rest.empty()) return "the format of printf ends within a conversion";
    const char letter = rest.front();
    rest.remove_prefix(1);
    const std::string_view conversion = start.substr(0, start.size() - rest.size());
    if (argument == call.children.size())
      return fmt::format("printf has no argument for `{}`", conversion);
    if (!fits(size, letter, call.child(argument++)))
      return fmt::format("`{}` does not fit argument {} of printf", conversion, argument);
  }
  return std::nullopt;
}

}  // namespace cldelta::lang

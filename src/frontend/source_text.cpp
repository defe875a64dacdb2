#include "frontend/source_text.h"

namespace cldelta::frontend {
namespace {

/// Text from a web page has no-break spaces, which neither TOML nor C allows between words. Those
/// in quotes are data.
std::string with_plain_spaces(std::string_view text) {
  constexpr std::string_view no_break_space = "\xc2\xa0";
  std::string plain;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const bool is_space = !quote && text.substr(i).starts_with(no_break_space);
    plain += is_space ? ' ' : c;
    if (is_space)
      ++i;
    else if (quote && c == '\\' && i + 1 < text.size())
      plain += text[++i];
    else if (c == '\n' || c == quote)
      quote = 0;
    else if (!quote && (c == '"' || c == '\''))
      quote = c;
  }
  return plain;
}

}  // namespace

std::optional<std::string> plain_text(std::string_view bytes) {
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  // An editor may have added a line end after the NUL.
  const std::size_t last = bytes.find_last_not_of(std::string_view("\0\r\n", 3));
  const std::size_t nul = bytes.find('\0');
  if (last != bytes.npos && nul < last) return std::nullopt;
  bytes = bytes.substr(0, nul);
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    if (!bytes.substr(i).starts_with("\r\n")) text += bytes[i] == '\r' ? '\n' : bytes[i];
  return with_plain_spaces(text);
}

}  // namespace cldelta::frontend

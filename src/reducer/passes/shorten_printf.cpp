#include <fmt/core.h>

#include "lang/print_format.h"
#include "reducer/editing/printf_format.h"
#include "reducer/pass.h"

namespace cldelta::reducer {

/// Drops a conversion of printf with its argument, or the flags, width and precision of one; or
/// keeps one conversion alone, or `%%` alone.
Moves shorten_printf(const Subject& subject) {
  Moves moves;
  for (const Node* call : subject.syntax.all<lang::BuiltinCall>()) {
    const lang::StringLiteral* format = lang::printf_format_of(*call);
    if (!format || lang::misuse_of_printf(*call)) continue;
    const Nodes arguments(call->children.begin() + 1, call->children.end());
    const auto keep_alone = [&](std::string_view part, Nodes its_arguments) {
      // A line that is left open could not be told from another work-item's.
      std::string alone = std::string(part) + (format->text.ends_with('\n') ? "\n" : "");
      if (alone != format->text)
        moves.push_back(
            {.edits = {with_format(*call, std::move(alone), std::move(its_arguments))}});
    };
    const std::vector<lang::PrintConversion> conversions = lang::conversions_in(format->text);
    for (std::size_t i = 0; i < conversions.size(); ++i) {
      const lang::PrintConversion& conversion = conversions[i];
      const auto replace_by = [&](const std::string& replacement) {
        std::string text = format->text;
        text.replace(conversion.text.data() - format->text.data(), conversion.text.size(),
                     replacement);
        Nodes kept = arguments;
        if (replacement.empty()) kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(i));
        moves.push_back({.edits = {with_format(*call, std::move(text), std::move(kept))}});
      };
      replace_by("");
      keep_alone(conversion.text, {arguments[i]});
      const std::string plain = fmt::format("%{}{}", conversion.size, conversion.letter);
      if (plain != conversion.text) replace_by(plain);
    }
    if (format->text.find("%%") != std::string::npos) keep_alone("%%", {});
  }
  return moves;
}

}  // namespace cldelta::reducer

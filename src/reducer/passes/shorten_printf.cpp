#include <fmt/core.h>

#include "lang/print_format.h"
#include "reducer/pass.h"

namespace cldelta::reducer {

/// Drops a conversion of printf with its argument, or the flags, width and precision of one; or
/// keeps one conversion alone.
Moves shorten_printf(const Subject& subject) {
  Moves moves;
  for (const Node* call : subject.syntax.all<lang::BuiltinCall>()) {
    const lang::StringLiteral* format = lang::printf_format_of(*call);
    if (!format || lang::misuse_of_printf(*call)) continue;
    const std::vector<lang::PrintConversion> conversions = lang::conversions_in(format->text);
    for (std::size_t i = 0; i < conversions.size(); ++i) {
      const lang::PrintConversion& conversion = conversions[i];
      const auto propose = [&](const std::string& replacement) {
        std::string text = format->text;
        text.replace(conversion.text.data() - format->text.data(), conversion.text.size(),
                     replacement);
        Nodes arguments = call->children;
        arguments[0] = lang::with_form(lang::strip_implicit(call->child(0)),
                                       lang::StringLiteral{std::move(text)});
        if (replacement.empty()) arguments.erase(arguments.begin() + 1 + i);
        moves.push_back(
            {.edits = {lang::replace(*call, lang::with_children(*call, std::move(arguments)))}});
      };
      propose("");
      // A line that is left open could not be told from another work-item's.
      const std::string alone =
          std::string(conversion.text) + (format->text.ends_with('\n') ? "\n" : "");
      if (alone != format->text)
        moves.push_back(
            {.edits = {lang::replace(
                 *call,
                 lang::with_children(*call, {lang::with_form(lang::strip_implicit(call->child(0)),
                                                             lang::StringLiteral{alone}),
                                             call->children[1 + i]}))}});
      const std::string plain = fmt::format("%{}{}", conversion.size, conversion.letter);
      if (plain != conversion.text) propose(plain);
    }
  }
  return moves;
}

}  // namespace cldelta::reducer

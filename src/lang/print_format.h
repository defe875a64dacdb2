#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/node.h"

namespace cldelta::lang {

/// The part of printf's format that prints one argument. Its views point into the format.
struct PrintConversion {
  std::string_view text;  ///< From the `%` to the letter.
  std::string_view size;  ///< The number of lanes and the length modifier: "v4hl".
  char letter = 0;        ///< 0 if the format ends before it.
  std::string_view flags;
  bool has_precision = false;
};
std::vector<PrintConversion> conversions_in(std::string_view format);

/// Null unless the node calls printf with a string literal for its format.
const StringLiteral* printf_format_of(const Node& node);

struct PrintMisuse {
  std::string what;
  /// A number is printed as one of another size or kind, which can do no more than garble the text.
  bool only_garbles = false;
};

/// Why the specification does not define this call of printf; nothing if it does. Signed and
/// unsigned integers of one size stand for each other, as they do on every driver.
std::optional<PrintMisuse> misuse_of_printf(const Node& call);

/// The size that a conversion needs for a value of this scalar or vector type: "v4hl" for `int4`,
/// "l" for `long`, nothing for `int`.
std::string printf_size_of(const Type& numeric);

}  // namespace cldelta::lang

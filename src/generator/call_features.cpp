#include "generator/call_features.h"

#include <algorithm>

#include "lang/builtin_calls.h"
#include "lang/queries.h"

namespace cldelta::generator {

bool asks_for_fourth_dimension(const lang::Node& node) {
  const lang::Builtin* builtin = lang::builtin_of(node);
  if (!builtin || builtin->family != lang::Family::work_item || node.children.empty()) return false;
  const auto* dimension = lang::strip_implicit(node.child(0)).get_if<lang::Literal>();
  return dimension && dimension->bits >= 3;
}

std::vector<std::string_view> features_of(const lang::PrintConversion& conversion) {
  std::vector<std::string_view> names;
  if (!conversion.flags.empty()) names.emplace_back("printf-flag");
  if (conversion.has_precision) names.emplace_back("printf-precision");
  if (conversion.letter == 's') names.emplace_back("printf-string");
  if (conversion.size.starts_with('v')) names.emplace_back("printf-vector");
  return names;
}

std::vector<std::string_view> printf_features_of(const lang::Node& call) {
  std::vector<std::string_view> names;
  const lang::StringLiteral* format = lang::printf_format_of(call);
  if (!format) return names;
  const std::vector<lang::PrintConversion> conversions = lang::conversions_in(format->text);
  for (const lang::PrintConversion& conversion : conversions)
    std::ranges::copy(features_of(conversion), std::back_inserter(names));
  if (format->text.find("%%") != std::string::npos) names.emplace_back("printf-percent");
  if (call.children.size() > conversions.size() + 1) names.emplace_back("printf-spare-argument");
  return names;
}

}  // namespace cldelta::generator

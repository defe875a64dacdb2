#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>

#include "generator/call_features.h"
#include "reducer/editing/printf_format.h"
#include "reducer/triggers/remedy.h"

namespace cldelta::reducer {

Remedies dimension_remedies(const Subject& subject) {
  Remedies remedies;
  for (const Node* call : subject.syntax.all<lang::BuiltinCall>())
    if (generator::asks_for_fourth_dimension(*call))
      remedies.push_back(
          {"fourth",
           "with dimension 2 in place of one past the third",
           {.edits = {lang::replace(call->child(0), subject.builder.int_literal(2))}}});
  return remedies;
}

/// Takes out of printf all that has one feature: the conversions with a precision, say.
Remedies printf_remedies(const Subject& subject) {
  Remedies remedies;
  for (const Node* call : subject.syntax.all<lang::BuiltinCall>()) {
    if (!lang::printf_format_of(*call) || lang::misuse_of_printf(*call)) continue;
    std::vector<std::string_view> features = generator::printf_features_of(*call);
    std::ranges::sort(features);
    features.erase(std::unique(features.begin(), features.end()), features.end());
    const std::string& format = lang::printf_format_of(*call)->text;
    const std::vector<lang::PrintConversion> conversions = lang::conversions_in(format);
    for (const std::string_view feature : features) {
      std::string text = format;
      Nodes arguments(call->children.begin() + 1, call->children.end());
      if (feature == "printf-spare-argument") arguments.resize(conversions.size());
      for (std::size_t at = conversions.size(); at-- > 0;)
        if (std::ranges::count(generator::features_of(conversions[at]), feature) > 0) {
          text.replace(conversions[at].text.data() - format.data(), conversions[at].text.size(),
                       "_");
          arguments.erase(arguments.begin() + static_cast<std::ptrdiff_t>(at));
        }
      if (feature == "printf-percent") text = "_" + boost::erase_all_copy(text, "%%");
      remedies.push_back({std::string(feature),
                          fmt::format("without the feature `{}`", feature),
                          {.edits = {with_format(*call, std::move(text), std::move(arguments))}}});
    }
  }
  return remedies;
}

}  // namespace cldelta::reducer

#include "reducer/workarounds/tweak.h"

#include <fmt/core.h>

#include <algorithm>

namespace cldelta::reducer {

Tweaks tweaks_for(const LocatedSource& source) {
  Tweaks all;
  for (const auto kind :
       {respell_calls, hint_at_loops, hint_at_functions, drop_restrict, scalarize_calls,
        scalarize_operations, hide_arguments, make_variables_volatile, hide_operands, add_barriers,
        forbid_contraction, change_options})
    for (Tweak& tweak : kind(source))
      if (tweak.options || !tweak.sites.empty()) all.push_back(std::move(tweak));
  return all;
}

std::optional<std::vector<TextEdit>> edits_of(const LocatedSource& source,
                                              const std::vector<TweakSite>& sites) {
  std::vector<TextEdit> definitions;
  std::vector<std::string_view> defined;
  std::vector<TextEdit> edits;
  for (auto site = sites.begin(); site != sites.end(); ++site) {
    // Calls that one macro gives have the same edits.
    if (std::none_of(sites.begin(), site,
                     [&](const TweakSite& other) { return other.edits == site->edits; }))
      edits.insert(edits.end(), site->edits.begin(), site->edits.end());
    for (const HelperFunction& helper : site->helpers) {
      std::optional<TextEdit> edit =
          source.above_function_of(*helper.caller, helper.definition + "\n\n");
      if (!edit) return std::nullopt;
      const auto known =
          static_cast<std::size_t>(std::ranges::find(defined, helper.definition) - defined.begin());
      if (known == defined.size()) {
        defined.push_back(helper.definition);
        definitions.push_back(std::move(*edit));
      } else if (edit->offset < definitions[known].offset) {
        definitions[known] = std::move(*edit);
      }
    }
  }
  edits.insert(edits.begin(), definitions.begin(), definitions.end());
  return edits;
}

std::string by_lanes(const Type& vector,
                     const std::function<std::string(const std::string&)>& lane) {
  std::string lanes;
  for (unsigned at = 0; at < vector.lanes; ++at)
    lanes += (at == 0 ? "" : at % 2 ? ", " : ",\n      ") + lane(fmt::format(".s{:x}", at));
  return fmt::format("({})({})", lang::numeric_name(vector), lanes);
}

}  // namespace cldelta::reducer

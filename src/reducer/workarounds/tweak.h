#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reducer/source/located_source.h"

namespace cldelta::reducer {

/// A function that an edit calls.
struct HelperFunction {
  std::string definition;
  const Node* caller = nullptr;  ///< It must stand above the function that holds this node.
};

/// One place at which a tweak can be made.
struct TweakSite {
  std::vector<TextEdit> edits;
  std::vector<HelperFunction> helpers;
  /// What the edits take for whole expressions. That is checked, since macros can deceive.
  std::vector<LocatedSource::Extent> expressions;
};

/// A change of the user's source, or of the options, that keeps a kernel's meaning.
struct Tweak {
  std::string description;       ///< As an instruction: "mark `sum` as volatile".
  std::vector<TweakSite> sites;  ///< Those that survived the reduction.
  /// Like places that did not. The same bug may strike there too.
  std::vector<TweakSite> other_sites;
  std::optional<std::string> options;  ///< In the place of the case's.
};
using Tweaks = std::vector<Tweak>;

/// All that apply, those that cost the user least first.
Tweaks tweaks_for(const LocatedSource& source);

// The kinds, each in a file of this folder.
Tweaks respell_calls(const LocatedSource& source);
Tweaks hide_arguments(const LocatedSource& source);
Tweaks scalarize_calls(const LocatedSource& source);
Tweaks hide_operands(const LocatedSource& source);
Tweaks scalarize_operations(const LocatedSource& source);
Tweaks make_variables_volatile(const LocatedSource& source);
Tweaks hint_at_loops(const LocatedSource& source);
Tweaks hint_at_functions(const LocatedSource& source);
Tweaks drop_restrict(const LocatedSource& source);
Tweaks add_barriers(const LocatedSource& source);
Tweaks forbid_contraction(const LocatedSource& source);
Tweaks change_options(const LocatedSource& source);

/// The edits of these sites, with each of their helpers defined once. Nothing if one has no place.
std::optional<std::vector<TextEdit>> edits_of(const LocatedSource& source,
                                              const std::vector<TweakSite>& sites);

/// "(int2)(f(a.s0, b), f(a.s1, b))", where `lane(suffix)` gives the part for ".s0" and so on.
std::string by_lanes(const Type& vector,
                     const std::function<std::string(const std::string&)>& lane);

}  // namespace cldelta::reducer

#include <algorithm>

#include "generator/dialect.h"
#include "generator/features.h"
#include "reducer/editing/options.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// A device whose default is a later version builds such code without -cl-std, and others do not.
bool hides_need_for_version(const Subject& subject) {
  return subject.target.language_version >= 200 &&
         std::ranges::any_of(
             generator::features_of(subject.test), [](const generator::Feature& feature) {
               return feature.name != "later-version" && generator::needs_later_version(feature);
             });
}

}  // namespace

/// Drops a build option.
Moves drop_options(const Subject& subject) {
  Moves moves;
  for (const std::string& option : whole_options(subject.test.options)) {
    if (option.starts_with("-cl-std=") && hides_need_for_version(subject)) continue;
    moves.push_back(
        {.adjust =
             [option](cases::Case& test) { test.options = without_option(test.options, option); },
         .part = "option " + option,
         .worth = 2});
  }
  return moves;
}

}  // namespace cldelta::reducer

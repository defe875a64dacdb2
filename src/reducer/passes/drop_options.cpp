#include "reducer/editing/options.h"
#include "reducer/pass.h"

namespace cldelta::reducer {

/// Drops a build option.
Moves drop_options(const Subject& subject) {
  Moves moves;
  for (const std::string& option : whole_options(subject.test.options))
    moves.push_back(
        {.adjust =
             [option](cases::Case& test) { test.options = without_option(test.options, option); },
         .part = "option " + option,
         .worth = 2});
  return moves;
}

}  // namespace cldelta::reducer

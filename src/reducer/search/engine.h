#pragma once

#include <functional>
#include <string_view>

#include "reducer/editing/provenance.h"
#include "reducer/editing/size.h"
#include "reducer/progress.h"
#include "reducer/search/interestingness_test.h"

namespace cldelta::reducer {

/// A new best case.
struct Improvement {
  const oracle::Examined& examined;
  const Answer& answer;
  Size size;
  /// It says what the case before it said: printed, preprocessed or renamed. Any other is smaller.
  bool is_rewording = false;
  const Provenance& provenance;
};

struct EngineSettings {
  reference::Settings reference;
  std::function<void(const Improvement&)> on_step;
  /// Called often, with the pass in the lead. It may throw to end the reduction.
  std::function<void(std::string_view pass)> on_work;
  Provenance provenance;  ///< Of the case that it starts with.
};

/// Shrinks a case that is interesting, until no move of any pass does. The steps depend only
/// on the case and the test's answers.
void minimize(const oracle::Examined& failing, const Answer& answer,
              InterestingnessTest& interesting, const EngineSettings& settings,
              Statistics& statistics);

}  // namespace cldelta::reducer

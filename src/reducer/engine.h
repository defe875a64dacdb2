#pragma once

#include <functional>
#include <string_view>

#include "reducer/condition.h"
#include "reducer/progress.h"
#include "reducer/size.h"

namespace cldelta::reducer {

/// A new best case.
struct Step {
  const oracle::Examined& examined;
  const Answer& answer;
  Size size;
  /// It says what the case before it said: printed, preprocessed or renamed. Any other is smaller.
  bool is_rewording = false;
};

struct EngineSettings {
  reference::Settings reference;
  std::function<void(const Step&)> on_step;
  /// Called often, with the pass in the lead. It may throw to end the reduction.
  std::function<void(std::string_view pass)> on_work;
};

/// Shrinks a case that meets the condition, until no move of any pass does. The steps depend only
/// on the case and the condition's answers.
void minimize(const oracle::Examined& failing, const Answer& answer, Condition& condition,
              const EngineSettings& settings, Statistics& statistics);

}  // namespace cldelta::reducer

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "oracle/examine.h"
#include "oracle/result.h"

namespace cldelta::reducer {

struct Answer {
  bool fails = false;           ///< In the way that is being reduced.
  oracle::DeviceResult result;  ///< Its first difference, if it has one, guides the passes.
};

/// The question that a reduction keeps asking: does it still fail? It is put only for cases that
/// are valid, or have no defect but the original's.
class InterestingnessTest {
 public:
  virtual ~InterestingnessTest() = default;

  /// Runs the reference as the failure's device calls for.
  virtual oracle::Examined examine(cases::Case test, const reference::Settings& settings) {
    return oracle::examine(std::move(test), settings);
  }

  /// How much more a case that fails costs than one that passes, in builds.
  virtual double cost_of_failing() const { return 0; }

  /// The case as it may be asked about: as it is or, where a hang would cost the device, with
  /// limiters, and then without its own text. Nothing if it must not be.
  virtual std::optional<oracle::Examined> made_safe(oracle::Examined examined,
                                                    const reference::Settings& /*settings*/) {
    return examined;
  }

  /// An answer for each case. It may throw to end the reduction.
  virtual std::vector<Answer> ask(std::span<const oracle::Examined* const> cases) = 0;
};

}  // namespace cldelta::reducer

#pragma once

#include <optional>
#include <string>

#include "case/case.h"
#include "oracle/result.h"

// Results held against each other, where the reference has none.
namespace cldelta::oracle {

struct Comparison {
  /// Its outputs are the cells that either launch changed, and its error is their distance.
  Coverage coverage;
  std::uint64_t differing = 0;  ///< Cells, and one for printed text.
  std::uint64_t tolerated = 0;  ///< Cells that differ within the tolerance; not among those.
  std::string first;            ///< The first difference in words, with its size in ULP.
};

/// Both launches ended well. Padding is not compared, all NaNs are equal, and printed lines may
/// come in any order.
Comparison compare(const cases::Case& test, const DeviceResult& a, const DeviceResult& b,
                   const std::optional<reference::Tolerance>& tolerance = {});

}  // namespace cldelta::oracle

#include "reference/values/float_set.h"

namespace cldelta::reference::values {

Pieces pieces_of(const Format& format, const FloatSet& set) {
  Pieces pieces;
  if (set.is_finite() && (set.low > 0 || set.high < 0)) {
    pieces.items[0] = {set.low, set.high};
    return pieces;
  }
  pieces.count = 0;
  const auto add_overlap = [&](double low, double high) {
    if (precedes(low, set.low)) low = set.low;
    if (precedes(set.high, high)) high = set.high;
    if (!precedes(high, low)) pieces.items[pieces.count++] = {low, high};
  };
  if (set.nan) pieces.items[pieces.count++] = {quiet_nan, quiet_nan};
  if (set.low < 0) {
    add_overlap(-infinity, -infinity);
    add_overlap(-format.greatest, -format.least);
  }
  if (set.contains(0)) {
    add_overlap(-0.0, -0.0);
    add_overlap(0.0, 0.0);
  }
  if (set.high > 0) {
    add_overlap(format.least, format.greatest);
    add_overlap(infinity, infinity);
  }
  return pieces;
}

}  // namespace cldelta::reference::values

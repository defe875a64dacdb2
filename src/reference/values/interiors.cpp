#include "reference/values/interiors.h"

namespace cldelta::reference::values {
namespace {

void add_if_inside(const Approximation& at, const Piece& piece, double x, Image& image) {
  if (piece.low < x && x < piece.high) image.add(at(x));
}

void add_whole_line(Image& image) {
  image.add(-infinity);
  image.add(infinity);
}

/// For a wave between -1 and 1, given its slopes at the piece's ends.
void add_wave_extremes(const Piece& piece, Real first_slope, Real last_slope, Image& image) {
  const bool may_hold_both = piece.high - piece.low >= 3;
  if (may_hold_both || (first_slope > 0 && last_slope < 0)) image.add(1);
  if (may_hold_both || (first_slope < 0 && last_slope > 0)) image.add(-1);
}

/// Whether the piece holds `offset + k * period` for a whole k.
bool holds_periodic_point(const Piece& piece, Real offset, Real period) {
  if (piece.high - piece.low >= period) return true;
  return std::ceil((piece.low - offset) / period) * period + offset <= piece.high;
}

void add_periodic_extremes(const Piece& piece, Real peak, Image& image) {
  if (holds_periodic_point(piece, peak, 2)) image.add(1);
  if (holds_periodic_point(piece, peak + 1, 2)) image.add(-1);
}

}  // namespace

void add_unit_domain_interior(const Approximation& at, const Box& box, Image& image) {
  add_if_inside(at, box[0], -1, image);
  add_if_inside(at, box[0], 1, image);
}

void add_acosh_interior(const Approximation& at, const Box& box, Image& image) {
  add_if_inside(at, box[0], 1, image);
}

void add_log1p_interior(const Approximation& at, const Box& box, Image& image) {
  add_if_inside(at, box[0], -1, image);
}

void add_sin_interior(const Approximation&, const Box& box, Image& image) {
  add_wave_extremes(box[0], std::cos(box[0].low), std::cos(box[0].high), image);
}

void add_cos_interior(const Approximation&, const Box& box, Image& image) {
  add_wave_extremes(box[0], -std::sin(box[0].low), -std::sin(box[0].high), image);
}

void add_tan_interior(const Approximation&, const Box& box, Image& image) {
  const auto [low, high] = box[0];
  if (high - low >= 3 || (std::cos(low) < 0) != (std::cos(high) < 0)) add_whole_line(image);
}

void add_sinpi_interior(const Approximation&, const Box& box, Image& image) {
  add_periodic_extremes(box[0], 0.5, image);
}

void add_cospi_interior(const Approximation&, const Box& box, Image& image) {
  add_periodic_extremes(box[0], 0, image);
}

void add_tanpi_interior(const Approximation&, const Box& box, Image& image) {
  if (holds_periodic_point(box[0], 0.5, 1)) add_whole_line(image);
}

void add_tgamma_interior(const Approximation& at, const Box& box, Image& image) {
  const auto [low, high] = box[0];
  if (low > 0) return add_if_inside(at, box[0], 1.4616321449683623, image);
  if (std::ceil(low) <= high) {
    image.nan = true;
    return add_whole_line(image);
  }
  // Between two poles the magnitude is convex, so it has no minimum inside if it is still falling
  // just past the high end, or already rising just before the low end.
  const double step = std::max(high - low, 0x1p-20);
  const auto falls_toward = [&](double end, double beyond) {
    return std::floor(beyond) == std::floor(end) &&
           std::fabs(at(beyond)) < std::fabs(at(end)) * (1 - 4 * at.relative_error());
  };
  if (!falls_toward(high, high + step) && !falls_toward(low, low - step)) image.add(0);
}

void add_pow_interior(const Approximation& at, const Box& box, Image& image) {
  const Piece& x = box[0];
  const Piece& y = box[1];
  if (!std::signbit(x.low) || y.is_point()) return;
  // A negative base gives either sign at whole exponents, and NaN between them.
  image.nan |= x.is_ordinary();
  if (x.is_ordinary() && std::ceil(y.low) > y.high) return;
  for_each_corner(box, [&](double base, double exponent, double) {
    const Real magnitude = at(-base, exponent);
    image.add(magnitude);
    image.add(-magnitude);
  });
}

void add_powr_interior(const Approximation& at, const Box& box, Image& image) {
  if (box[0].low < 1 && 1 < box[0].high) image.add(at(1, box[1].low));
}

}  // namespace cldelta::reference::values

#include "reference/machine/sampling.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "reference/values/operations.h"

namespace cldelta::reference {
namespace {

using Addressing = SamplerBits::Addressing;

// The specification bounds none of these. The first and the last are the conformance suite's; the
// second is the 8 bits in which hardware holds a filter's weights.
constexpr Real normalized_slack_pixels = 0.1;
constexpr Real weight_slack_pixels = 1.0 / 256;
constexpr Real filter_relative_error = 1.0 / 128;
/// A coordinate that is less certain than this gives any color.
constexpr Real widest_span_pixels = 4;
/// Far outside any image, and far from overflow.
constexpr Real farthest_pixel = 0x1p40;

/// The pixels along one axis that one coordinate reads, with the weight of the second.
struct Tap {
  std::int64_t first = 0;
  std::int64_t second = 0;
  Real weight = 0;
};

Tap tap_at(Real position, std::int64_t size, SamplerBits sampler) {
  const Addressing addressing = sampler.addressing();
  if (addressing == Addressing::mirrored_repeat)
    position = std::fabs(position - 2 * size * std::rint(position / (2 * size)));
  if (sampler.is_linear()) position -= 0.5L;
  const auto pixel = static_cast<std::int64_t>(std::floor(position));
  const auto addressed = [&](std::int64_t index) {
    if (addressing == Addressing::repeat) return (index % size + size) % size;
    return addressing == Addressing::clamp || addressing == Addressing::none
               ? index
               : std::clamp<std::int64_t>(index, 0, size - 1);
  };
  return {addressed(pixel), addressed(pixel + 1), sampler.is_linear() ? position - pixel : 0};
}

/// The nominal tap, and then those at which the result may be least or greatest: at the ends of
/// the coordinate's range, and where it passes from one pixel to the next. Just the nominal one,
/// with `is_open` set, if there would be too many.
std::vector<Tap> taps_along(const Sampling& sampling, unsigned axis, bool& is_open) {
  const SamplerBits sampler = sampling.sampler;
  const std::int64_t size = sampling.size[axis];
  const Interval& given = sampling.coordinates[axis];
  const Real scale = sampler.is_normalized() ? size : 1;
  const bool is_exact = !sampler.is_normalized() && !sampler.is_linear();
  const Real slack =
      is_exact ? 0
               : (sampler.is_normalized() ? normalized_slack_pixels : weight_slack_pixels) +
                     std::ldexp(given.magnitude() * scale, 2 - precision_of(lang::Scalar::f32));
  // Where a sampler clamps, all that lies well outside is the same.
  const bool clamps = sampler.addressing() <= Addressing::clamp;
  const auto bounded = [&](Real position) {
    return std::clamp<Real>(position, clamps ? -1 : -farthest_pixel,
                            clamps ? size + 1 : farthest_pixel);
  };
  const Real low = bounded(given.low * scale - slack);
  const Real high = bounded(given.high * scale + slack);
  std::vector<Tap> taps{tap_at(bounded(given.nominal * scale), size, sampler)};
  if (high - low > widest_span_pixels || std::fabs(low) == farthest_pixel) {
    is_open = true;
  } else if (low != high) {
    const Real centre = sampler.is_linear() ? 0.5 : 0;
    for (const Real end : {low, high}) taps.push_back(tap_at(end, size, sampler));
    for (auto pixel = static_cast<std::int64_t>(std::ceil(low - centre)); pixel + centre < high;
         ++pixel)
      taps.push_back(tap_at(pixel + 0.5L, size, sampler));
  }
  return taps;
}

class Sampler {
 public:
  explicit Sampler(const Sampling& sampling)
      : sampling_(sampling), type_(sampling.format.color_type()) {}

  std::optional<Color> sample() {
    std::array<std::vector<Tap>, 3> taps{std::vector<Tap>(1), std::vector<Tap>(1),
                                         std::vector<Tap>(1)};
    for (unsigned axis = 0; axis < sampling_.dimensions; ++axis) {
      const Real nominal = sampling_.coordinates[axis].nominal;
      const Real end = sampling_.sampler.is_normalized() ? 1 : sampling_.size[axis];
      if (sampling_.sampler.addressing() == Addressing::none &&
          (nominal < 0 || nominal > end || (nominal == end && !sampling_.sampler.is_linear())))
        return std::nullopt;
      taps[axis] = taps_along(sampling_, axis, is_open_);
    }
    std::optional<Color> all;
    for (const Tap& z : taps[2])
      for (const Tap& y : taps[1])
        for (const Tap& x : taps[0]) {
          const Color color = sampling_.sampler.is_linear() ? filtered({x, y, z})
                                                            : color_at({x.first, y.first, z.first});
          if (!all) {
            all = color;
            continue;
          }
          for (std::size_t i = 0; i < color.size(); ++i)
            (*all)[i] = either(type_, (*all)[i], color[i]);
        }
    for (Lane& lane : *all) {
      if (is_open_) lane = unspecified_lane(lane.bits, Cause::image, sampling_.node);
      if (!lane.is_certain() && lane.cause == Cause::none)
        std::tie(lane.cause, lane.origin) = std::pair(Cause::image, sampling_.node);
    }
    return all;
  }

 private:
  Color color_at(PixelPlace place) {
    for (unsigned axis = 0; axis < sampling_.dimensions; ++axis) {
      if (place[axis] >= 0 && place[axis] < sampling_.size[axis]) continue;
      if (sampling_.sampler.addressing() == Addressing::clamp) return sampling_.format.border();
      is_open_ = true;
      place[axis] = std::clamp<std::int64_t>(place[axis], 0, sampling_.size[axis] - 1);
    }
    const auto known = std::find_if(pixels_.begin(), pixels_.end(),
                                    [&](const auto& pixel) { return pixel.first == place; });
    return known != pixels_.end() ? known->second
                                  : pixels_.emplace_back(place, sampling_.read_pixel(place)).second;
  }

  Color filtered(const std::array<Tap, 3>& taps) {
    std::array<Interval, 4> sums;
    std::array<Real, 4> greatest{};
    std::array<bool, 4> is_finite{true, true, true, true};
    for (unsigned corner = 0; corner < 1U << sampling_.dimensions; ++corner) {
      PixelPlace place{};
      Real weight = 1;
      for (unsigned axis = 0; axis < sampling_.dimensions; ++axis) {
        const bool is_second = corner >> axis & 1;
        place[axis] = is_second ? taps[axis].second : taps[axis].first;
        weight *= is_second ? taps[axis].weight : 1 - taps[axis].weight;
      }
      const Color color = color_at(place);
      for (std::size_t i = 0; i < color.size(); ++i) {
        const std::optional<Interval> value = finite_interval(type_, color[i]);
        is_finite[i] = is_finite[i] && value;
        if (!value) continue;
        sums[i] = {sums[i].nominal + weight * value->nominal, sums[i].low + weight * value->low,
                   sums[i].high + weight * value->high};
        greatest[i] = std::max(greatest[i], value->magnitude());
      }
    }
    Color color;
    for (std::size_t i = 0; i < color.size(); ++i) {
      const Real error = filter_relative_error * greatest[i] +
                         std::max<Real>(sampling_.format.coarsest_step(), least_normal(type_));
      color[i] = float_range(type_, {sums[i].nominal, sums[i].low - error, sums[i].high + error},
                             Cause::image, sampling_.node);
      if (!is_finite[i]) color[i] = unspecified_lane(color[i].bits, Cause::image, sampling_.node);
    }
    return color;
  }

  const Sampling& sampling_;
  lang::Scalar type_;
  bool is_open_ = false;
  std::vector<std::pair<PixelPlace, Color>> pixels_;
};

}  // namespace

SamplerBits SamplerBits::of(const launch::Sampler& sampler) {
  constexpr std::uint32_t cl_address_none = 0x1130;
  constexpr std::uint32_t cl_filter_linear = 0x1141;
  return {std::uint64_t{sampler.normalized} | (sampler.addressing - cl_address_none) << 1 |
          (sampler.filter == cl_filter_linear ? 0x20U : 0x10U)};
}

std::optional<Color> sample(const Sampling& sampling) { return Sampler(sampling).sample(); }

}  // namespace cldelta::reference

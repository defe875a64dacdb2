#pragma once

#include <array>
#include <functional>
#include <optional>

#include "reference/machine/float_range.h"
#include "reference/machine/pixel_format.h"

namespace cldelta::reference {

/// A sampler_t: the bits of its CLK_ constants.
struct SamplerBits {
  enum class Addressing : std::uint8_t { none, clamp_to_edge, clamp, repeat, mirrored_repeat };

  std::uint64_t bits = 0;

  static SamplerBits of(const launch::Sampler& sampler);
  bool is_normalized() const { return bits & 1; }
  Addressing addressing() const { return static_cast<Addressing>(bits >> 1 & 7); }
  bool is_linear() const { return bits & 0x20; }
  /// Whether it names one addressing mode and one filter, and nothing else.
  bool is_complete() const {
    return addressing() <= Addressing::mirrored_repeat && (bits >> 4 == 1 || bits >> 4 == 2);
  }
};

using PixelPlace = std::array<std::int64_t, 3>;

/// One read of an image through a sampler.
struct Sampling {
  SamplerBits sampler;
  unsigned dimensions = 1;
  PixelPlace size{1, 1, 1};
  std::array<Interval, 3> coordinates;
  const PixelFormat& format;
  lang::NodeId node{};
  /// For a place inside the image.
  std::function<Color(const PixelPlace&)> read_pixel;
};

/// Every Color that the conformance suite lets a device give. Nothing if the coordinates lie
/// outside the image, and the sampler promises that they do not.
std::optional<Color> sample(const Sampling& sampling);

}  // namespace cldelta::reference

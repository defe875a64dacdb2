#include "reference/machine/pixel_format.h"

#include <algorithm>
#include <cmath>

#include "case/data.h"
#include "case/images.h"
#include "reference/allowed.h"
#include "reference/machine/float_range.h"
#include "reference/values/operations.h"

namespace cldelta::reference {
namespace {

using lang::Scalar;

// The bounds of "Conversion Rules" in the specification.
constexpr Real read_error_ulp = 1.5;
constexpr Real embedded_read_error_ulp = 2;
constexpr Real write_error = 0.6;
constexpr Real embedded_write_error = 1;
constexpr Real srgb_read_error = 0.5;

Real from_srgb(Real encoded) {
  return encoded <= 0.04045L ? encoded / 12.92L : std::pow((encoded + 0.055L) / 1.055L, 2.4L);
}
Real to_srgb(Real linear) {
  return linear < 0.0031308L ? 12.92L * linear : 1.055L * std::pow(linear, 1 / 2.4L) - 0.055L;
}

Lane blamed_on_image(Lane lane, const Lane& operand, lang::NodeId node) {
  if (!lane.is_certain() && operand.is_certain())
    std::tie(lane.cause, lane.origin) = std::pair(Cause::image, node);
  return lane;
}

/// An image may flush a subnormal float even on a device that has them.
Lane or_flushed(Scalar type, const Lane& lane, lang::NodeId node) {
  if (lane.certainty == Certainty::unspecified) return lane;
  if (is_nan(type, lane.bits) && lane.is_certain())
    return {lane.bits, Certainty::nan, Cause::nan_bits, true, node};
  const Extent extent = extent_of(type, lane);
  const auto is_subnormal = [&](std::uint64_t bits) {
    const Real magnitude = std::fabs(cases::float_value(type, bits));
    return magnitude != 0 && magnitude < least_normal(type);
  };
  if (!extent.has_numbers || (!is_subnormal(extent.low) && !is_subnormal(extent.high)))
    return lane.is_certain() ? exact_lane(lane.bits) : lane;
  return blamed_on_image(either(type, lane, float_range(type, {}, Cause::image, node)), lane, node);
}

Lane integers_between(std::uint64_t nominal, std::uint64_t low, std::uint64_t high,
                      const Lane& operand, lang::NodeId node) {
  if (low == high) return exact_lane(nominal);
  return blamed_on_image(
      {nominal, Certainty::integer_range, operand.cause, false, operand.origin, low, high}, operand,
      node);
}

std::size_t component_of(char channel) {
  const std::size_t position = std::string_view("rgba").find(channel);
  return position == std::string_view::npos ? 0 : position;
}

}  // namespace

Lane narrowed_for_image(const Lane& value, lang::NodeId node) {
  Evaluation evaluation{.node = node};
  const Lane nearest = to_half(Scalar::f32, value, Rounding::nearest_even, evaluation);
  const Lane any =
      either(Scalar::f16, nearest, to_half(Scalar::f32, value, Rounding::toward_zero, evaluation));
  return or_flushed(Scalar::f16, blamed_on_image(any, value, node), node);
}

PixelFormat::PixelFormat(const launch::Image& image)
    : scalar_(cases::channel_scalar(image)),
      size_(byte_size(scalar_) * cases::scalars_in_pixel(image)) {
  std::string_view order = cases::name_of_code(cases::channel_orders(), image.channel_order);
  const std::string_view type = cases::name_of_code(cases::channel_types(), image.channel_type);
  encoding_ = type.starts_with("unorm")   ? Encoding::unorm
              : type.starts_with("snorm") ? Encoding::snorm
              : scalar_ == Scalar::f32    ? Encoding::float_
              : scalar_ == Scalar::f16    ? Encoding::half
              : is_signed(scalar_)        ? Encoding::signed_
                                          : Encoding::unsigned_;
  is_srgb_ = order.starts_with('s');
  order = order == "intensity"   ? "i"
          : order == "luminance" ? "l"
          : order == "depth"     ? "r"
                                 : order.substr(is_srgb_);
  has_opaque_border_ = order.find_first_of("aix") == order.npos;

  // The first channel of a packed type has the highest bits.
  const std::vector<unsigned> widths =
      type.ends_with("565")        ? std::vector<unsigned>{5, 6, 5}
      : type.ends_with("555")      ? std::vector<unsigned>{5, 5, 5}
      : type.ends_with("101010")   ? std::vector<unsigned>{10, 10, 10}
      : type.ends_with("101010_2") ? std::vector<unsigned>{10, 10, 10, 2}
                                   : std::vector<unsigned>{};
  is_packed_ = !widths.empty();
  channels_.resize(is_packed_ ? widths.size() : size_ / byte_size(scalar_));
  unsigned shift = 0;
  for (std::size_t i = channels_.size(); i-- > 0; shift += is_packed_ ? widths[i] : 0)
    channels_[i] = {i < order.size() ? order[i] : 'x', is_packed_ ? widths[i] : bit_width(scalar_),
                    shift};
}

Scalar PixelFormat::color_type() const {
  return encoding_ == Encoding::signed_     ? Scalar::i32
         : encoding_ == Encoding::unsigned_ ? Scalar::u32
                                            : Scalar::f32;
}

std::uint64_t PixelFormat::greatest_of(const Channel& channel) const {
  return (std::uint64_t{1} << (channel.bits - is_signed(scalar_))) - 1;
}

double PixelFormat::coarsest_step() const {
  return is_normalized() ? 1.0 / static_cast<double>(std::min(greatest_of(channels_.front()),
                                                              greatest_of(channels_.back())))
                         : 0;
}

Color PixelFormat::border() const {
  Color color{};
  if (has_opaque_border_)
    color[3].bits = is_float(color_type()) ? cases::float_bits(Scalar::f32, 1) : 1;
  return color;
}

Lane PixelFormat::decode(const Channel& channel, const Lane& stored, bool is_embedded,
                         lang::NodeId node) const {
  Evaluation evaluation{.node = node};
  if (encoding_ == Encoding::float_) return or_flushed(Scalar::f32, stored, node);
  if (encoding_ == Encoding::half)
    return half_to_float(or_flushed(Scalar::f16, stored, node), evaluation);
  if (!is_normalized()) return cast(scalar_, color_type(), stored, evaluation);

  const auto greatest = static_cast<Real>(greatest_of(channel));
  const auto level = [&](std::uint64_t bits) -> Real {
    return is_packed_ ? bits >> channel.shift & greatest_of(channel)
                      : static_cast<Real>(static_cast<std::int64_t>(bits));
  };
  // The ends of the scale, and zero, are converted exactly.
  const auto value = [&](Real stored_level, int side) {
    const Real scaled = std::max(stored_level / greatest, Real{-1});
    if (is_gamma_encoded(channel))
      return from_srgb(std::clamp(scaled + side * srgb_read_error / greatest, Real{0}, Real{1}));
    if (scaled == 0 || std::fabs(scaled) == 1) return scaled;
    const Real ulp = std::ldexp(Real{1}, std::ilogb(scaled) + 1 - precision_of(Scalar::f32));
    // Less the unit by which the range will be rounded outward.
    return scaled + side * ((is_embedded ? embedded_read_error_ulp : read_error_ulp) - 1) * ulp;
  };
  const Extent extent = extent_of(scalar_, stored);
  // Channels below this one may have carried into it, and those above let it wrap.
  const bool is_open = is_packed_ && extent.low >> channel.shift >> channel.bits !=
                                         extent.high >> channel.shift >> channel.bits;
  const Interval interval{value(level(stored.bits), 0), is_open ? 0 : value(level(extent.low), -1),
                          is_open ? 1 : value(level(extent.high), 1)};
  return interval.high == 0 && interval.low == 0
             ? exact_lane(0)
             : float_range(Scalar::f32, interval, Cause::image, node);
}

Color PixelFormat::read(const Contents& contents, std::uint32_t offset, bool is_embedded,
                        lang::NodeId node) const {
  Color color{};
  color[3].bits = is_float(color_type()) ? cases::float_bits(Scalar::f32, 1) : 1;
  for (std::size_t i = 0; i < channels_.size(); ++i) {
    const Channel& channel = channels_[i];
    if (channel.name == 'x') continue;
    const Lane value =
        decode(channel, contents.load(offset + (is_packed_ ? 0 : i * byte_size(scalar_)), scalar_),
               is_embedded, node);
    std::fill_n(color.begin() + component_of(channel.name),
                channel.name == 'i'   ? 4
                : channel.name == 'l' ? 3
                                      : 1,
                value);
  }
  return color;
}

Lane PixelFormat::encode(const Channel& channel, const Lane& value, bool is_embedded,
                         lang::NodeId node) const {
  if (encoding_ == Encoding::float_) return or_flushed(Scalar::f32, value, node);
  if (encoding_ == Encoding::half) return narrowed_for_image(value, node);
  const Extent extent = extent_of(color_type(), value);
  const auto greatest = static_cast<Real>(greatest_of(channel));
  const Real least = is_signed(scalar_) ? -greatest - 1 : 0;
  const auto saturated = [&](Real level) {
    return static_cast<std::uint64_t>(
        static_cast<std::int64_t>(std::clamp(level, least, greatest)));
  };
  if (!is_normalized()) {
    const auto clamped = [&](std::uint64_t bits) {
      return saturated(static_cast<Real>(static_cast<std::int64_t>(bits)));
    };
    return integers_between(clamped(value.bits), clamped(extent.low), clamped(extent.high), value,
                            node);
  }

  const auto level = [&](std::uint64_t bits) -> Real {
    const Real number = is_nan(Scalar::f32, bits)
                            ? 0
                            : std::clamp<Real>(cases::float_value(Scalar::f32, bits), -2, 2);
    return (is_gamma_encoded(channel) ? to_srgb(number) : number) * greatest;
  };
  const Real error = is_embedded ? embedded_write_error : write_error;
  Real low = extent.has_numbers ? std::ceil(level(extent.low) - error) : 0;
  // A signed value below -1 may be clamped before it is scaled.
  Real high = extent.has_numbers ? std::max(std::floor(level(extent.high) + error), -greatest) : 0;
  if (extent.may_be_nan)
    std::tie(low, high) = std::pair(std::min<Real>(low, 0), std::max<Real>(high, 0));
  return integers_between(saturated(std::rint(static_cast<float>(level(value.bits)))),
                          saturated(low), saturated(high), value, node);
}

void PixelFormat::write(Contents& contents, std::uint32_t offset, const Color& color,
                        bool is_embedded, lang::NodeId node) const {
  // A packed pixel is one cell, whose range covers every choice for its channels and spare bits.
  std::uint64_t nominal = 0;
  std::uint64_t low = 0;
  std::uint64_t high = canonical(scalar_, UINT64_MAX);
  for (std::size_t i = 0; i < channels_.size(); ++i) {
    const Channel& channel = channels_[i];
    const std::uint32_t place = offset + i * byte_size(scalar_);
    if (channel.name == 'x') {
      contents.make_unspecified(place, byte_size(scalar_));
      continue;
    }
    const Lane& value = color[component_of(channel.name)];
    Lane stored = encode(channel, value, is_embedded, node);
    if (!is_packed_) {
      if (value.certainty == Certainty::unspecified)
        stored = unspecified_lane(stored.bits, value.cause, value.origin);
      contents.store(place, scalar_, stored);
      continue;
    }
    const Extent extent = extent_of(scalar_, stored);
    nominal |= stored.bits << channel.shift;
    low |= extent.low << channel.shift;
    high ^= (greatest_of(channel) ^ extent.high) << channel.shift;
  }
  if (is_packed_) contents.store(offset, scalar_, integers_between(nominal, low, high, {}, node));
}

}  // namespace cldelta::reference

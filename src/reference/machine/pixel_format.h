#pragma once

#include <array>
#include <string_view>

#include "launch/launch.h"
#include "reference/memory/contents.h"

namespace cldelta::reference {

/// Red, green, blue and alpha: floats, or for an integer format ints or uints.
using Color = std::array<Lane, 4>;

/// How an image stores a Color, with the errors that the specification allows each way.
class PixelFormat {
 public:
  explicit PixelFormat(const launch::Image& image);

  std::uint32_t size() const { return size_; }
  /// The type of a Color's lanes.
  lang::Scalar color_type() const;
  bool is_normalized() const {
    return encoding_ == Encoding::unorm || encoding_ == Encoding::snorm;
  }
  /// The least difference between two stored values of a normalized format; else 0.
  double coarsest_step() const;
  /// What a sampler that clamps gives outside the image.
  Color border() const;

  /// An embedded profile may convert less exactly.
  Color read(const Contents& contents, std::uint32_t offset, bool is_embedded,
             lang::NodeId node) const;
  void write(Contents& contents, std::uint32_t offset, const Color& color, bool is_embedded,
             lang::NodeId node) const;

 private:
  enum class Encoding : std::uint8_t { unorm, snorm, signed_, unsigned_, half, float_ };

  /// One channel of a pixel. In a packed format, they share its one scalar.
  struct Channel {
    char name = 0;  ///< r, g, b or a; x if it is unused; i or l if it stands for several.
    unsigned bits = 0;
    unsigned shift = 0;
  };

  bool is_gamma_encoded(const Channel& channel) const { return is_srgb_ && channel.name != 'a'; }
  std::uint64_t greatest_of(const Channel& channel) const;
  Lane decode(const Channel& channel, const Lane& stored, bool is_embedded,
              lang::NodeId node) const;
  Lane encode(const Channel& channel, const Lane& value, bool is_embedded, lang::NodeId node) const;

  std::vector<Channel> channels_;
  lang::Scalar scalar_{};
  Encoding encoding_{};
  std::uint32_t size_ = 0;
  bool is_packed_ = false;
  bool is_srgb_ = false;
  bool has_opaque_border_ = true;
};

/// A float as a half, rounded either way and perhaps flushed, as an image converts it.
Lane narrowed_for_image(const Lane& value, lang::NodeId node);

}  // namespace cldelta::reference

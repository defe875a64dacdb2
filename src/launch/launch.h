#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace cldelta::launch {

/// Little-endian, in the device's layout, padding included.
using Bytes = std::vector<std::uint8_t>;

/// A scalar, vector or struct passed by value.
struct Value {
  Bytes bytes;
  bool operator==(const Value&) const = default;
};

/// A global or constant buffer.
struct Buffer {
  Bytes bytes;
  /// False: the kernel may not read a byte before writing it. `bytes` then holds a marker.
  bool initialized = true;
  bool operator==(const Buffer&) const = default;
};

struct LocalBuffer {
  std::uint64_t size = 0;  ///< In bytes.
  bool operator==(const LocalBuffer&) const = default;
};

struct NullBuffer {
  bool operator==(const NullBuffer&) const = default;
};

/// Another argument's Buffer passed again: all of it, or a sub-buffer when `size` is not 0.
struct Alias {
  std::uint32_t argument = 0;
  std::uint64_t offset = 0;  ///< In bytes, as is `size`.
  std::uint64_t size = 0;
  bool operator==(const Alias&) const = default;
};

enum class ImageType : std::uint8_t {
  image2d,
  image1d,
  image1d_buffer,
  image1d_array,
  image2d_array,
  image3d
};

/// What a kernel's parameter lets it do with an image. With `read_or_write`, some launches of a
/// sequence read it and others write it.
enum class ImageUse : std::uint8_t { unknown, read, write, read_and_write, read_or_write };

/// Its pixels are packed: row after row, and then slice after slice or layer after layer.
struct Image {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t channel_order = 0;  ///< A cl_channel_order.
  std::uint32_t channel_type = 0;   ///< A cl_channel_type.
  Bytes bytes;
  ImageType type = ImageType::image2d;
  /// Slices of a 3D image, or layers of an array. A 1D image's height is 1, also in an array.
  std::uint32_t depth = 1;
  ImageUse use = ImageUse::unknown;  ///< Known only in a launch, not in a case's buffers.
  bool operator==(const Image&) const = default;
};

struct Sampler {
  bool normalized = false;
  std::uint32_t addressing = 0;  ///< A cl_addressing_mode.
  std::uint32_t filter = 0;      ///< A cl_filter_mode.
  bool operator==(const Sampler&) const = default;
};

using Argument = std::variant<Value, Buffer, LocalBuffer, NullBuffer, Alias, Image, Sampler>;

/// How a device divides the work-groups of one launch into sub-groups: work-items that follow each
/// other in their group's linear order share one.
struct SubGroups {
  std::uint32_t size = 0;  ///< Of all but the last in a group, or in a row.
  bool by_rows = false;    ///< Each row of a group starts a new sub-group.
  bool operator==(const SubGroups&) const = default;
};

/// One call of one kernel. `Given` is what a parameter can be given.
template <class Given>
struct Call {
  std::string kernel;
  /// One to three dimensions; none for a case that only builds.
  std::vector<std::uint64_t> global;
  std::vector<std::uint64_t> local;   ///< Empty: the runtime chooses.
  std::vector<std::uint64_t> offset;  ///< Empty: none.
  bool out_of_order = false;
  std::vector<Given> arguments;  ///< One for each parameter, in order.
  bool operator==(const Call&) const = default;
};

/// A call that stands alone: its arguments hold its buffers.
using Launch = Call<Argument>;

/// How the launches of a sequence share memory, which their worker keeps until its next build.
struct Sharing {
  /// An argument that passes kept memory: all of it, or a sub-buffer when `size` is not 0. The
  /// launch has a NullBuffer in its place.
  struct Part {
    std::uint32_t argument = 0;
    std::uint32_t kept = 0;
    std::uint64_t offset = 0;  ///< In bytes, as is `size`.
    std::uint64_t size = 0;
    bool operator==(const Part&) const = default;
  };
  std::vector<Argument> to_keep;  ///< With the first launch: each Buffer and Image of the sequence.
  std::vector<Part> parts;
  bool operator==(const Sharing&) const = default;
};

/// How many work-items a launch of this global size has; saturates.
std::uint64_t work_items(const std::vector<std::uint64_t>& global);

template <class Given>
std::uint64_t work_items(const Call<Given>& call) {
  return work_items(call.global);
}

/// For each argument, the final contents of its Buffer or Image; empty for the other kinds.
using Results = std::vector<Bytes>;

}  // namespace cldelta::launch

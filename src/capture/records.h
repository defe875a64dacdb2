#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "launch/wire.h"

// What the layer in a program tells `cldelta capture`. Each record has a connection of its own to a
// Unix socket, and is answered once it has been dealt with, most with one number; the program
// waits.
namespace cldelta::capture {

constexpr const char* socket_variable = "CLDELTA_CAPTURE_SOCKET";

/// The loader has taken the layer.
struct Attached {};

struct EmbeddedHeader {
  std::string name;
  std::string text;
};

/// The device, in the driver's words.
struct DeviceFacts {
  std::string platform;
  std::string name;
  std::string driver_version;
  std::string version;
  std::string language_version;
  std::string profile;
  std::string extensions;  ///< With the OpenCL C features, between spaces.
  std::uint32_t address_bits = 64;
  bool images = true;
  bool float_denormals = false;
  bool correctly_rounded_divide_sqrt = false;
  bool half_denormals = false;
  bool half_rounds_to_nearest = true;
};

/// A build is about to start. The answer names the program in later records.
struct Building {
  std::string source;
  std::string options;
  std::string folder;  ///< The program's current one.
  std::vector<EmbeddedHeader> headers;
  DeviceFacts device;
};

/// Compiled programs are about to be linked. The answer names the result.
struct Linking {
  std::vector<std::uint64_t> programs;
  std::string options;
};

/// The program has asked for the binary of one that it built.
struct BinaryTaken {
  std::uint64_t program = 0;
  std::uint64_t digest = 0;
};

/// It makes a program from a binary. The answer names the one whose binary that is, or is 0.
struct BinaryGiven {
  std::uint64_t digest = 0;
};

/// A build has ended.
struct Built {
  std::uint64_t program = 0;
  std::optional<std::string> refusal;  ///< The log, if it failed.
};

/// A launch is about to be enqueued. The answer is its number, or 0 if it is not wanted.
struct Offer {
  std::uint64_t program = 0;
  std::string kernel;
  std::uint64_t bytes = 0;  ///< Of its buffers and images.
  std::string obstacle;     ///< What keeps it from being recorded, if anything.
};

/// Which buffer or image an argument is; all 0 for one that is neither.
struct MemoryObject {
  std::uint64_t handle = 0;
  bool host_had_access = false;  ///< Since the last launch that passed it, as by a write or a map.
};

/// The launch that was wanted. Types are unknown to the layer, so a null buffer comes as a Value of
/// zeros or as a LocalBuffer. The answer is 0 unless a case was saved.
struct Snapshot {
  std::uint64_t number = 0;
  std::uint64_t program = 0;
  launch::Launch launch;
  std::string obstacle;
  DeviceFacts device;
  std::vector<MemoryObject> objects;  ///< One for each argument.
};

/// A kernel `probe` for one work-item, whose one argument is a buffer of that many zeros.
struct Probe {
  std::string source;
  std::string options;
  std::uint64_t bytes = 0;
};

/// A saved launch has ended. The answer is a Probe to run on its device, or is empty. The record is
/// sent again with each probe's buffer, which is empty if the probe failed.
struct Probed {
  std::uint64_t number = 0;
  launch::Bytes output;
};

/// What that launch left in its arguments.
struct Returned {
  std::uint64_t number = 0;
  std::vector<launch::Argument> arguments;
  std::optional<launch::SubGroups> sub_groups;
  std::vector<std::uint32_t> read_only;  ///< The arguments that have that flag, as below.
  std::vector<std::uint32_t> write_only;
  std::string doubt;  ///< See cases::Recording.
};

using Record = std::variant<Attached, Building, Linking, Built, BinaryTaken, BinaryGiven, Offer,
                            Snapshot, Probed, Returned>;

using launch::wire::Is;
using launch::wire::Tag;
auto fields(Tag, Is<Attached> auto&) { return std::tie(); }
auto fields(Tag, Is<EmbeddedHeader> auto& v) { return std::tie(v.name, v.text); }
auto fields(Tag, Is<DeviceFacts> auto& v) {
  return std::tie(v.platform, v.name, v.driver_version, v.version, v.language_version, v.profile,
                  v.extensions, v.address_bits, v.images, v.float_denormals,
                  v.correctly_rounded_divide_sqrt, v.half_denormals, v.half_rounds_to_nearest);
}
auto fields(Tag, Is<Building> auto& v) {
  return std::tie(v.source, v.options, v.folder, v.headers, v.device);
}
auto fields(Tag, Is<Linking> auto& v) { return std::tie(v.programs, v.options); }
auto fields(Tag, Is<BinaryTaken> auto& v) { return std::tie(v.program, v.digest); }
auto fields(Tag, Is<BinaryGiven> auto& v) { return std::tie(v.digest); }
auto fields(Tag, Is<Built> auto& v) { return std::tie(v.program, v.refusal); }
auto fields(Tag, Is<Offer> auto& v) { return std::tie(v.program, v.kernel, v.bytes, v.obstacle); }
auto fields(Tag, Is<MemoryObject> auto& v) { return std::tie(v.handle, v.host_had_access); }
auto fields(Tag, Is<Snapshot> auto& v) {
  return std::tie(v.number, v.program, v.launch, v.obstacle, v.device, v.objects);
}
auto fields(Tag, Is<Probe> auto& v) { return std::tie(v.source, v.options, v.bytes); }
auto fields(Tag, Is<Probed> auto& v) { return std::tie(v.number, v.output); }
auto fields(Tag, Is<Returned> auto& v) {
  return std::tie(v.number, v.arguments, v.sub_groups, v.read_only, v.write_only, v.doubt);
}

}  // namespace cldelta::capture

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "launch/experiment.h"
#include "launch/limits.h"
#include "launch/outcome.h"
#include "launch/tools.h"

// What cldelta and a worker say on the worker's standard streams. The worker writes the banner and
// a Greeting, then answers each message with one: Open with a DriverReport, Build and Run with an
// Outcome. It exits at the end of its input, and after an answer that cost it its driver.
//
// Both sides start in version 1, which is all that the first release knows. cldelta offers version
// 2 in its Open. A worker that knows it answers in it, and both keep to it from then on.
namespace cldelta::launch {

/// Followed by the version and a newline. It marks where a login script's chatter ends.
constexpr std::string_view banner_prefix = "cldelta-worker protocol ";
constexpr std::string_view banner_version = "1";
/// The setting in Open::environment that offers version 2. An older worker just sets it.
constexpr std::string_view offer_of_version_2 = "CLDELTA_PROTOCOL_2=offered";

/// Version 2 adds images other than 2D, printed text, sub-groups, tools, sequences, transcripts,
/// and more facts of a device.
enum class Protocol : std::uint8_t { version_1, version_2 };

/// How long a worker gives a driver to load, or to make a context.
constexpr std::uint64_t start_timeout_ms = 120'000;

struct Greeting {
  std::string operating_system;
  std::string scratch;               ///< The folder that the worker removes as it exits.
  std::vector<std::string> drivers;  ///< The libraries registered with the ICD loader.
  std::string oclgrind;              ///< Oclgrind's library, which nothing registers; may be empty.
  bool operator==(const Greeting&) const = default;
};

/// An entry of the cache that a driver filled as it loaded: see worker/startup_cache.h.
struct CachedFile {
  std::string name;
  std::string contents;
  bool operator==(const CachedFile&) const = default;
};

/// Loads the one driver of a worker's life.
struct Open {
  std::string library;  ///< Empty for a worker that only runs tools.
  std::vector<std::string> environment;
  std::uint64_t memory_limit = 0;
  /// From an earlier worker of that driver, which so spoke version 2. This Open is then in that.
  std::vector<CachedFile> startup_cache;
  bool operator==(const Open&) const = default;
};

/// A device as its driver describes it.
struct DeviceReport {
  std::string platform;
  std::string platform_version;
  std::string name;
  std::string vendor;
  std::string version;
  std::string language_version;
  std::string driver_version;
  std::string profile;
  std::string extensions;  ///< With the OpenCL C features, between spaces.
  std::uint64_t type = 0;  ///< A cl_device_type.
  std::uint32_t address_bits = 0;
  bool little_endian = true;
  bool float_denormals = false;
  bool correctly_rounded_divide_sqrt = false;
  Limits limits;
  bool half_denormals = false;
  bool half_rounds_to_nearest = true;
  std::string il_versions;  ///< "SPIR-V_1.0 SPIR-V_1.1"
  bool is_shim = false;     ///< A drm-shim stands in for the GPU, so nothing would execute.
  std::string cpu_name;     ///< Of the worker's machine, as /proc/cpuinfo has them.
  std::string cpu_flags;
  bool operator==(const DeviceReport&) const = default;
};

struct DriverReport {
  Outcome outcome;
  std::vector<DeviceReport> devices;
  std::vector<std::string> missing_sandbox;
  std::vector<CachedFile> startup_cache;  ///< Empty if the Open had one.
  bool operator==(const DriverReport&) const = default;
};

/// Replaces the worker's program.
struct Build {
  std::uint32_t device = 0;
  std::string source;
  std::string options;
  std::uint64_t timeout_ms = 0;
  /// If there are any, they run in order, and a driver gets their output as SPIR-V.
  std::vector<Words> tools;
  /// Answer with the tools' output, and give it to no driver.
  bool wants_output = false;
  LlvmControl llvm;
  bool operator==(const Build&) const = default;
};

/// Launches a kernel of that program.
struct Run {
  Launch launch;
  bool for_checker = false;  ///< No guard zones, and no contents for uninitialized buffers.
  std::uint64_t timeout_ms = 0;
  bool only_asks = false;  ///< See device::Request.
  Sharing sharing;
  bool operator==(const Run&) const = default;
};

/// Within a worker: what the driver's process is about to do.
struct Entering {
  Phase phase = Phase::start;
  std::string tool;
  bool operator==(const Entering&) const = default;
};

using Message = std::variant<Greeting, Open, DriverReport, Build, Run, Outcome, Entering>;

/// The message with its length before it.
std::string encode(const Message& message, Protocol protocol = Protocol::version_2);

/// What a worker of version 1 cannot do of this, as a sentence for the user; none if it can do all.
std::optional<std::string> beyond_version_1(const Run& run);

/// Removes the first message from the bytes received; nothing if it is not all there yet. Throws
/// std::runtime_error at bytes that are no message. `spoken` is set to the message's version.
std::optional<Message> take_message(std::string& received, Protocol* spoken = nullptr);

}  // namespace cldelta::launch

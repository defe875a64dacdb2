#include "launch/protocol.h"

#include <cstring>

#include "launch/wire.h"

namespace cldelta::launch {
namespace wire {

constexpr Phase last(Tag, Phase) { return Phase::collect; }
constexpr Status last(Tag, Status) { return Status::unsupported; }

auto fields(Tag, Is<Frame> auto& v) { return std::tie(v.module, v.symbol, v.offset); }
auto fields(Tag, Is<Crash> auto& v) {
  return std::tie(v.signal, v.exit_status, v.in_compiler, v.stack);
}
auto fields(Tag, Is<Outcome> auto& v) {
  return std::tie(v.status, v.phase, v.error, v.call, v.argument, v.log, v.diagnostics, v.crash,
                  v.results, v.kernel_work_group_size, v.kernel_local_memory, v.seconds,
                  v.cpu_seconds);
}
auto fields(Tag, Is<Limits> auto& v) {
  return std::tie(v.work_group_size, v.work_item_sizes, v.local_memory, v.global_memory,
                  v.allocation, v.constant_buffer, v.constant_arguments, v.parameter_bytes,
                  v.sub_buffer_alignment, v.image_width, v.image_height, v.out_of_order_queues,
                  v.non_uniform_work_groups, v.language_versions);
}
auto fields(Tag, Is<Greeting> auto& v) {
  return std::tie(v.operating_system, v.scratch, v.drivers, v.oclgrind);
}
auto fields(Tag, Is<CachedFile> auto& v) { return std::tie(v.name, v.contents); }
auto fields(Tag, Is<Open> auto& v) { return std::tie(v.library, v.environment, v.memory_limit); }
auto fields(Tag, Is<DeviceReport> auto& v) {
  return std::tie(v.platform, v.platform_version, v.name, v.vendor, v.version, v.language_version,
                  v.driver_version, v.profile, v.extensions, v.type, v.address_bits,
                  v.little_endian, v.float_denormals, v.correctly_rounded_divide_sqrt, v.limits);
}
auto fields(Tag, Is<DriverReport> auto& v) {
  return std::tie(v.outcome, v.devices, v.missing_sandbox);
}
auto fields(Tag, Is<Build> auto& v) {
  return std::tie(v.device, v.source, v.options, v.timeout_ms);
}
auto fields(Tag, Is<Run> auto& v) { return std::tie(v.launch, v.for_checker, v.timeout_ms); }
auto fields(Tag, Is<Sharing::Part> auto& v) {
  return std::tie(v.argument, v.kept, v.offset, v.size);
}
auto fields(Tag, Is<Sharing> auto& v) { return std::tie(v.to_keep, v.parts); }
auto added_fields(Tag, Is<Run> auto& v) { return std::tie(v.only_asks, v.sharing); }
auto added_fields(Tag, Is<Outcome> auto& v) {
  return std::tie(v.printed, v.printed_is_cut, v.max_sub_group_size, v.sub_group_count,
                  v.sub_groups, v.tool, v.tool_output, v.transcript);
}
auto fields(Tag, Is<LlvmControl> auto& v) {
  return std::tie(v.options, v.skipped_pass, v.skipped_run);
}
auto added_fields(Tag, Is<Build> auto& v) { return std::tie(v.tools, v.wants_output, v.llvm); }
auto added_fields(Tag, Is<Limits> auto& v) {
  return std::tie(v.image3d_width, v.image3d_height, v.image3d_depth, v.image_buffer_pixels,
                  v.image_layers, v.read_images, v.write_images, v.read_write_images, v.samplers,
                  v.printf_buffer);
}
auto added_fields(Tag, Is<Open> auto& v) { return std::tie(v.startup_cache); }
auto added_fields(Tag, Is<DriverReport> auto& v) { return std::tie(v.startup_cache); }
auto added_fields(Tag, Is<DeviceReport> auto& v) {
  return std::tie(v.half_denormals, v.half_rounds_to_nearest, v.il_versions, v.is_shim, v.cpu_name,
                  v.cpu_flags);
}
auto fields(Tag, Is<Entering> auto& v) { return std::tie(v.phase); }
auto added_fields(Tag, Is<Entering> auto& v) { return std::tie(v.tool); }

}  // namespace wire

namespace {

using MessageLength = std::uint32_t;

/// Opens a message of version 2. One of version 1 opens with its kind, which is a small number.
constexpr char mark_of_version_2 = '\x82';

wire::Layout layout_in(Protocol protocol) {
  return protocol == Protocol::version_1 ? wire::Layout::original : wire::Layout::extended;
}

}  // namespace

std::string encode(const Message& message, Protocol protocol) {
  std::string bytes(sizeof(MessageLength), '\0');
  if (protocol == Protocol::version_2) bytes += mark_of_version_2;
  wire::Writer(bytes, layout_in(protocol)).put(message);
  const std::uint64_t size = bytes.size() - sizeof(MessageLength);
  const auto length = static_cast<MessageLength>(size);
  if (length != size) throw std::runtime_error("a launch's buffers must total less than 4 GiB");
  std::memcpy(bytes.data(), &length, sizeof length);
  return bytes;
}

std::optional<std::string> beyond_version_1(const Run& run) {
  const std::string advice = "; install this release's cldelta-worker there";
  if (run.only_asks) return "the device's worker is too old to ask about sub-groups" + advice;
  if (run.sharing != Sharing{}) return "the device's worker is too old for sequences" + advice;
  for (const Argument& argument : run.launch.arguments)
    if (const auto* image = std::get_if<Image>(&argument);
        image && image->type != ImageType::image2d)
      return "the device's worker is too old for images other than 2D" + advice;
  return std::nullopt;
}

std::optional<Message> take_message(std::string& received, Protocol* spoken) {
  MessageLength length = 0;
  if (received.size() < sizeof length) return std::nullopt;
  std::memcpy(&length, received.data(), sizeof length);
  if (received.size() - sizeof length < length) return std::nullopt;
  const std::string_view body = std::string_view(received).substr(sizeof length, length);
  const bool is_marked = body.starts_with(mark_of_version_2);
  const Protocol protocol = is_marked ? Protocol::version_2 : Protocol::version_1;
  wire::Reader reader(body.substr(is_marked ? 1 : 0), layout_in(protocol));
  std::optional<Message> message(std::in_place);
  reader.get(*message);
  reader.expect_end();
  if (spoken) *spoken = protocol;
  received.erase(0, sizeof length + length);
  if (length > 1 << 20) received.shrink_to_fit();
  return message;
}

}  // namespace cldelta::launch

#include "oracle/route.h"

#include <fmt/core.h>

namespace cldelta::oracle {
namespace {

/// The ids of devices that failed as the route did, and that passed; empty if none did.
struct Evidence {
  std::string fails;
  std::string passes;

  void add(const Testimony& other, Verdict verdict) {
    if (other.verdict == verdict) fails = other.device->id;
    if (is_right(other.verdict)) passes = other.device->id;
  }
};

}  // namespace

std::optional<std::string> producer_or_consumer(const device::Device& route,
                                                const DeviceResult& result,
                                                std::span<const Testimony> others) {
  const device::Chain& chain = route.chain;
  if (chain.consumer.empty() || !blames_device(result.verdict)) return std::nullopt;
  if (!result.outcome.tool.empty())
    return fmt::format("The producer, {}, is at fault: the driver never got the module.",
                       chain.family);

  Evidence second_consumer, second_producer;
  for (const Testimony& other : others) {
    const device::Device& device = *other.device;
    if (device.builds_only() && !route.builds_only()) continue;
    const bool has_same_producer =
        device.chain.family == chain.family && device.chain.version == chain.version;
    // A driver's own front end is a second producer too.
    const bool has_same_consumer =
        (device.chain.empty() ? device.family : device.chain.consumer) == chain.consumer &&
        device.driver_version == route.driver_version;
    if (has_same_producer && device.has_driver() && device.chain.consumer != chain.consumer)
      second_consumer.add(other, result.verdict);
    if (has_same_consumer && device.chain.family != chain.family)
      second_producer.add(other, result.verdict);
  }
  if (!second_consumer.fails.empty() && second_consumer.passes.empty() &&
      !second_producer.passes.empty() && second_producer.fails.empty())
    return fmt::format(
        "The producer, {}, is at fault: its module fails on {} too, and this driver passes as {}.",
        chain.family, second_consumer.fails, second_producer.passes);
  if (!second_consumer.passes.empty() && !second_producer.fails.empty())
    return fmt::format(
        "The consumer, {}, is at fault: it fails as {} too, and this producer's module passes on "
        "{}.",
        chain.consumer, second_producer.fails, second_consumer.passes);
  const bool is_validated = device::tool_name(chain.tools.back()[0]) == "spirv-val";
  const auto told = [](const Evidence& evidence, std::string_view which) {
    return !evidence.fails.empty()
               ? fmt::format("a second {} fails too ({})", which, evidence.fails)
           : !evidence.passes.empty()
               ? fmt::format("a second {} passes ({})", which, evidence.passes)
               : fmt::format("no second {} gave an answer", which);
  };
  return fmt::format("The producer, {}, or the consumer, {}, is at fault: {}, {}, and {}.",
                     chain.family, chain.consumer,
                     is_validated ? "spirv-val accepts the module" : "spirv-val is not installed",
                     told(second_producer, "producer"), told(second_consumer, "consumer"));
}

}  // namespace cldelta::oracle

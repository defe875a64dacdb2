#include "oracle/device_launch.h"

#include <utility>

#include "case/arguments.h"
#include "case/sequence.h"
#include "launch/guard_zone.h"

namespace cldelta::oracle {

std::string options_for_pool(const cases::Case& test, const device::Device& device) {
  return test.options.ends_with(device.options)
             ? test.options.substr(0, test.options.size() - device.options.size())
             : test.options;
}

launch::Launch launch_for(const cases::Case& test, const device::Device& device) {
  launch::Launch launch = cases::standalone_launch(test);
  const launch::Limits& limits = device.limits;
  for (const cases::BufferId id : test.buffers.ids()) {
    auto* const buffer = std::get_if<launch::Buffer>(&launch.arguments[cases::owner_of(test, id)]);
    if (!buffer || device.is_checker) continue;
    const std::uint64_t size = buffer->bytes.size(), guarded = size + launch::guard_zone_bytes;
    if (size <= limits.constant_buffer && guarded > limits.constant_buffer &&
        guarded <= limits.allocation && !cases::is_passed_as_constant(test, id))
      launch::add_guard_zone(buffer->bytes, guarded);
  }
  return launch;
}

cases::Results take_results(const cases::Case& test, launch::Outcome& outcome) {
  cases::Results results = cases::results_by_buffer(test, std::exchange(outcome.results, {}));
  for (const cases::BufferId id : results.ids()) {
    const std::size_t size = test.buffers[id].bytes().size();
    if (results[id].size() <= size || launch::strip_guard_zone(results[id], size)) continue;
    outcome.status = launch::Status::stray_write;
    outcome.argument = cases::owner_of(test, id);
  }
  return results;
}

}  // namespace cldelta::oracle

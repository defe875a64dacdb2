#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/common.h"
#include "cli/output.h"
#include "family/family.h"
#include "launch/protocol.h"

namespace cldelta::cli {
namespace {

report::Json device_json(const device::Device& device) {
  return report::Json{{"id", device.id},
                      {"name", device.name},
                      {"type", name_of(device.type)},
                      {"driver", device.driver_version},
                      {"usable", device.usable},
                      {"problem", device.usable ? report::Json() : report::Json(device.problem)},
                      {"selector", device.selector},
                      {"family", device.family},
                      {"platform", device.platform},
                      {"library", device.driver.library},
                      {"operating_system", device.operating_system},
                      {"cpu", device.cpu},
                      {"environment", device.driver.environment},
                      {"address_bits", device.target.address_bits},
                      {"extensions", device.target.extensions},
                      {"simulated", device.simulated},
                      {"missing_sandbox", device.missing_sandbox}};
}

void say_device_table(const Output& output, const std::vector<device::Device>& devices) {
  std::vector<std::array<std::string, 5>> rows = {{"ID", "TYPE", "DRIVER", "RUNS", "NAME"}};
  for (const device::Device& device : devices)
    rows.push_back({device.id, std::string(name_of(device.type)), device.driver_version,
                    !device.usable         ? "no"
                    : device.builds_only() ? "builds"
                                           : "yes",
                    device.name});
  std::array<std::size_t, 4> widths{};
  for (const auto& row : rows)
    for (std::size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < widths.size(); ++column)
      line += fmt::format("{:{}}  ", row[column], widths[column]);
    output.say(line + row.back());
  }
}

void say_device_caveats(const Output& output, const device::Device& device) {
  if (!device.usable) output.say(fmt::format("{} does not run: {}", device.id, device.problem));
  if (device.simulated)
    output.say(fmt::format("{} is simulated: its faults are planted", device.id));
  for (const std::string& mechanism : device.missing_sandbox)
    output.say(fmt::format("{}: this system has no {}, so its workers are not kept from {}",
                           device.id, mechanism,
                           mechanism == "seccomp"    ? "the network"
                           : mechanism == "landlock" ? "writing outside their scratch folder"
                                                     : "using all memory"));
}

int run_devices(const Arguments& arguments) {
  if (!arguments.operands().empty())
    throw std::runtime_error(fmt::format("devices takes no operand; did you mean --device {}?",
                                         arguments.operands()[0]));
  const Output output(arguments);
  const device::Selection selection = device_selection(arguments);
  device::Pool pool(pool_settings(arguments));
  const std::vector<device::Device> devices = device::list_devices(pool, selection);

  if (!devices.empty()) say_device_table(output, devices);
  report::Json::array_t listed;
  for (const device::Device& device : devices) {
    say_device_caveats(output, device);
    listed.push_back(device_json(device));
  }
  if (selection.selectors.empty() && selection.file.empty()) {
    if (devices.empty()) output.say("no OpenCL device; install a driver, such as pocl-opencl-icd");
    const auto is_oclgrind = [](const device::Device& device) {
      return device.family == family::oclgrind().id;
    };
    if (std::none_of(devices.begin(), devices.end(), is_oclgrind) &&
        !pool.greet({}).oclgrind.empty())
      output.say("Oclgrind is installed but not registered; --device oclgrind selects it");
  }
  output.finish(report::Json{{"devices", std::move(listed)}});
  return 0;
}

}  // namespace

Command devices_command() {
  return {.name = "devices",
          .usage = "[FLAG...]",
          .summary = "list devices, and whether a trivial kernel runs on each",
          .example =
              "cldelta devices\n"
              "cldelta devices --device pocl --variants\n"
              "cldelta devices --device icd:/opt/pocl/lib/libpocl.so --device ssh:board",
          .flags = {device_flags(), effort_flags(), output_flags()},
          .run = run_devices};
}

}  // namespace cldelta::cli

#include "report/verdicts.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <nlohmann/json.hpp>

#include "oracle/driver_log.h"

namespace cldelta::report {
namespace {

std::string indented(std::string_view text) {
  std::string lines;
  for (const std::string_view line : oracle::lines_of(text)) lines += fmt::format("\n  {}", line);
  return lines;
}

/// The message's first line goes in brackets, and the rest below.
std::string with_message(const std::string& heading, std::string_view message) {
  if (message.empty()) return heading;
  const std::string_view first = message.substr(0, message.find('\n'));
  return fmt::format("{} ({}){}", heading, first, indented(message.substr(first.size())));
}

}  // namespace

std::string describe(const std::string& name, const oracle::CaseResult& result) {
  std::vector<std::string> parts;
  if (result.fault)
    parts.push_back(fmt::format("{}: invalid ({}){}", name, name_of(result.fault->kind),
                                indented(result.fault->message)));

  // Gravest first, and devices with the same to say on one line.
  std::vector<const oracle::DeviceResult*> devices;
  for (const oracle::DeviceResult& device : result.devices)
    if (!result.fault || device.outcome.status != launch::Status::skipped)
      devices.push_back(&device);
  std::stable_sort(devices.begin(), devices.end(),
                   [](const auto* a, const auto* b) { return a->verdict > b->verdict; });
  while (!devices.empty()) {
    const oracle::DeviceResult& first = *devices.front();
    std::vector<std::string> ids;
    std::erase_if(devices, [&](const oracle::DeviceResult* device) {
      if (device->verdict != first.verdict || device->message != first.message) return false;
      ids.push_back(device->device);
      return true;
    });
    parts.push_back(with_message(
        fmt::format("{}: {} on {}", name, name_of(first.verdict), boost::join(ids, ", ")),
        first.message));
  }
  if (parts.empty()) parts.push_back(fmt::format("{}: {}", name, name_of(result.verdict)));
  std::string text = boost::join(parts, "\n");
  for (const std::string& note : result.notes) text += indented("note: " + note);
  return text;
}

Json to_json(const std::string& file, const oracle::CaseResult& result) {
  Json invalid;
  if (const auto& fault = result.fault)
    invalid =
        Json{{"kind", name_of(fault->kind)}, {"line", fault->line}, {"message", fault->message}};
  Json::array_t devices;
  for (const oracle::DeviceResult& device : result.devices)
    devices.emplace_back(Json{{"id", device.device},
                              {"verdict", name_of(device.verdict)},
                              {"message", device.message},
                              {"signature", reported_signature(device).text()},
                              {"log", device.outcome.ok() ? "" : log_of(device)}});
  const char* reference = result.reference == reference::Status::unsupported ? "unsupported"
                          : result.reference == reference::Status::limit     ? "limit"
                                                                             : "ran";
  return {{"file", file},       {"verdict", name_of(result.verdict)},
          {"invalid", invalid}, {"reference", reference},
          {"devices", devices}, {"notes", result.notes}};
}

}  // namespace cldelta::report

#include "device/probe.h"

#include <fmt/core.h>

#include <cstring>
#include <sstream>

#include "device/chain_probe.h"
#include "device/macros.h"
#include "device/pool.h"

namespace cldelta::device {
namespace {

constexpr std::uint32_t probe_mark = 0xc1de17a;

/// The bytes of a macro probe for each name.
constexpr std::size_t macro_row = 64;

constexpr const char* probe_source = R"(
kernel void probe(global uint *out, uint mark) {
  out[0] = mark;
#ifdef __OPENCL_C_VERSION__
  out[1] = __OPENCL_C_VERSION__;
#endif
}
)";

Request one_work_item(std::string source, std::vector<launch::Argument> arguments) {
  return {.source = std::move(source),
          .launches = {{.kernel = "probe", .global = {1}, .arguments = std::move(arguments)}},
          .build_timeout = std::chrono::minutes(2),
          .launch_timeout = std::chrono::minutes(1)};
}

std::string explain_problem(const launch::Outcome& outcome) {
  const std::string& words = outcome.log.empty() ? outcome.diagnostics : outcome.log;
  if (words.empty() || is_machines_trouble(outcome) ||
      outcome.status == launch::Status::unsupported)
    return describe(outcome);
  return describe(outcome) + ": " + words.substr(0, words.find('\n'));
}

/// Has the compiler put the macros into an error message, as every one built on Clang does.
std::optional<std::vector<std::string>> macros_in_log(Pool& pool, const Device& device,
                                                      const std::vector<std::string>& names,
                                                      const std::string& options) {
  // The marks are in two pieces, so that a line of source in the log is not taken for them.
  std::string source =
      "#define CLDELTA_QUOTE(x) #x\n#define CLDELTA_TEXT(x) CLDELTA_QUOTE(x)\n"
      "_Static_assert(0, \"cldelta\" \"<\"\n";
  for (const std::string& name : names)
    source += fmt::format("#ifdef {0}\n\"{0}=\" CLDELTA_TEXT({0}) \"@\"\n#endif\n", name);
  const std::string log =
      pool.run(device, {.source = source + "\">\" \"cldelta\");\n", .options = options}).build.log;
  constexpr std::string_view opening = "cldelta<";
  const std::size_t start = log.find(opening), end = log.find(">cldelta", start);
  if (end == log.npos) return std::nullopt;
  std::istringstream listed(log.substr(start + opening.size(), end - start - opening.size()));
  std::vector<std::string> macros;
  for (std::string macro; std::getline(listed, macro, '@');) {
    // A value that holds the separator, or that the log may have escaped, cannot be trusted.
    if (macro.find('=') == macro.npos || macro.find('\\') != macro.npos) return std::nullopt;
    macros.push_back(std::move(macro));
  }
  return macros;
}

void probe_compiler(Pool& pool, Device& device) {
  const Response response = pool.run(device, one_work_item(probe_source, {}));
  const launch::Outcome& outcome = response.build.ok() ? response.launches[0] : response.build;
  device.usable = outcome.ok();
  device.is_machines_problem = is_machines_trouble(outcome);
  if (!device.usable) {
    device.problem = explain_problem(outcome);
    return;
  }
  const auto version = macros_in_log(pool, device, {"__OPENCL_C_VERSION__"}, "");
  if (version && !version->empty())
    device.target.language_version = std::atoi(&version->front()[version->front().find('=') + 1]);
}

}  // namespace

bool is_machines_trouble(const launch::Outcome& outcome) {
  return outcome.status == launch::Status::lost || outcome.status == launch::Status::out_of_memory;
}

void probe(Pool& pool, Device& device) {
  if (device.problem.empty() && !device.chain.empty()) probe_chain(pool, device);
  if (!device.problem.empty()) return;
  if (device.builds_only()) return probe_compiler(pool, device);
  launch::Bytes mark(sizeof probe_mark);
  std::memcpy(mark.data(), &probe_mark, mark.size());
  std::uint32_t out[2] = {};
  const Response response = pool.run(
      device, one_work_item(probe_source,
                            {launch::Buffer{launch::Bytes(sizeof out)}, launch::Value{mark}}));
  const launch::Outcome& outcome = response.build.ok() ? response.launches[0] : response.build;
  if (outcome.ok()) std::memcpy(out, outcome.results[0].data(), sizeof out);
  device.usable = out[0] == probe_mark;
  if (!device.usable)
    device.problem =
        outcome.ok() ? "a trivial kernel gives a wrong result" : explain_problem(outcome);
  device.is_machines_problem = is_machines_trouble(outcome);
  if (out[1] != 0) device.target.language_version = out[1];
}

MacroProbe macro_probe(const std::vector<std::string>& names) {
  // Each macro has a row: whether it is defined, then its text. Indexing a literal by constants
  // leaves the compiler only bytes to store; some cannot handle strings at run time.
  std::string source =
      "#define CLDELTA_QUOTE(x) #x\n#define CLDELTA_TEXT(x) CLDELTA_QUOTE(x)\n"
      "#define CLDELTA_COPY(name, at, i) enum { cldelta_##at##_##i = i < sizeof(name) ? i : 0 }; "
      "if (i < sizeof(name)) out[at + 1 + i] = name[cldelta_##at##_##i];\n"
      "kernel void probe(global char *out) {\n";
  for (std::size_t index = 0; index < names.size(); ++index) {
    source += fmt::format("#ifdef {}\nout[{}] = 1;\n", names[index], index * macro_row);
    for (std::size_t letter = 0; letter + 1 < macro_row; ++letter)
      source += fmt::format("CLDELTA_COPY(CLDELTA_TEXT({}), {}, {})\n", names[index],
                            index * macro_row, letter);
    source += "#endif\n";
  }
  return {source + "}\n", macro_row * names.size() + 1};
}

std::optional<std::vector<std::string>> read_macro_probe(const std::vector<std::string>& names,
                                                         const launch::Bytes& output) {
  if (output.size() < macro_row * names.size()) return std::nullopt;
  std::vector<std::string> macros;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const auto* const text = reinterpret_cast<const char*>(&output[index * macro_row]);
    if (text[macro_row - 1] != 0) return std::nullopt;
    if (text[0] != 0) macros.push_back(names[index] + "=" + (text + 1));
  }
  return macros;
}

std::optional<std::vector<std::string>> probe_macros(Pool& pool, const Device& device,
                                                     const std::vector<std::string>& names,
                                                     const std::string& options) {
  if (!device.builds_and_runs_source()) return macros_in_log(pool, device, names, options);
  const MacroProbe probe = macro_probe(names);
  Request request = one_work_item(probe.source, {launch::Buffer{launch::Bytes(probe.bytes)}});
  request.options = options;
  const launch::Outcome outcome = pool.run(device, request).launches[0];
  return outcome.ok() ? read_macro_probe(names, outcome.results[0]) : std::nullopt;
}

}  // namespace cldelta::device

#include "oracle/chain_needs.h"

#include <fmt/core.h>

#include <algorithm>

#include "case/source.h"
#include "lang/build_options.h"
#include "lang/builtin_calls.h"
#include "lang/queries.h"
#include "oracle/device_launch.h"
#include "oracle/driver_log.h"
#include "oracle/features.h"
#include "oracle/printed.h"

namespace cldelta::oracle {
namespace {

/// The first of the macros that the source names anywhere but in a pragma.
std::optional<std::string> macro_named_in(const cases::Case& test,
                                          const std::vector<std::string>& macros) {
  if (!test.source) return std::nullopt;
  for (const std::string_view line : lines_of(*test.source))
    for (const std::string& macro : macros)
      if (line.find(macro) != line.npos && line.find("pragma") == line.npos) return macro;
  return std::nullopt;
}

}  // namespace

std::optional<std::string> unmet_by_chain(const cases::Case& test, const device::Device& device) {
  const device::Chain& chain = device.chain;
  if (chain.empty()) return std::nullopt;
  // On a command line, an option from a stranger's case could load a plugin or write a file.
  if (const auto unknown = lang::parse_build_options(options_for_pool(test, device)).unknown;
      !unknown.empty())
    return fmt::format("tools get only the standard build options, and {} is none",
                       unknown.front());
  if (const auto macro = macro_named_in(test, chain.surplus_extensions))
    return fmt::format("the source tests {}, which the tools define and the driver lacks", *macro);
  if (!chain.has_printf && calls_printf(test.program)) return "needs printf";
  if (chain.later_extensions.empty() || language_version_of(test, device.target) >= 200)
    return std::nullopt;

  device::Device early{.target = device.target};
  for (const std::string& extension : chain.later_extensions)
    std::erase(early.target.extensions, extension);
  std::optional<std::string> extension = macro_named_in(test, chain.later_extensions);
  if (!extension) extension = lacked_feature(test, early, Extent::whole_program);
  if (!extension || std::ranges::count(chain.later_extensions, *extension) == 0)
    return std::nullopt;
  return fmt::format("needs {}, which the tools have only with -cl-std=CL2.0 or later", *extension);
}

}  // namespace cldelta::oracle

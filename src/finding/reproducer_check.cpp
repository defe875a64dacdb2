#include "finding/reproducer_check.h"

#include "device/hang_cost.h"
#include "launch/tools.h"

namespace cldelta::finding {

void try_reproducer(oracle::Oracle& oracle, const device::Device& device, Finding& finding) {
  // The oracle would not notice if the program hung a GPU, so that gets only what always ended.
  const bool could_hang_gpu =
      hang_is_costly(device) && (finding.failures < finding.runs || oracle.is_left_alone(device));
  if (finding.reproducer.empty() || !finding.reproducer_files.empty() || !device.chain.empty() ||
      !blames_device(finding.verdict) || finding.verdict == oracle::Verdict::hang || could_hang_gpu)
    return;
  const launch::Outcome outcome =
      oracle.run_tools(device, finding.reproducer,
                       {{"cc", "-x", "c", launch::tool_source, "-o", "repro", "-lOpenCL"},
                        {"sh", "-c", R"(./repro "$1" >/dev/null 2>&1; echo $? >"$2")", "sh",
                         device.name, launch::tool_output}},
                       oracle.settings().timeout);
  if (outcome.ok() && (outcome.tool_output == "0\n" || outcome.tool_output == "1\n" ||
                       outcome.tool_output == "2\n"))
    finding.reproducer_shows_bug = outcome.tool_output == "1\n";
}

}  // namespace cldelta::finding

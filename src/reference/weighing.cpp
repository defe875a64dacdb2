#include "reference/weighing.h"

#include <algorithm>

#include "reference/checks/reporter.h"
#include "reference/outputs.h"

namespace cldelta::reference {

void conclude_weighing(Run& run) {
  if (!run.outputs) {
    for (Fault& fault : run.faults) fault.is_harmless = false;
  } else {
    const Outputs& outputs = *run.outputs;
    for (const cases::BufferId id : outputs.buffers.ids())
      for (Cell cell{id, 0}; run.usage[id].written && cell.index < outputs.buffers[id]->cells();
           ++cell.index)
        if (const Lane lane = outputs.nominal(cell); lane.cause == Cause::fault)
          Reporter::mark_harmful(run, lane.origin);
  }
  std::vector<Fault> kinds;
  for (Fault& fault : run.faults) {
    const auto same = std::find_if(kinds.begin(), kinds.end(),
                                   [&](const Fault& kept) { return kept.kind == fault.kind; });
    if (same == kinds.end())
      kinds.push_back(std::move(fault));
    else if (same->is_harmless && !fault.is_harmless)
      *same = std::move(fault);
  }
  run.faults = std::move(kinds);
}

}  // namespace cldelta::reference

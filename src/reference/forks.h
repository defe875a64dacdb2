#pragma once

#include "reference/outputs.h"

namespace cldelta::reference {

/// Replays each unit that forked in the machine's run along every route, on the case's initial
/// data, and adds what it finds to `outputs`. Too many routes, or a fault on one, becomes a doubt.
void explore_forks(const Job& job, Machine& machine, Run& run, Outputs& outputs);

}  // namespace cldelta::reference

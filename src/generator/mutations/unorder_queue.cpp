#include "generator/draft.h"

namespace cldelta::generator::mutations {

/// Launches on an out-of-order queue.
bool unorder_queue(Draft& draft) { return !std::exchange(draft.launch.out_of_order, true); }

}  // namespace cldelta::generator::mutations

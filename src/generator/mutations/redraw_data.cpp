#include "generator/data.h"
#include "generator/draft.h"

namespace cldelta::generator::mutations {

/// Gives the inputs other data of the same kind.
bool redraw_data(Draft& draft) {
  return redraw_inputs(draft.random, draft.original.program, draft.knowledge, draft.launch);
}

}  // namespace cldelta::generator::mutations

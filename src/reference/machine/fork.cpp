#include "reference/machine/fork.h"

namespace cldelta::reference {

bool Route::advance() {
  position = 0;
  while (!choices.empty() && ++choices.back().first == choices.back().second) choices.pop_back();
  return !choices.empty();
}

Unit unit_of(const Traits& traits) {
  if (traits.has_global_atomics) return Unit::launch;
  return traits.cooperates ? Unit::group : Unit::work_item;
}

}  // namespace cldelta::reference

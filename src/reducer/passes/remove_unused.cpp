#include "reducer/pass.h"
#include "reducer/sweep.h"

namespace cldelta::reducer {

/// Removes the litter that the case came with. That of other moves is swept away with them.
Moves remove_unused(const Subject& subject) {
  return find_litter(subject.syntax, subject.builder, subject.test.launch().kernel);
}

}  // namespace cldelta::reducer

#include "reducer/editing/dead_code.h"
#include "reducer/pass.h"

namespace cldelta::reducer {

/// Removes the dead code that the case came with. What other moves leave dead goes with them.
Moves remove_unused(const Subject& subject) {
  return find_dead_code(subject.syntax, subject.builder, subject.test.launch().kernel);
}

}  // namespace cldelta::reducer

#pragma once

#include <functional>

#include "lang/program.h"

namespace cldelta::reducer {

/// Gets a node that has text, and the node that it was printed from; null if that is not known.
using CounterpartVisitor = std::function<void(const lang::Node& parsed, const lang::Node* edited)>;

/// Visits the tree that was parsed from the text of `edited`, parents first.
void visit_counterparts(const lang::Program& edited, const lang::Program& parsed,
                        const CounterpartVisitor& visit);

}  // namespace cldelta::reducer

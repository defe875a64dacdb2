#pragma once

#include <span>

#include "lang/program.h"

namespace cldelta::lang {

/// Puts any number of nodes in the place of one.
struct Edit {
  NodeId target{};
  Nodes replacement;
};

Edit replace(const Node& target, NodePtr replacement);
/// For a node in a list: a statement, declaration, argument or initializer.
Edit remove(const Node& target);
Edit insert_before(const Node& target, Nodes inserted);
Edit insert_after(const Node& target, Nodes inserted);

/// The program with the edits made. A replacement may hold its target or parts of it, and other
/// edits still apply inside it; of two edits of one node the first counts; one whose target is gone
/// is ignored. An expression or statement that would stand twice gets new ids the second time.
/// Types are not checked: see validate.h.
Program apply(const Program& program, std::span<const Edit> edits);

}  // namespace cldelta::lang

#pragma once

#include <functional>
#include <vector>

#include "generator/draft.h"

// Where a mutation can act. All of these leave out code that is known to be dead.
namespace cldelta::generator {

using NodeTest = std::function<bool(const Node&)>;

/// The nodes in the bodies of functions that pass the test, in the order of the source.
std::vector<const Node*> live_nodes(const Draft& draft, const NodeTest& test);

/// One of them, or null. New declarations then go before its function.
const Node* draw_node(Draft& draft, const NodeTest& test);

bool in_kernel(const Draft& draft, const Node& node);
bool is_statement(const Draft& draft, const Node& node);

/// Whether it is a scalar or vector value that is used, and that any expression may stand for.
bool is_operand(const Draft& draft, const Node& node);

/// Whether it is such a value that, as far as can be seen, decides no address, divisor, number of
/// trips or barrier, so that the kernel is likely to stay valid with another.
bool is_data(const Draft& draft, const Node& node);

/// Whether the code, or a function that it calls, has a builtin that work-items must reach
/// together.
bool synchronizes(const Draft& draft, const Node& code);

/// Whether a jump leaves the statement or may enter it, `return` aside.
bool has_open_jump(const Node& statement);

/// A place in the kernel that runs: mostly the end of its body.
Site draw_site(Draft& draft);

/// Any place in the kernel that runs, with no preference.
Site draw_inner_site(Draft& draft);

/// A place in the kernel's body that all work-items reach, once.
Site draw_converged_site(Draft& draft);

/// The first place in a Block after its pragmas and the variables that number the work-item.
Site first_site(const Draft& draft, const Node& block);

/// The place before a statement.
Site site_before(const Draft& draft, const Node& statement);

/// The statement of a Block that holds the node, or is it.
const Node& statement_around(const Draft& draft, const Node& node);

}  // namespace cldelta::generator

#include "reducer/editing/counterparts.h"

#include <algorithm>

#include "reducer/editing/syntax.h"

namespace cldelta::reducer {
namespace {

bool is_same_declaration(const Node& a, const Node& b) {
  if (a.kind() != b.kind()) return false;
  if (const auto* pragma = a.get_if<lang::Pragma>())
    return pragma->text == b.as<lang::Pragma>().text;
  return !lang::is_named(a) || lang::name_of(a) == lang::name_of(b);
}

void align(const Node* edited, const Node& parsed, const CounterpartVisitor& visit) {
  const Node& node = lang::strip_implicit(parsed);
  if (edited) edited = &lang::strip_implicit(*edited);
  visit(node, edited);

  const std::size_t available = edited ? edited->children.size() : 0;
  std::size_t next = 0;
  for (const NodePtr& child : node.children) {
    std::size_t match = next;
    if (available != node.children.size())
      while (match < available && lang::strip_implicit(edited->child(match)).kind() !=
                                      lang::strip_implicit(*child).kind())
        ++match;
    align(match < available ? &edited->child(match) : nullptr, *child, visit);
    if (match < available) next = match + 1;
  }
}

}  // namespace

void visit_counterparts(const lang::Program& edited, const lang::Program& parsed,
                        const CounterpartVisitor& visit) {
  // The printer may put declarations in another order.
  Nodes unmatched = edited.declarations;
  for (const NodePtr& declaration : parsed.declarations) {
    const auto match = std::find_if(unmatched.begin(), unmatched.end(), [&](const NodePtr& old) {
      return is_same_declaration(*old, *declaration);
    });
    align(match == unmatched.end() ? nullptr : match->get(), *declaration, visit);
    if (match != unmatched.end()) unmatched.erase(match);
  }
}

}  // namespace cldelta::reducer

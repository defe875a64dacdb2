#include "generator/sites.h"

#include <algorithm>

#include "lang/queries.h"
#include "lang/unmodelled.h"

namespace cldelta::generator {
namespace {

void collect_live(const Draft& draft, const Node& node, const NodeTest& test,
                  std::vector<const Node*>& found) {
  // The initializer of a constant is evaluated by the compiler.
  const bool is_static = node.is<lang::Variable>() && node.type.space != AddressSpace::private_;
  if (is_static || draft.knowledge.dead.contains(node.id)) return;
  if (test(node)) found.push_back(&node);
  for (const NodePtr& child : node.children) collect_live(draft, *child, test, found);
}

bool is_jump(const Node& node) {
  return node.is<lang::Return>() || node.is<lang::Goto>() || node.is<lang::Break>() ||
         node.is<lang::Continue>();
}

/// Whether the variable that a value is stored in takes any value of its type.
bool takes_anything(const Draft& draft, NodeId variable) {
  if (variable == NodeId::none) return true;
  if (variable == draft.knowledge.item || variable == draft.knowledge.local_item) return false;
  if (draft.knowledge.steering.contains(variable)) return false;
  const Facts* facts = draft.knowledge.find(variable);
  return facts && facts->limit == 0 && !facts->uniform;
}

/// A `return` that was not taken may be with other data, unless its whole `if` is dead.
bool may_return(const Draft& draft, const Node& node) {
  if (node.is<lang::If>() && draft.knowledge.dead.contains(node.id)) return false;
  return node.is<lang::Return>() ||
         std::any_of(node.children.begin(), node.children.end(),
                     [&](const NodePtr& child) { return may_return(draft, *child); });
}

/// Whether the value is part of a sampler, a memory order, a scope, or what names another
/// work-item. Those must be constants, or the same in all work-items.
bool configures_a_builtin(const Draft& draft, const Node& node) {
  for (const Node* part = &node; lang::is_expression(*part);) {
    const Node& user = *draft.index.parent(*part);
    if (user.type.is_sampler()) return true;
    if (const lang::Builtin* builtin = builtin_of(user)) {
      if (builtin->family == lang::Family::collective && &user.child(0) != part) return true;
      if (builtin->family == lang::Family::atomic_object) return true;
    }
    part = &user;
  }
  return false;
}

bool has_jump_outside(const Node& node, bool in_loop, bool in_switch) {
  if (node.is<lang::Label>() || node.is<lang::Goto>()) return true;
  if (node.is<lang::CaseLabel>()) return !in_switch;
  if (node.is<lang::Break>()) return !in_loop && !in_switch;
  if (node.is<lang::Continue>()) return !in_loop;
  return std::any_of(node.children.begin(), node.children.end(), [&](const NodePtr& child) {
    return has_jump_outside(*child, in_loop || lang::is_loop(node),
                            in_switch || node.is<lang::Switch>());
  });
}

}  // namespace

std::vector<const Node*> live_nodes(const Draft& draft, const NodeTest& test) {
  std::vector<const Node*> found;
  for (const NodePtr& declaration : draft.original.program.declarations) {
    const auto* function = declaration->get_if<lang::Function>();
    if (!function || draft.knowledge.dead.contains(declaration->id)) continue;
    if (!function->is_kernel || declaration.get() == &draft.kernel)
      collect_live(draft, lang::body_of(*declaration), test, found);
  }
  return found;
}

const Node* draw_node(Draft& draft, const NodeTest& test) {
  const std::vector<const Node*> nodes = live_nodes(draft, test);
  if (nodes.empty()) return nullptr;
  const Node* node = draft.random.pick(nodes);
  draft.work_in(draft.index.declaration_around(*node));
  return node;
}

bool in_kernel(const Draft& draft, const Node& node) {
  return &draft.index.declaration_around(node) == &draft.kernel;
}

bool is_statement(const Draft& draft, const Node& node) {
  return draft.index.parent(node)->is<lang::Block>();
}

bool is_operand(const Draft& draft, const Node& node) {
  if (!lang::is_expression(node) || lang::is_lvalue(node) || !node.type.is_numeric()) return false;
  if (node.type.scalar == Scalar::f16 || node.type.scalar == Scalar::boolean) return false;
  if (node.is<lang::ZeroInit>() || node.is<lang::InitList>()) return false;
  if (node.type.is_atomic || lang::is_chosen_constant(node) || configures_a_builtin(draft, node))
    return false;
  if (node.is<lang::Cast>() && node.as<lang::Cast>().implicit) return false;
  const Node* user = draft.index.parent(node);
  if (user->is<lang::Block>() || (user->is<lang::For>() && &user->child(1) != &node)) return false;
  while (user->is<lang::Cast>() && user->type.is_numeric()) user = draft.index.parent(*user);
  // A null pointer, a dimension and the flags of a barrier are best left constants.
  const lang::Builtin* builtin = builtin_of(*user);
  return !user->is<lang::Cast>() &&
         (!builtin || (builtin->family != lang::Family::work_item &&
                       builtin->family != lang::Family::synchronization));
}

bool is_data(const Draft& draft, const Node& node) {
  if (!is_operand(draft, node)) return false;
  for (const Node* part = &node;;) {
    const Node& user = *draft.index.parent(*part);
    if (part->type.is_floating() && draft.keeps_floats()) return false;
    const bool is_last = user.children.back().get() == part;
    if (user.is<lang::Index>() || user.type.is_pointer()) return false;
    if (user.is<lang::Variable>()) return takes_anything(draft, user.id);
    if (user.is<lang::If>())
      return !synchronizes(draft, user) && !lang::contains(user, is_jump) &&
             !lang::contains(user, [&](const Node& guarded) {
               const bool stores = guarded.is<lang::Assign>() &&
                                   guarded.child(0).type.space == AddressSpace::global;
               return stores || guarded.type.space == AddressSpace::local;
             });
    if (!lang::is_expression(user)) return user.is<lang::Block>() || user.is<lang::Return>();
    if (const lang::Builtin* builtin = builtin_of(user))
      if (!builtin->is_pure || builtin->precondition != lang::Precondition::none) return false;
    std::optional<BinaryOp> op;
    if (const auto* binary = user.get_if<lang::Binary>()) op = binary->op;
    if (const auto* assign = user.get_if<lang::Assign>()) {
      op = assign->op;
      if (!takes_anything(draft, lang::referent_of(user.child(0)))) return false;
    }
    if (is_last && (op == BinaryOp::divide || op == BinaryOp::remainder)) return false;
    part = &user;
  }
}

bool synchronizes(const Draft& draft, const Node& code) {
  return lang::contains(code, [&](const Node& node) {
    if (const auto* call = node.get_if<lang::Call>())
      return synchronizes(draft, draft.index.at(call->function));
    const lang::Builtin* builtin = builtin_of(node);
    return builtin &&
           (builtin->party != lang::Party::work_item || builtin->operation == Operation::barrier ||
            builtin->family == lang::Family::async_copy);
  });
}

bool has_open_jump(const Node& statement) { return has_jump_outside(statement, false, false); }

Site first_site(const Draft& draft, const Node& block) {
  Site site{&block, 0};
  for (std::size_t position = 0; position < block.children.size(); ++position) {
    const Node& statement = block.child(position);
    if (statement.is<lang::Pragma>() || statement.id == draft.knowledge.item ||
        statement.id == draft.knowledge.local_item)
      site.position = position + 1;
  }
  return site;
}

Site draw_inner_site(Draft& draft) {
  std::vector<const Node*> blocks;
  collect_live(draft, lang::body_of(draft.kernel), &Node::is<lang::Block>, blocks);
  std::vector<Site> sites;
  for (const Node* block : blocks) {
    const bool in_switch = draft.index.parent(*block)->is<lang::Switch>();
    for (std::size_t position = first_site(draft, *block).position + in_switch;
         position <= block->children.size(); ++position) {
      const Node* before = position > 0 ? &block->child(position - 1) : nullptr;
      if (!before || (!is_jump(*before) && !draft.knowledge.dead.contains(before->id)))
        sites.push_back({block, position});
    }
  }
  return sites.empty() ? draw_converged_site(draft) : draft.random.pick(sites);
}

Site draw_site(Draft& draft) {
  return draft.random.chance(85) ? draw_converged_site(draft) : draw_inner_site(draft);
}

Site draw_converged_site(Draft& draft) {
  const Node& body = lang::body_of(draft.kernel);
  const std::size_t first = first_site(draft, body).position;
  std::size_t last = first;
  for (; last < body.children.size(); ++last) {
    const auto is_label = [&](const NodePtr& later) { return later->is<lang::Label>(); };
    const bool may_skip = has_open_jump(body.child(last)) &&
                          std::any_of(body.children.begin(), body.children.end(), is_label);
    if (may_return(draft, body.child(last)) || may_skip) break;
  }
  return {&body, draft.random.chance(75) ? last : first + draft.random.below(last - first + 1)};
}

Site site_before(const Draft& draft, const Node& statement) {
  Site site{draft.index.parent(statement), 0};
  while (&site.block->child(site.position) != &statement) ++site.position;
  return site;
}

const Node& statement_around(const Draft& draft, const Node& node) {
  return is_statement(draft, node) ? node : statement_around(draft, *draft.index.parent(node));
}

}  // namespace cldelta::generator

#include "reducer/editing/syntax.h"

#include <algorithm>

#include "lang/builtins.h"

namespace cldelta::reducer {
namespace {

using lang::Kind;

/// The l-value that this one is a member, lane or element of; null if there is none.
const Node* whole_of(const Node& lvalue) {
  if (lvalue.is<lang::Member>() || lvalue.is<lang::Swizzle>()) return &lvalue.child(0);
  if (!lvalue.is<lang::Index>() && !is_unary(lvalue, lang::UnaryOp::dereference)) return nullptr;
  const Node& base = lvalue.child(0);
  if (base.is<lang::Decay>()) return &base.child(0);
  return base.type.is_vector() ? &base : nullptr;
}

const Sites& sites_in(const std::unordered_map<NodeId, Sites>& table, NodeId key) {
  static const Sites none;
  const auto found = table.find(key);
  return found == table.end() ? none : found->second;
}

}  // namespace

bool is_implicit(const Node& node) { return &lang::strip_implicit(node) != &node; }

bool is_unary(const Node& node, lang::UnaryOp op) {
  const auto* unary = node.get_if<lang::Unary>();
  return unary && unary->op == op;
}

std::optional<lang::BinaryOp> operator_of(const Node& node) {
  if (const auto* assign = node.get_if<lang::Assign>()) return assign->op;
  if (const auto* binary = node.get_if<lang::Binary>()) return binary->op;
  return std::nullopt;
}

bool is_store(const Node& node) {
  const auto* unary = node.get_if<lang::Unary>();
  return node.is<lang::Assign>() || (unary && lang::is_increment(unary->op));
}

bool is_object(const Node& node) { return node.is<lang::Variable>() || node.is<lang::Parameter>(); }

NodePtr share(const Node& node) { return node.shared_from_this(); }

NodeId root_of(const Node& lvalue) {
  if (const auto* reference = lvalue.get_if<lang::VariableRef>()) return reference->variable;
  const Node* whole = whole_of(lvalue);
  return whole ? root_of(*whole) : NodeId::none;
}

std::string shape_of_text(const Node& expression) {
  const Node& node = lang::strip_implicit(expression);
  std::string shape = std::to_string(node.form.index()) + ':';
  shape += std::to_string(static_cast<std::uint32_t>(lang::referent_of(node))) + ':';
  std::visit(
      [&](const auto& form) {
        if constexpr (requires { static_cast<int>(form.op); })
          shape += std::to_string(static_cast<int>(form.op));
        if constexpr (requires { form.bits; }) shape += std::to_string(form.bits);
        if constexpr (requires { form.name; }) shape += form.name;
        if constexpr (requires { form.lanes; }) shape.append(form.lanes.begin(), form.lanes.end());
      },
      node.form);
  if (node.is<lang::Cast>()) shape += lang::name_of(node.type.scalar);
  for (const NodePtr& child : node.children) shape += '(' + shape_of_text(*child) + ')';
  return shape;
}

NodePtr substitute(const Node& node, const std::unordered_map<NodeId, NodePtr>& replacements) {
  if (const auto found = replacements.find(node.id); found != replacements.end())
    return found->second;
  Nodes children;
  for (const NodePtr& child : node.children) children.push_back(substitute(*child, replacements));
  return children == node.children ? share(node) : lang::with_children(node, std::move(children));
}

Syntax::Syntax(const lang::Program& program) : NodeIndex(program) {
  for (const Node* node : nodes()) note_use(*node);
}

void Syntax::note_use(const Node& use) {
  if (const NodeId named = lang::referent_of(use); named != NodeId::none)
    uses_[named].push_back(&use);
  if (const auto* list = use.get_if<lang::InitList>(); list && list->union_field != NodeId::none)
    uses_[list->union_field].push_back(&use);

  if (is_store(use) || is_unary(use, lang::UnaryOp::address_of))
    changing_.insert(root_of(use.child(0)));
  if (use.is<lang::Decay>() && !whole_of(*parent(use))) changing_.insert(root_of(use.child(0)));
  if (!is_store(use)) return;
  const auto* assign = use.get_if<lang::Assign>();
  const NodeId root = root_of(use.child(0));
  if (root != NodeId::none && ((assign && !assign->op) || is_discarded(use)))
    stores_[root].push_back(&use);
}

const Sites& Syntax::uses(NodeId declaration) const { return sites_in(uses_, declaration); }

const Sites& Syntax::stores(NodeId variable) const { return sites_in(stores_, variable); }

bool Syntax::may_change(NodeId variable) const { return changing_.contains(variable); }

const Node& Syntax::with_implicit(const Node& node) const {
  const Node* outer = parent(node);
  return outer && is_implicit(*outer) ? with_implicit(*outer) : node;
}

std::size_t Syntax::position_of(const Node& node) const {
  const Nodes& siblings = parent(node)->children;
  const auto found = std::find_if(siblings.begin(), siblings.end(),
                                  [&](const NodePtr& sibling) { return sibling.get() == &node; });
  return static_cast<std::size_t>(found - siblings.begin());
}

bool Syntax::is_within(const Node& node, const Node& outer) const {
  for (const Node* at = &node; at; at = parent(*at))
    if (at == &outer) return true;
  return false;
}

bool Syntax::is_statement(const Node& node) const {
  const Node* block = parent(node);
  if (!block || !block->is<lang::Block>()) return false;
  return !parent(*block)->is<lang::StatementExpression>() || block->children.back().get() != &node;
}

bool Syntax::is_discarded(const Node& node) const {
  if (!lang::is_expression(node)) return false;
  const Node& whole = with_implicit(node);
  const Node* user = parent(whole);
  if (user->is<lang::For>()) return &user->child(1) != &whole;
  if (const auto* binary = user->get_if<lang::Binary>())
    return binary->op == lang::BinaryOp::comma &&
           (&user->child(0) == &whole || is_discarded(*user));
  return is_statement(whole) || (user->is<lang::Cast>() && user->type.is_void());
}

const Node* Syntax::statement_around(const Node& node) const {
  const Node* at = &node;
  while (at && !is_statement(*at)) at = parent(*at);
  return at;
}

bool Syntax::has_effect(const Node& node) const {
  std::vector<NodeId> own;
  return has_effect(node, own, false, false);
}

bool Syntax::has_effect(const Node& node, std::vector<NodeId>& own, bool in_loop,
                        bool in_callee) const {
  switch (node.kind()) {
    case Kind::unsupported:
    case Kind::pragma: return true;
    case Kind::return_:
    case Kind::goto_:
    case Kind::label:
      if (!in_callee) return true;
      break;
    case Kind::break_:
    case Kind::continue_:
    case Kind::case_label: return !in_loop;
    case Kind::variable:
    case Kind::parameter: own.push_back(node.id); break;
    case Kind::builtin_call: {
      const lang::Builtin* builtin = lang::find_builtin(node.as<lang::BuiltinCall>().name);
      if (!builtin || (!builtin->is_pure && builtin->operation != lang::Operation::read_image))
        return true;
      break;
    }
    case Kind::call: {
      const Node* callee = find(node.as<lang::Call>().function);
      if (!callee || lang::body_of(*callee).is<lang::Empty>()) return true;
      // Entered as effectful first, which is what a recursive call then finds.
      if (effectful_functions_.emplace(callee->id, true).second) {
        std::vector<NodeId> locals;
        const bool effectful = has_effect(*callee, locals, false, true);
        effectful_functions_[callee->id] = effectful;
      }
      if (effectful_functions_[callee->id]) return true;
      break;
    }
    default:
      if (is_store(node) && std::find(own.begin(), own.end(), root_of(node.child(0))) == own.end())
        return true;
  }
  in_loop = in_loop || lang::is_loop(node) || node.is<lang::Switch>();
  return std::any_of(node.children.begin(), node.children.end(), [&](const NodePtr& child) {
    return has_effect(*child, own, in_loop, in_callee);
  });
}

Edit erase(const Syntax& syntax, lang::Builder& builder, const Node& node) {
  const Node* outer = syntax.parent(node);
  const bool is_listed = !outer || outer->is<lang::Block>();
  return is_listed ? lang::remove(node) : lang::replace(node, builder.make(lang::Empty{}));
}

}  // namespace cldelta::reducer

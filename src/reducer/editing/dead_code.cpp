#include "reducer/editing/dead_code.h"

#include <algorithm>

#include "reducer/editing/types.h"

namespace cldelta::reducer {
namespace {

using lang::Kind;

class DeadCodeFinder {
 public:
  DeadCodeFinder(const Syntax& syntax, lang::Builder& builder, std::string_view kernel)
      : syntax_(syntax), builder_(builder), kernel_(kernel) {
    for (const Node* node : syntax.nodes()) {
      const bool names_itself = node->is<lang::Typedef>();
      for (const Type* type = spelled_type(*node); type; type = type->element.get()) {
        if (!names_itself || type->alias != node->id) named_types_.insert(type->alias);
        named_types_.insert(type->record);
      }
    }
  }

  /// The edits that remove the node, if it is dead.
  std::vector<Edit> removal_of(const Node& node) const {
    switch (node.kind()) {
      case Kind::function: return removal_if(is_unused(node) && !is_launched(node), node);
      case Kind::record:
      case Kind::typedef_: return removal_if(!named_types_.contains(node.id), node);
      case Kind::enum_:
        return removal_if(std::all_of(node.children.begin(), node.children.end(),
                                      [&](const NodePtr& name) { return is_unused(*name); }),
                          node);
      case Kind::label: return removal_if(is_unused(node), node);
      case Kind::field: return field_removal(node);
      case Kind::parameter: return parameter_removal(node);
      case Kind::variable: return variable_removal(node);
      default: break;
    }
    if (is_idle(node)) return {erase(syntax_, builder_, node)};
    if (is_store(node) && is_write_only(root_of(node.child(0)))) return store_removal(node);
    if (std::optional<Nodes> kept = without_wrapping(node))
      return {Edit{node.id, std::move(*kept)}};
    return {};
  }

 private:
  static std::vector<Edit> removal_if(bool condition, const Node& node) {
    if (!condition) return {};
    return {lang::remove(node)};
  }

  bool is_unused(const Node& node) const { return syntax_.uses(node.id).empty(); }

  bool is_launched(const Node& function) const {
    return kernel_.empty() ? function.as<lang::Function>().is_kernel
                           : lang::name_of(function) == kernel_;
  }

  bool is_write_only(NodeId variable) const {
    return variable != NodeId::none &&
           syntax_.uses(variable).size() == syntax_.stores(variable).size();
  }

  bool is_idle(const Node& node) const {
    const Node* outer = syntax_.parent(node);
    if (const auto* jump = node.get_if<lang::Goto>())
      return outer->children.back().get() != &node &&
             outer->child(syntax_.position_of(node) + 1).id == jump->label;
    if (node.is<lang::Return>())
      return node.children.empty() && outer->children.back().get() == &node &&
             syntax_.parent(*outer)->is<lang::Function>();
    const bool is_loop_part = outer && outer->is<lang::For>() && syntax_.is_discarded(node);
    return (syntax_.is_statement(node) || is_loop_part) && !syntax_.has_effect(node);
  }

  std::vector<Edit> field_removal(const Node& field) const {
    const Nodes& fields = syntax_.parent(field)->children;
    if (!is_unused(field)) return {};
    // A struct keeps one field.
    if (fields.front().get() == &field &&
        std::all_of(fields.begin(), fields.end(), [&](const NodePtr& f) { return is_unused(*f); }))
      return {};
    std::vector<Edit> edits = {lang::remove(field)};
    for (const Node* value : initializers_of(syntax_, field)) edits.push_back(lang::remove(*value));
    return edits;
  }

  std::vector<Edit> parameter_removal(const Node& parameter) const {
    if (!is_unused(parameter)) return {};
    std::vector<Edit> edits = {lang::remove(parameter)};
    const std::size_t position = syntax_.position_of(parameter);
    for (const Node* call : syntax_.uses(syntax_.parent(parameter)->id)) {
      if (position >= call->children.size() || syntax_.has_effect(call->child(position))) return {};
      edits.push_back(lang::remove(call->child(position)));
    }
    return edits;
  }

  std::vector<Edit> variable_removal(const Node& variable) const {
    if (!is_unused(variable)) return {};
    if (variable.children.empty() || !syntax_.has_effect(variable.child(0)))
      return {erase(syntax_, builder_, variable)};
    if (variable.child(0).is<lang::InitList>()) return {};
    return {lang::replace(variable, variable.children[0])};
  }

  std::vector<Edit> store_removal(const Node& store) const {
    if (syntax_.has_effect(store.child(0))) return {};
    return {lang::replace(store,
                          store.is<lang::Assign>() ? store.children[1] : builder_.int_literal(0))};
  }

  /// What a node amounts to, if it adds nothing to a part of it.
  std::optional<Nodes> without_wrapping(const Node& node) const {
    if (node.is<lang::Block>() && syntax_.is_statement(node)) return node.children;
    if (node.is<lang::If>() && node.children.size() == 3 && node.child(2).children.empty())
      return Nodes{lang::with_children(node, {node.children[0], node.children[1]})};
    if (node.is<lang::StatementExpression>() && node.child(0).children.size() == 1 &&
        lang::is_expression(node.child(0).child(0)))
      return node.child(0).children;
    if (const auto* binary = node.get_if<lang::Binary>();
        binary && binary->op == lang::BinaryOp::comma && !syntax_.has_effect(node.child(0)))
      return Nodes{node.children[1]};
    if (!node.is<lang::Unary>()) return std::nullopt;
    const Node& operand = lang::strip_implicit(node.child(0));
    const auto undoes = [&](lang::UnaryOp outer, lang::UnaryOp inner) {
      return is_unary(node, outer) && is_unary(operand, inner);
    };
    if (undoes(lang::UnaryOp::dereference, lang::UnaryOp::address_of) ||
        undoes(lang::UnaryOp::address_of, lang::UnaryOp::dereference))
      return operand.children;
    return std::nullopt;
  }

  const Syntax& syntax_;
  lang::Builder& builder_;
  std::string_view kernel_;
  std::unordered_set<NodeId> named_types_;
};

}  // namespace

Moves find_dead_code(const Syntax& syntax, lang::Builder& builder, std::string_view kernel) {
  const DeadCodeFinder finder(syntax, builder, kernel);
  Moves moves;
  for (const Node* node : syntax.nodes())
    if (std::vector<Edit> edits = finder.removal_of(*node); !edits.empty())
      moves.push_back({.edits = std::move(edits)});
  return moves;
}

lang::Program remove_dead_code(lang::Program program, std::string_view kernel,
                               const std::unordered_set<NodeId>& spared) {
  while (true) {
    lang::Builder builder(program);
    std::vector<Edit> edits;
    for (const Move& move : find_dead_code(Syntax(program), builder, kernel))
      if (!spared.contains(move.edits.front().target))
        edits.insert(edits.end(), move.edits.begin(), move.edits.end());
    if (edits.empty()) return program;
    program = lang::apply(program, edits);
  }
}

}  // namespace cldelta::reducer

#include <unordered_map>
#include <utility>

#include "lang/builder.h"

namespace cldelta::lang {
namespace {

/// Copies nodes under the new ids given to them.
struct Renumbering {
  std::unordered_map<NodeId, NodeId> ids;

  void rebind(NodeId& id) const {
    if (const auto found = ids.find(id); found != ids.end()) id = found->second;
  }

  void rebind(Type& type) const {
    rebind(type.alias);
    rebind(type.record);
    if (!type.element) return;
    Type element = *type.element;
    rebind(element);
    type.element = std::make_shared<const Type>(std::move(element));
  }

  void rebind(Form& form) const {
    if (auto* variable = std::get_if<VariableRef>(&form)) rebind(variable->variable);
    if (auto* enumerator = std::get_if<EnumeratorRef>(&form)) rebind(enumerator->enumerator);
    if (auto* member = std::get_if<Member>(&form)) rebind(member->field);
    if (auto* list = std::get_if<InitList>(&form)) rebind(list->union_field);
    if (auto* call = std::get_if<Call>(&form)) rebind(call->function);
    if (auto* query = std::get_if<TypeQuery>(&form)) rebind(query->operand);
    if (auto* jump = std::get_if<Goto>(&form)) rebind(jump->label);
  }

  Nodes copy(std::span<const NodePtr> nodes, Builder& builder) const {
    Nodes copies;
    copies.reserve(nodes.size());
    for (const NodePtr& node : nodes) {
      Form form = node->form;
      Type type = node->type;
      rebind(form);
      rebind(type);
      const NodeId id = is_named(*node) ? ids.at(node->id) : builder.fresh_id();
      copies.push_back(
          make_node(id, std::move(form), std::move(type), copy(node->children, builder)));
    }
    return copies;
  }
};

}  // namespace

Nodes Builder::clone(std::span<const NodePtr> nodes) {
  Renumbering renumbering;
  for (const NodePtr& root : nodes)
    walk(*root, [&](const Node& node) {
      if (is_named(node)) renumbering.ids.emplace(node.id, fresh_id());
    });
  return renumbering.copy(nodes, *this);
}

NodePtr Builder::clone(const Node& node) { return clone(Nodes{node.shared_from_this()}).front(); }

}  // namespace cldelta::lang

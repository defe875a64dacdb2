#include <map>
#include <set>

#include "case/arguments.h"
#include "lang/builtin_calls.h"
#include "lang/builtins.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// Memory as the slice tells it apart: a variable, field or kernel's buffer by its id, or else all
/// that pointers to one kind of scalar in one address space may reach.
using Place = std::uint64_t;
constexpr Place all_images = Place{1} << 33;

/// Marks the statements that one statement depends on, without regard to their order.
class Slicer {
 public:
  explicit Slicer(const Subject& subject) : subject_(subject), syntax_(subject.syntax) {
    for (const Node* node : syntax_.nodes())
      has_generic_pointers_ |=
          node->type.is_pointer() && node->type.element->space == lang::AddressSpace::generic;
    for (const Node* node : syntax_.nodes())
      if (is_unary(*node, lang::UnaryOp::address_of) ||
          (node->type.is_pointer() && is_implicit(*node) &&
           !syntax_.parent(*node)->is<lang::Index>()))
        escaped_.insert(owner_of(node->child(0)));
    for (const Node* node : syntax_.nodes()) {
      const Node* statement = syntax_.statement_around(*node);
      if (!statement || !subject.count(*statement)) continue;
      for (const Place place : places_written_by(*node)) writers_[place].push_back(statement);
    }
  }

  std::set<NodeId> needed_by(const Node& culprit) {
    need(syntax_.statement_around(culprit));
    while (!pending_.empty()) {
      const Node& statement = *pending_.back();
      pending_.pop_back();
      need_context_of(statement);
      need_inputs_of(statement);
    }
    return std::move(needed_);
  }

 private:
  /// The variable, field or kernel parameter that an l-value lies in; none behind other pointers.
  NodeId owner_of(const Node& lvalue) const {
    if (const NodeId named = lang::referent_of(lvalue); named != NodeId::none) return named;
    if (lvalue.children.empty()) return NodeId::none;
    if (!lvalue.child(0).is<lang::Load>()) return owner_of(lvalue.child(0));
    const Node* pointer = syntax_.find(lang::referent_of(lvalue.child(0).child(0)));
    return pointer && syntax_.parent(*pointer) == subject_.kernel ? pointer->id : NodeId::none;
  }

  void add_places(NodeId owner, const Type& type, std::vector<Place>& places) const {
    const Type& element = lang::innermost_element(type);
    if (owner != NodeId::none) places.push_back(static_cast<Place>(owner));
    if (owner == NodeId::none || escaped_.contains(owner))
      places.push_back(Place{1} << 32 |
                       (has_generic_pointers_ ? 0 : static_cast<Place>(type.space) << 16) |
                       static_cast<Place>(element.kind) << 8 | static_cast<Place>(element.scalar));
    if (!element.is_record()) return;
    for (const NodePtr& field : syntax_.at(element.record).children)
      add_places(field->id, lang::in_space(field->type, type.space), places);
  }

  std::vector<Place> places_of(const Node& lvalue) const {
    std::vector<Place> places;
    add_places(owner_of(lvalue), lvalue.type, places);
    return places;
  }

  /// What a builtin can reach through its arguments.
  std::vector<Place> places_passed_to(const Node& call) const {
    std::vector<Place> places;
    for (const NodePtr& argument : call.children) {
      if (argument->type.is_pointer()) add_places(NodeId::none, *argument->type.element, places);
      if (argument->type.is_image() && argument->type.image_access == lang::ImageAccess::read_write)
        places.push_back(all_images);
    }
    return places;
  }

  std::vector<Place> places_written_by(const Node& node) const {
    if (is_store(node)) return places_of(node.child(0));
    if (node.is<lang::BuiltinCall>()) return places_passed_to(node);
    std::vector<Place> places;
    if (node.is<lang::Variable>()) add_places(node.id, node.type, places);
    return places;
  }

  void need(const Node* statement) {
    if (statement && needed_.insert(statement->id).second) pending_.push_back(statement);
  }

  void need_writers(const std::vector<Place>& places) {
    for (const Place place : places)
      if (auto writers = writers_.extract(place))
        for (const Node* statement : writers.mapped()) need(statement);
  }

  /// Its jumps and barriers decide whether, and when, the rest of a function runs.
  void need_control_of(const Node& function) {
    if (!needed_.insert(function.id).second) return;
    lang::walk(function, [&](const Node& node) {
      const lang::Builtin* builtin = lang::builtin_of(node);
      if ((node.kind() >= lang::Kind::case_label && node.kind() <= lang::Kind::return_) ||
          (builtin && builtin->family == lang::Family::synchronization))
        need(syntax_.statement_around(node));
    });
  }

  void need_context_of(const Node& statement) {
    need(syntax_.statement_around(*syntax_.parent(statement)));
    const Node& function = syntax_.declaration_around(statement);
    if (!callers_needed_.insert(function.id).second) return;
    need_control_of(function);
    for (const Node* call : syntax_.uses(function.id)) need(syntax_.statement_around(*call));
  }

  void need_inputs_of(const Node& node) {
    const auto* assign = node.get_if<lang::Assign>();
    if (node.is<lang::Load>() || (assign ? assign->op.has_value() : is_store(node)))
      need_writers(places_of(node.child(0)));
    if (node.is<lang::BuiltinCall>()) need_writers(places_passed_to(node));
    if (node.is<lang::Call>()) need_control_of(syntax_.at(lang::referent_of(node)));
    for (const NodePtr& child : node.children)
      if (!syntax_.is_statement(*child)) need_inputs_of(*child);
  }

  const Subject& subject_;
  const Syntax& syntax_;
  bool has_generic_pointers_ = false;  ///< They may reach any address space.
  std::set<NodeId> escaped_;
  std::map<Place, Sites> writers_;
  std::set<NodeId> needed_;
  std::set<NodeId> callers_needed_;
  Sites pending_;
};

}  // namespace

/// Removes the statements that cannot affect the first wrong value, or the operation at fault.
Moves slice(const Subject& subject) {
  Moves moves;
  if (!subject.culprit() || !subject.is_traced()) return moves;
  const std::set<NodeId> needed = Slicer(subject).needed_by(*subject.culprit());
  for (const Node* node : subject.syntax.nodes())
    if (subject.syntax.is_statement(*node) && !needed.contains(node->id) &&
        !lang::is_named(*node) && !node->is<lang::Pragma>())
      moves.push_back({.edits = {lang::remove(*node)}});
  return moves;
}

}  // namespace cldelta::reducer

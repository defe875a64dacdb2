#include "generator/unused.h"

#include <unordered_set>

#include "lang/edit.h"
#include "lang/queries.h"

namespace cldelta::generator {
namespace {

void note_named_types(const Type& type, std::unordered_set<NodeId>& used) {
  used.insert({type.record, type.alias});
  if (type.element) note_named_types(*type.element, used);
}

}  // namespace

lang::Program without_unused(lang::Program program,
                             const std::function<bool(const Node&)>& may_go) {
  for (;;) {
    std::unordered_set<NodeId> used;
    lang::walk(program, [&](const Node& node) {
      used.insert(lang::referent_of(node));
      if (!node.is<lang::Record>()) note_named_types(node.type, used);
      if (const auto* query = node.get_if<lang::TypeQuery>())
        note_named_types(query->operand, used);
    });
    std::vector<lang::Edit> edits;
    const auto remove_unused = [&](std::span<const NodePtr> nodes) {
      for (const NodePtr& node : nodes) {
        const auto is_used = [&](const Node& part) { return used.contains(part.id); };
        const bool needed =
            node->is<lang::Enum>() ? lang::contains(*node, is_used) : is_used(*node);
        if (lang::is_named(*node) && !needed && may_go(*node)) edits.push_back(lang::remove(*node));
      }
    };
    remove_unused(program.declarations);
    lang::walk(program, [&](const Node& node) {
      if (node.is<lang::Block>()) remove_unused(node.children);
      if (node.is<lang::Function>() && node.as<lang::Function>().is_kernel)
        remove_unused(lang::parameters_of(node));
    });
    if (edits.empty()) return program;
    program = lang::apply(program, edits);
  }
}

}  // namespace cldelta::generator

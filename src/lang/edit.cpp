#include "lang/edit.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace cldelta::lang {
namespace {

class EditApplier {
 public:
  EditApplier(const Program& program, std::span<const Edit> edits)
      : next_id_(static_cast<std::uint32_t>(next_free_id(program))) {
    for (const Edit& edit : edits) {
      pending_.emplace(edit.target, &edit);
      for (const NodePtr& node : edit.replacement)
        walk(*node, [&](const Node& part) {
          next_id_ = std::max(next_id_, static_cast<std::uint32_t>(part.id) + 1);
        });
    }
  }

  Nodes rewrite(const Nodes& nodes) {
    Nodes result;
    result.reserve(nodes.size());
    for (const NodePtr& node : nodes) append(node, result);
    return result;
  }

 private:
  void append(const NodePtr& node, Nodes& result) {
    const auto found = pending_.find(node->id);
    if (found != pending_.end() && found->second) {
      // The edit is out of force inside its own replacement, which may hold the target.
      const Edit* edit = std::exchange(found->second, nullptr);
      for (const NodePtr& replacement : edit->replacement) append(replacement, result);
      found->second = edit;
      return;
    }
    const bool repeated = !placed_.insert(node->id).second;
    const NodeId id = repeated ? NodeId{next_id_++} : node->id;
    Nodes children = rewrite(node->children);
    if (!repeated && children == node->children)
      result.push_back(node);
    else
      result.push_back(make_node(id, node->form, node->type, std::move(children), node->line));
  }

  std::unordered_map<NodeId, const Edit*> pending_;
  std::unordered_set<NodeId> placed_;
  std::uint32_t next_id_;
};

}  // namespace

Edit replace(const Node& target, NodePtr replacement) {
  return {target.id, {std::move(replacement)}};
}

Edit remove(const Node& target) { return {target.id, {}}; }

Edit insert_before(const Node& target, Nodes inserted) {
  inserted.push_back(target.shared_from_this());
  return {target.id, std::move(inserted)};
}

Edit insert_after(const Node& target, Nodes inserted) {
  inserted.insert(inserted.begin(), target.shared_from_this());
  return {target.id, std::move(inserted)};
}

Program apply(const Program& program, std::span<const Edit> edits) {
  return {EditApplier(program, edits).rewrite(program.declarations), program.address_bits};
}

}  // namespace cldelta::lang

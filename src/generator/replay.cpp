#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "generator/unused.h"
#include "generator/variant.h"
#include "lang/edit.h"

// A step is replayed as a three-way merge by node ids: what it changed between the case before it
// and its result is changed in the case that the kept steps have made so far.
namespace cldelta::generator {
namespace {

bool holds_id(const Nodes& nodes, NodeId id) {
  return std::any_of(nodes.begin(), nodes.end(),
                     [&](const NodePtr& node) { return node->id == id; });
}

class Merge {
 public:
  Merge(const lang::Program& before, const lang::Program& current)
      : before_(before), current_(current) {}

  Nodes merge_list(const Nodes& before, const Nodes& after, const Nodes& current) {
    Nodes merged;
    for (const NodePtr& node : after) {
      if (!before_.find(node->id) || current_.find(node->id) || lang::is_named(*node))
        merged.push_back(merge(node));
    }
    // What a dropped step had removed comes back, after the node that it followed.
    auto place = merged.begin();
    for (const NodePtr& node : current) {
      const auto found = std::find_if(merged.begin(), merged.end(),
                                      [&](const NodePtr& other) { return other->id == node->id; });
      if (found != merged.end())
        place = found + 1;
      else if (!holds_id(before, node->id))
        place = merged.insert(place, node) + 1;
    }
    return merged;
  }

  /// The declarations of dropped steps that were carried along, in case this step needs them.
  std::unordered_set<NodeId> borrowed;

 private:
  NodePtr merge(const NodePtr& after) {
    const Node* before = before_.find(after->id);
    const Node* current = current_.find(after->id);
    if (current && before == after.get()) return current->shared_from_this();
    if (before && !current) borrowed.insert(after->id);
    const bool is_known = before && current;
    if (is_known && (after->is<lang::Block>() || after->is<lang::Function>()))
      return lang::with_children(*after,
                                 merge_list(before->children, after->children, current->children));
    Nodes children = after->children;
    const bool lines_up = is_known && before->children.size() == children.size() &&
                          current->children.size() == children.size();
    for (std::size_t position = 0; position < children.size(); ++position) {
      const NodeId id = children[position]->id;
      const bool was_replaced =
          lines_up && before->child(position).id == id && current->child(position).id != id;
      children[position] = was_replaced ? current->children[position] : merge(children[position]);
    }
    return lang::with_children(*after, std::move(children));
  }

  lang::NodeIndex before_;
  lang::NodeIndex current_;
};

using ArgumentsById = std::unordered_map<NodeId, const launch::Argument*>;

ArgumentsById arguments_by_id(const cases::Case& test) {
  const Node& kernel = *lang::find_function(test.program, test.launch.kernel);
  ArgumentsById arguments;
  for (std::size_t position = 0; position < test.launch.arguments.size(); ++position)
    arguments[kernel.child(position).id] = &test.launch.arguments[position];
  return arguments;
}

cases::Case replay_step(const cases::Case& before, const cases::Case& after,
                        const cases::Case& current) {
  Merge merge(before.program, current.program);
  lang::Program program = current.program;
  program.declarations = merge.merge_list(before.program.declarations, after.program.declarations,
                                          program.declarations);
  cases::Case result = current;
  result.program = without_unused(
      lang::apply(program, {}), [&](const Node& node) { return merge.borrowed.contains(node.id); });

  const auto take_change = [](const auto& old, const auto& changed, auto& own) {
    if (old != changed) own = changed;
  };
  take_change(before.options, after.options, result.options);
  take_change(before.launch.global, after.launch.global, result.launch.global);
  take_change(before.launch.local, after.launch.local, result.launch.local);
  take_change(before.launch.offset, after.launch.offset, result.launch.offset);
  take_change(before.launch.out_of_order, after.launch.out_of_order, result.launch.out_of_order);

  ArgumentsById old = arguments_by_id(before);
  ArgumentsById changed = arguments_by_id(after);
  ArgumentsById own = arguments_by_id(current);
  result.launch.arguments.clear();
  for (const NodePtr& parameter :
       lang::parameters_of(*lang::find_function(result.program, result.launch.kernel))) {
    const NodeId id = parameter->id;
    const bool is_new = !own[id] || (changed[id] && old[id] && *changed[id] != *old[id]);
    result.launch.arguments.push_back(is_new ? *changed[id] : *own[id]);
  }
  return result;
}

}  // namespace

cases::Case replay(const Variant& variant, std::size_t trial, const std::vector<bool>& kept) {
  cases::Case current = variant.parent;
  const cases::Case* before = &variant.parent;
  for (std::size_t step = 0; step < variant.steps.size(); ++step) {
    if (kept.at(step)) current = replay_step(*before, variant.steps[step].result, current);
    before = &variant.steps[step].result;
  }
  return replay_step(*before, variant.trials.at(trial).test, current);
}

}  // namespace cldelta::generator

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "case/arguments.h"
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

/// An argument in a form that does not depend on where the parameters stand.
struct BoundArgument {
  std::optional<launch::Argument> argument;
  NodeId aliased{};  ///< The parameter whose buffer an Alias passes again.
};
using ArgumentsById = std::unordered_map<NodeId, BoundArgument>;

ArgumentsById arguments_by_id(const cases::Case& test) {
  const Node& kernel = *lang::find_function(test.program, test.launch().kernel);
  ArgumentsById arguments;
  std::vector<launch::Argument> given = cases::standalone_launch(test).arguments;
  for (std::size_t position = 0; position < given.size(); ++position) {
    launch::Argument& argument = given[position];
    const auto* alias = std::get_if<launch::Alias>(&argument);
    const NodeId aliased = alias ? kernel.child(alias->argument).id : NodeId::none;
    arguments[kernel.child(position).id] = {std::move(argument), aliased};
  }
  return arguments;
}

/// The arguments of the merged kernel: those that it had, but for what the step added or changed.
std::vector<launch::Argument> merge_arguments(ArgumentsById old, ArgumentsById changed,
                                              ArgumentsById own, const Node& kernel) {
  const auto chosen = [&](NodeId id) -> const BoundArgument& {
    const std::optional<launch::Argument>& was = old[id].argument;
    const std::optional<launch::Argument>& is = changed[id].argument;
    return !own[id].argument || (is && was && *is != *was) ? changed[id] : own[id];
  };
  const std::span<const NodePtr> parameters = lang::parameters_of(kernel);
  std::vector<launch::Argument> arguments;
  for (const NodePtr& parameter : parameters) {
    const BoundArgument& bound = chosen(parameter->id);
    launch::Argument& argument = arguments.emplace_back(*bound.argument);
    if (bound.aliased == NodeId::none) continue;
    const auto owner =
        std::find_if(parameters.begin(), parameters.end(),
                     [&](const NodePtr& other) { return other->id == bound.aliased; });
    if (owner == parameters.end())
      argument = *chosen(bound.aliased).argument;
    else
      std::get<launch::Alias>(argument).argument =
          static_cast<std::uint32_t>(owner - parameters.begin());
  }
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
  launch::Launch launch = cases::standalone_launch(current);
  take_change(before.options, after.options, result.options);
  take_change(before.launch().global, after.launch().global, launch.global);
  take_change(before.launch().local, after.launch().local, launch.local);
  take_change(before.launch().offset, after.launch().offset, launch.offset);
  take_change(before.launch().out_of_order, after.launch().out_of_order, launch.out_of_order);

  launch.arguments =
      merge_arguments(arguments_by_id(before), arguments_by_id(after), arguments_by_id(current),
                      *lang::find_function(result.program, launch.kernel));
  cases::set_launch(result, std::move(launch));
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

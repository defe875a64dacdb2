#include "lang/printed_names.h"

#include <unordered_set>
#include <vector>

namespace cldelta::lang {
namespace {

using NameSet = std::unordered_set<std::string>;

class Namer {
 public:
  explicit Namer(std::string_view prefix) : prefix_(prefix) {}

  std::unordered_map<NodeId, std::string> name(const Program& program) {
    walk(program, [&](const Node& node) {
      if (const auto* call = node.get_if<BuiltinCall>()) visible_.insert(call->name);
    });
    name_file_scope(program);
    for (const NodePtr& declaration : program.declarations) {
      if (!declaration->is<Function>()) continue;
      labels_.clear();
      name_scope(*declaration);
    }
    return std::move(names_);
  }

 private:
  const std::string& claim(const Node& node, NameSet& taken, std::string_view prefix = {}) {
    const std::string wanted =
        std::string(prefix) + (name_of(node).empty() ? "unnamed" : name_of(node));
    std::string name = wanted;
    for (unsigned number = 2; !taken.insert(name).second; ++number)
      name = wanted + '_' + std::to_string(number);
    return names_[node.id] = std::move(name);
  }

  void name_file_scope(const Program& program) {
    NameSet taken = visible_;
    for (const NodePtr& declaration : program.declarations) {
      const auto* function = declaration->get_if<Function>();
      if (!function) continue;
      if (body_of(*declaration).is<Empty>())
        taken.insert(names_[declaration->id] = function->name);
      else if (function->is_kernel)
        claim(*declaration, taken, prefix_);
    }
    for (const NodePtr& declaration : program.declarations)
      if (declaration->is<Function>() && declaration->as<Function>().is_kernel)
        for (const NodePtr& parameter : parameters_of(*declaration))
          if (!name_of(*parameter).empty()) {
            taken.insert(name_of(*parameter));
            kernel_parameters_.insert(parameter->id);
          }

    NameSet tags;
    for (const NodePtr& declaration : program.declarations) {
      if (!is_named(*declaration)) continue;
      if (declaration->is<Record>()) {
        claim(*declaration, tags, prefix_);
        NameSet fields;
        for (const NodePtr& field : declaration->children) claim(*field, fields);
      } else if (declaration->is<Enum>()) {
        claim(*declaration, tags, prefix_);
        for (const NodePtr& enumerator : declaration->children)
          visible_.insert(claim(*enumerator, taken, prefix_));
      } else {
        const auto named = names_.find(declaration->id);
        visible_.insert(named != names_.end() ? named->second
                                              : claim(*declaration, taken, prefix_));
      }
    }
  }

  void name_scope(const Node& node) {
    const std::size_t outer = locals_.size();
    for (const NodePtr& child : node.children) {
      if (child->is<Parameter>() && kernel_parameters_.contains(child->id)) {
        if (visible_.insert(names_[child->id] = name_of(*child)).second)
          locals_.push_back(name_of(*child));
      } else if (child->is<Variable>() || child->is<Parameter>()) {
        locals_.push_back(claim(*child, visible_));
      } else if (child->is<Label>()) {
        claim(*child, labels_);
      }
      name_scope(*child);
    }
    for (; locals_.size() > outer; locals_.pop_back()) visible_.erase(locals_.back());
  }

  std::string_view prefix_;
  std::unordered_map<NodeId, std::string> names_;
  std::unordered_set<NodeId> kernel_parameters_;
  NameSet visible_;
  NameSet labels_;
  std::vector<std::string> locals_;
};

}  // namespace

std::unordered_map<NodeId, std::string> printed_names(const Program& program,
                                                      std::string_view prefix) {
  return Namer(prefix).name(program);
}

}  // namespace cldelta::lang

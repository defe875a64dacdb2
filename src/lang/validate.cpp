#include "lang/validate.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "lang/builtin_calls.h"
#include "lang/builtins.h"
#include "lang/print_format.h"
#include "lang/reducibility.h"

namespace cldelta::lang {
namespace {

bool points_to_void(const Type& type) { return type.is_pointer() && type.element->is_void(); }

bool has_local_variable(const Node& function) {
  const Nodes& statements = body_of(function).children;
  return std::any_of(statements.begin(), statements.end(), [](const NodePtr& statement) {
    return statement->is<Variable>() && statement->type.space == AddressSpace::local;
  });
}

/// C99 7.1.3. Whatever a driver uses such a name for, it can only make this use fail to build.
bool is_reserved_word(std::string_view name) {
  return name.size() > 1 && name[0] == '_' &&
         (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z'));
}

class Validator {
 public:
  std::vector<Violation> check(const Program& program) {
    for (const NodePtr& declaration : program.declarations)
      if (declaration->is<Function>() || declaration->is<Record>())
        file_scope_.emplace(declaration->id, declaration.get());
    for (const NodePtr& declaration : program.declarations)
      declaration->is<Function>() ? function(*declaration) : visit(*declaration);
    for (const NodePtr& declaration : program.declarations)
      if (declaration->is<Function>()) find_recursion(declaration->id);
    return std::move(violations_);
  }

 private:
  /// What `break`, `continue` and `case` may refer to.
  struct Surroundings {
    bool in_loop = false;
    bool can_break = false;
    bool in_loop_of_switch = false;
    std::vector<const Node*>* case_labels = nullptr;
    NodeId statement_expression{};
  };

  void ill_formed(const Node& node, std::string message) {
    violations_.push_back({Violation::Kind::ill_formed, node.id, node.line, std::move(message)});
  }
  void extension(const Node& node, std::string message) {
    violations_.push_back({Violation::Kind::extension, node.id, node.line, std::move(message)});
  }
  void unportable(const Node& node, std::string message) {
    violations_.push_back({Violation::Kind::unportable, node.id, node.line, std::move(message)});
  }

  const Node* find(NodeId id) const {
    const auto found = file_scope_.find(id);
    return found == file_scope_.end() ? nullptr : found->second;
  }

  // A chain of calls may be longer than the stack allows.
  void find_recursion(NodeId start) {
    std::vector<std::pair<NodeId, std::size_t>> path;
    const auto enter = [&](NodeId function) {
      if (!searched_.insert(function).second) return;
      being_searched_.insert(function);
      path.emplace_back(function, 0);
    };
    for (enter(start); !path.empty();) {
      const NodeId caller = path.back().first;
      if (path.back().second == calls_[caller].size()) {
        being_searched_.erase(caller);
        path.pop_back();
        continue;
      }
      const Node& call = *calls_[caller][path.back().second++];
      const NodeId callee = call.as<Call>().function;
      if (being_searched_.contains(callee))
        violations_.push_back({Violation::Kind::recursion, call.id, call.line,
                               fmt::format("the call of {} is recursive", name_of(*find(callee)))});
      enter(callee);
    }
  }

  void declared_type(const Node& node, const Type& type, bool needs_size = true) {
    if (type.is_array() && type.length == 0 && needs_size)
      extension(node, "an array of no elements");
    if (type.element) return declared_type(node, *type.element, type.is_array());
    if (type.is_record() && (needs_size ? !complete_.contains(type.record) : !find(type.record)))
      ill_formed(node, "a struct or union is used that is not defined");
  }

  /// Whether the host can know how to pass a value of the type.
  bool is_passable(const Type& type) const {
    const Type& element = innermost_element(type);
    if (element.is_record()) {
      if (!complete_.contains(element.record)) return false;
      const Nodes& fields = find(element.record)->children;
      return std::all_of(fields.begin(), fields.end(), [&](const NodePtr& field) {
        return innermost_element(field->type).record != element.record && is_passable(field->type);
      });
    }
    if (element.is_scalar() && (element.scalar == Scalar::boolean || element.is_atomic))
      return false;
    return element.builtin_name == BuiltinName::none ||
           element.builtin_name == BuiltinName::cl_mem_fence_flags_ ||
           element.builtin_name > BuiltinName::event_t_;
  }

  void kernel_signature(const Node& kernel) {
    if (!kernel.type.is_void()) ill_formed(kernel, "a kernel must return void");
    for (const NodePtr& parameter : parameters_of(kernel)) {
      const Type& type = parameter->type;
      if (type.is_pointer() ? type.element->space == AddressSpace::private_ ||
                                  type.element->space == AddressSpace::generic
                            : !is_passable(type))
        ill_formed(*parameter, fmt::format("a kernel's parameter cannot have the type of {}",
                                           name_of(*parameter)));
    }
  }

  void function(const Node& node) {
    function_ = &node;
    labels_.clear();
    gotos_.clear();
    may_be_irreducible_ = false;
    if (node.as<Function>().is_kernel) kernel_signature(node);
    if (find_builtin(name_of(node)))
      extension(node, fmt::format("{} is the name of a builtin function", name_of(node)));
    declared_type(node, node.type);
    scope(node);
    for (const auto& [jump, around] : gotos_) {
      const auto label = labels_.find(jump->as<Goto>().label);
      if (label == labels_.end() || (label->second != NodeId::none && label->second != around))
        ill_formed(*jump, "a goto cannot reach its label");
    }
    if (may_be_irreducible_ && !is_reducible(node))
      unportable(node,
                 fmt::format("{} jumps into a loop (irreducible control flow)", name_of(node)));
    function_ = nullptr;
  }

  void children(const Node& node) {
    for (const NodePtr& child : node.children) visit(*child);
  }

  void scope(const Node& node) {
    children(node);
    for (const NodePtr& child : node.children)
      if (child->is<Variable>() || child->is<Parameter>()) in_scope_.erase(child->id);
  }

  void loop(const Node& node) {
    const Surroundings outer = around_;
    around_.in_loop = around_.can_break = around_.in_loop_of_switch = true;
    scope(node);
    around_ = outer;
  }

  void selection(const Node& node) {
    const Surroundings outer = around_;
    std::vector<const Node*> labels;
    around_.can_break = true;
    around_.in_loop_of_switch = false;
    around_.case_labels = &labels;
    children(node);
    around_ = outer;
    const auto value = [](const Node* label) { return label->as<CaseLabel>().value; };
    std::stable_sort(labels.begin(), labels.end(),
                     [&](const Node* a, const Node* b) { return value(a) < value(b); });
    for (std::size_t i = 1; i < labels.size(); ++i)
      if (value(labels[i]) == value(labels[i - 1]))
        ill_formed(*labels[i], "a switch has the same label twice");
  }

  void variable(const Node& node) {
    declared_type(node, node.type);
    in_scope_.insert(node.id);
    const AddressSpace space = node.type.space;
    if (space == AddressSpace::local && !node.children.empty())
      ill_formed(node, "a local variable cannot have an initializer");
    if (space == AddressSpace::constant && node.children.empty() &&
        node.as<Variable>().storage != Storage::extern_)
      ill_formed(node, "a constant variable needs an initializer");
    if (!function_) {
      if (find_builtin(name_of(node)))
        extension(node, fmt::format("{} is the name of a builtin function", name_of(node)));
      return;
    }
    if (space != AddressSpace::local &&
        (space != AddressSpace::constant || node.as<Variable>().storage == Storage::static_))
      return;
    const Nodes& outermost = body_of(*function_).children;
    if (!function_->as<Function>().is_kernel ||
        std::none_of(outermost.begin(), outermost.end(),
                     [&](const NodePtr& statement) { return statement.get() == &node; }))
      ill_formed(node, fmt::format("a {} variable must stand in a kernel's outermost block",
                                   name_of(space)));
  }

  void call(const Node& node) {
    const Node* callee = find(node.as<Call>().function);
    if (!callee || !function_ || parameters_of(*callee).size() != node.children.size())
      return ill_formed(node, "a call fits no function");
    calls_[function_->id].push_back(&node);
    if (!called_.insert(callee->id).second) return;
    const auto& form = callee->as<Function>();
    if (body_of(*callee).is<Empty>())
      unportable(node, fmt::format("{} is called but never defined", form.name));
    else if (form.is_kernel && has_local_variable(*callee))
      extension(node, fmt::format("the kernel {} has local variables and is called", form.name));
    else if (form.is_inline && form.storage == Storage::automatic && !form.is_kernel)
      unportable(*callee,
                 fmt::format("{} is inline but not static, so it may not link", form.name));
  }

  void builtin_call(const Node& node) {
    const std::string& name = node.as<BuiltinCall>().name;
    if (name.starts_with("__")) extension(node, name + " is a builtin of Clang's own");
    if (const auto misuse = name == "printf" ? misuse_of_printf(node) : std::nullopt)
      violations_.push_back(
          {misuse->only_garbles ? Violation::Kind::unportable : Violation::Kind::misused_printf,
           node.id, node.line, misuse->what});
    const auto is_computed = [](const Node& part) {
      return part.is<Load>() || part.is<Call>() || part.is<BuiltinCall>();
    };
    if ((is_call_of(node, Operation::group_clustered_reduce) ||
         is_call_of(node, Operation::group_clustered_rotate)) &&
        contains(*node.children.back(), is_computed))
      ill_formed(node, "the size of a cluster must be a constant expression");
    if (!function_ || !function_->as<Function>().is_kernel) return;
    for (const NodePtr& parameter : parameters_of(*function_))
      if (name_of(*parameter) == name) ill_formed(node, "a parameter hides the builtin " + name);
  }

  void member(const Node& node) {
    const Node* record = find(node.child(0).type.record);
    const auto is_field = [&](const NodePtr& field) {
      return field->id == node.as<Member>().field;
    };
    if (!record || std::none_of(record->children.begin(), record->children.end(), is_field))
      ill_formed(node, "a member is not in its struct or union");
  }

  void modification(const Node& node) {
    const Node& target = node.child(0);
    if (!is_lvalue(target) || target.type.is_const || target.type.is_array() ||
        target.type.space == AddressSpace::constant)
      ill_formed(node, "what is changed is not a modifiable object");
  }

  void implicit_conversion(const Node& node) {
    const Type& from = node.child(0).type;
    const Type& to = node.type;
    if (!from.is_pointer() || !to.is_pointer()) return;
    const Type& source = *from.element;
    const Type& target = *to.element;
    if (!source.is_void() && !target.is_void() && !same_type(source, target))
      unportable(node, "a pointer converts to another type without a cast");
    else if (source.is_const > target.is_const || source.is_volatile > target.is_volatile)
      unportable(node, "a pointer loses a qualifier without a cast");
  }

  void operation(const Node& node) {
    switch (node.kind()) {
      case Kind::variable_ref:
        if (!in_scope_.contains(node.as<VariableRef>().variable))
          ill_formed(node, "a variable is used outside its scope");
        break;
      case Kind::init_list:
        for (const NodePtr& part : node.children)
          if (part->type.is_vector() && strip_implicit(*part).type.is_scalar())
            extension(node, "a scalar in a list stands for a whole vector, not for its first lane");
        break;
      case Kind::load:
        if (!is_lvalue(node.child(0))) ill_formed(node, "what is read is not an object");
        break;
      case Kind::cast:
        if (node.as<Cast>().implicit) implicit_conversion(node);
        declared_type(node, node.type);
        break;
      case Kind::unary: {
        const UnaryOp op = node.as<Unary>().op;
        const Node& operand = node.child(0);
        if (op == UnaryOp::address_of && (!is_lvalue(operand) || operand.is<Swizzle>()))
          ill_formed(node, "the operand of & has no address");
        if (!is_increment(op)) break;
        modification(node);
        if (operand.type.is_floating()) extension(node, "++ or -- on a floating-point value");
        if (points_to_void(operand.type)) extension(node, "arithmetic on a void pointer");
        break;
      }
      case Kind::binary:
        if (node.as<Binary>().op <= BinaryOp::subtract &&
            (points_to_void(node.child(0).type) || points_to_void(node.type)))
          extension(node, "arithmetic on a void pointer");
        break;
      case Kind::assign:
        modification(node);
        if (node.as<Assign>().op && points_to_void(node.type))
          extension(node, "arithmetic on a void pointer");
        break;
      case Kind::index:
        if (node.child(0).type.is_vector()) extension(node, "a subscript on a vector");
        break;
      case Kind::member: return member(node);
      case Kind::call: return call(node);
      case Kind::builtin_call: return builtin_call(node);
      case Kind::compound_literal: return declared_type(node, node.type);
      case Kind::type_query: return declared_type(node, node.as<TypeQuery>().operand);
      default: break;
    }
  }

  void visit(const Node& node) {
    if (is_named(node) && is_reserved_word(name_of(node)))
      unportable(node, fmt::format("the name {} is reserved", name_of(node)));
    switch (node.kind()) {
      case Kind::block: return scope(node);
      case Kind::for_:
      case Kind::while_:
      case Kind::do_while: return loop(node);
      case Kind::switch_: return selection(node);
      case Kind::statement_expression: {
        // CLsmith writes them, and every compiler that takes one gives it the meaning of GNU C.
        unportable(node, "a statement expression");
        const Surroundings outer = around_;
        around_.statement_expression = node.id;
        around_.case_labels = nullptr;
        children(node);
        around_ = outer;
        return;
      }
      case Kind::case_label:
        if (!around_.case_labels) return ill_formed(node, "a case label is outside any switch");
        may_be_irreducible_ |= around_.in_loop_of_switch;
        return around_.case_labels->push_back(&node);
      case Kind::label: labels_.emplace(node.id, around_.statement_expression); return;
      case Kind::goto_:
        may_be_irreducible_ = true;
        gotos_.emplace_back(&node, around_.statement_expression);
        return;
      case Kind::break_:
        if (!around_.can_break) ill_formed(node, "break is outside any loop or switch");
        return;
      case Kind::continue_:
        if (!around_.in_loop) ill_formed(node, "continue is outside any loop");
        return;
      case Kind::return_: {
        const bool has_value = !node.children.empty() && !node.child(0).type.is_void();
        if (!function_ || has_value == function_->type.is_void())
          ill_formed(node, "a return does not fit its function's type");
        else if (!has_value && !node.children.empty())
          extension(node, "a return of a void expression");
        break;
      }
      case Kind::variable: variable(node); break;
      case Kind::parameter: in_scope_.insert(node.id); [[fallthrough]];
      case Kind::field: return declared_type(node, node.type);
      case Kind::typedef_: return declared_type(node, node.type, false);
      case Kind::record:
        if (node.children.empty()) extension(node, "a struct or union without members");
        children(node);
        complete_.insert(node.id);
        return;
      default: operation(node);
    }
    children(node);
  }

  std::vector<Violation> violations_;
  std::unordered_map<NodeId, const Node*> file_scope_;  ///< Functions and Records.
  std::unordered_set<NodeId> complete_;
  std::unordered_set<NodeId> in_scope_;
  std::unordered_map<NodeId, std::vector<const Node*>> calls_;
  std::unordered_set<NodeId> called_;
  std::unordered_set<NodeId> searched_;
  std::unordered_set<NodeId> being_searched_;

  const Node* function_ = nullptr;
  Surroundings around_;
  /// Each with the statement expression around it, into which nothing may jump.
  std::unordered_map<NodeId, NodeId> labels_;
  std::vector<std::pair<const Node*, NodeId>> gotos_;
  bool may_be_irreducible_ = false;
};

}  // namespace

std::vector<Violation> validate(const Program& program) { return Validator().check(program); }

}  // namespace cldelta::lang

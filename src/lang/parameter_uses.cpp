#include "lang/parameter_uses.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "lang/builtin_calls.h"
#include "lang/queries.h"

namespace cldelta::lang {
namespace {

bool is_product(const Node& node) {
  return node.is<Binary>() && node.as<Binary>().op == BinaryOp::multiply;
}

bool points_to_bytes(const Type& type) {
  return type.is_pointer() && (type.element->is_void() ||
                               (type.element->is_scalar() && byte_size(type.element->scalar) == 1));
}

/// The value of a small constant expression, such as a macro gives.
std::optional<std::int64_t> small_constant(const NodeIndex& index, const Node& node) {
  constexpr std::int64_t largest = std::int64_t{1} << 30;
  if (!node.type.is_integral()) return std::nullopt;
  std::optional<std::int64_t> value;
  if (const auto* literal = node.get_if<Literal>()) {
    value = static_cast<std::int64_t>(literal->bits);
  } else if (const auto* enumerator = node.get_if<EnumeratorRef>()) {
    value = static_cast<std::int64_t>(enumerator->bits);
  } else if (node.is<Cast>() || node.is<Load>()) {
    value = small_constant(index, node.child(0));
  } else if (node.is<VariableRef>() && node.type.is_const) {
    const Node& variable = index.at(referent_of(node));
    const auto is_name = [](const Node& part) { return part.is<VariableRef>(); };
    if (!variable.children.empty() && !contains(variable.child(0), is_name))
      value = small_constant(index, variable.child(0));
  } else if (const auto* binary = node.get_if<Binary>()) {
    const auto left = small_constant(index, node.child(0));
    const auto right = left ? small_constant(index, node.child(1)) : std::nullopt;
    if (!left || !right) return std::nullopt;
    if (binary->op == BinaryOp::add) value = *left + *right;
    if (binary->op == BinaryOp::subtract) value = *left - *right;
    if (binary->op == BinaryOp::multiply) value = *left * *right;
    if (binary->op == BinaryOp::divide && *right != 0) value = *left / *right;
  }
  return value && *value > -largest && *value < largest ? value : std::nullopt;
}

/// Follows one parameter's value forward, from each expression that holds it to the one around it.
class UseFinder {
 public:
  explicit UseFinder(const KernelFlow& flow) : flow_(flow), index_(flow.index()) {
    for (const Node* node : flow.nodes())
      if (node->is<VariableRef>() || node->is<Call>()) uses_[referent_of(*node)].push_back(node);
  }

  ParameterUse use_of(const Node& parameter) {
    use_ = {};
    followed_.clear();
    follow_name(parameter.id, {});
    return use_;
  }

 private:
  struct Way {
    bool is_scaled = false;  ///< It was multiplied by an index; only the address is still to find.
    bool has_cofactor = false;  ///< It was multiplied by another parameter.
    bool is_counted_from = false;
    auto operator<=>(const Way&) const = default;
  };

  void follow_name(NodeId name, Way way) {
    way.is_counted_from |= flow_.is_counter(name);
    if (!followed_.emplace(name, way).second) return;
    if (const auto found = uses_.find(name); found != uses_.end())
      for (const Node* use : found->second) follow(*use, way);
  }

  void follow(const Node& node, Way way) {
    const Node& user = *index_.parent(node);
    const auto position = static_cast<std::size_t>(
        std::ranges::find(user.children, &node, &NodePtr::get) - user.children.begin());
    if (user.is<Variable>()) return follow_name(user.id, way);
    if (user.is<Return>()) return follow_name(index_.declaration_around(user).id, way);
    if (user.is<Call>()) {
      const auto parameters = parameters_of(index_.at(referent_of(user)));
      if (position < parameters.size()) follow_name(parameters[position]->id, way);
    } else if (user.is<Assign>()) {
      if (position == 1) follow_assignment(user, way);
    } else if (node.type.is_pointer() || node.type.is_opaque()) {
      follow_memory(user, way);
    } else if (user.is<Binary>()) {
      follow_operator(node, user, position == 0, way);
    } else if (user.is<Index>()) {
      reach_address(user.child(0).type, way);
    } else if (condition_of(user) == &node) {
      note_tested(user);
    } else if (const Builtin* builtin = builtin_of(user)) {
      follow_builtin(node, user, builtin->operation, position, way);
    } else if (is_expression(user) && user.type.is_integral()) {
      follow(user, way);
    }
  }

  void note_tested(const Node& user) {
    if (!user.is<Switch>()) return use_.constants.insert({0, 1});
    for (const NodePtr& statement : user.child(1).children)
      if (const auto* label = statement->get_if<CaseLabel>(); label && label->value)
        use_.constants.insert(static_cast<std::int64_t>(*label->value));
  }

  void follow_memory(const Node& user, Way way) {
    if (const auto* call = user.get_if<BuiltinCall>()) use_.image_calls.insert(call->name);
    if (!is_expression(user) || (!user.type.is_pointer() && !user.type.is_opaque())) return;
    if (!user.type.is_pointer() || points_to_bytes(user.type)) return follow(user, way);
    if (!use_.viewed_as && user.type.element->is_numeric())
      use_.viewed_as = user.type.element->scalar;
  }

  void follow_assignment(const Node& assignment, Way way) {
    const Node& target = assignment.child(0);
    const std::optional<BinaryOp> op = assignment.as<Assign>().op;
    if (!op) {
      if (target.is<VariableRef>()) follow_name(referent_of(target), way);
    } else if (op == BinaryOp::add || op == BinaryOp::subtract) {
      bool is_in_loop = false;
      for (const Node* outer = &assignment; outer; outer = index_.parent(*outer))
        is_in_loop |= is_loop(*outer);
      use_.is_stride |= is_in_loop && !way.is_scaled;
      reach_address(target.type, way);
    } else {
      use_.is_divisor |= op == BinaryOp::divide || op == BinaryOp::remainder || is_shift(*op);
    }
  }

  void follow_builtin(const Node& node, const Node& call, Operation operation, std::size_t position,
                      Way way) {
    if (operation == Operation::mul24 || operation == Operation::mad24) {
      if (position < 2) return follow_product(call, {&call.child(1 - position)}, way);
      use_.is_offset |= !way.is_scaled;
    } else if (operation == Operation::min || operation == Operation::clamp) {
      use_.is_bound |= !way.is_scaled;
    } else if (operation == Operation::max || operation == Operation::convert) {
      if (node.type.is_integral() && call.type.is_integral()) follow(call, way);
    }
  }

  void reach_address(const Type& pointer, Way way) {
    use_.is_offset |= !way.is_scaled;
    use_.counts_bytes |= points_to_bytes(pointer);
  }

  void follow_operator(const Node& node, const Node& user, bool is_left, Way way) {
    const BinaryOp op = user.as<Binary>().op;
    const Node& other = user.child(is_left ? 1 : 0);
    if (user.type.is_pointer()) return reach_address(user.type, way);
    if (is_product(user)) return follow_factor(node, way);
    if (way.is_scaled) {
      if (op == BinaryOp::add || op == BinaryOp::subtract || op == BinaryOp::divide)
        follow(user, way);
    } else if (is_comparison(op)) {
      note_comparison(op, other, way);
    } else if (is_logical(op)) {
      note_tested(user);
    } else if (op == BinaryOp::add || op == BinaryOp::subtract) {
      const bool varies = flow_.value_of(other).varies();
      if (op == BinaryOp::add ? varies : !is_left) {
        use_.is_offset = true;
        return;
      }
      use_.is_bound |= varies;
      follow(user, way);
    } else if (op == BinaryOp::divide || op == BinaryOp::remainder || is_shift(op)) {
      use_.is_divisor |= !is_left;
      if (!is_left || op == BinaryOp::remainder) return;
      note_granule(op, small_constant(index_, other).value_or(0));
      follow(user, way);
    } else if (op == BinaryOp::bit_and) {
      follow(user, way);
    }
  }

  void note_granule(BinaryOp op, std::int64_t by) {
    constexpr std::int64_t largest_shift = 10;
    if (op == BinaryOp::shift_right) by = by > 0 && by <= largest_shift ? 1 << by : 1;
    if (op != BinaryOp::shift_left && by > 0 && by <= 1 << largest_shift)
      use_.granule = std::max<std::uint64_t>(use_.granule, by);
  }

  void note_comparison(BinaryOp op, const Node& other, Way way) {
    const std::optional<std::int64_t> constant = small_constant(index_, other);
    const bool is_ordered = op != BinaryOp::equal && op != BinaryOp::not_equal;
    const Origins origins = flow_.value_of(other);
    if (constant && !way.is_counted_from) {
      use_.constants.insert(*constant);
      if (is_ordered) use_.constants.insert({*constant - 1, *constant + 1});
    } else if (way.is_counted_from && !origins.parameters.empty()) {
      use_.is_offset = true;
    } else if (is_ordered || origins.varies()) {
      (way.has_cofactor ? use_.is_outer_factor : use_.is_bound) = true;
      use_.guards_ids |= is_ordered && origins.global_ids;
    }
  }

  /// Takes `a * b * c` as one product.
  void follow_factor(const Node& factor, Way way) {
    const Node* product = &factor;
    for (const Node* outer = index_.parent(factor); is_product(*outer) || outer->is<Cast>();
         outer = index_.parent(*outer))
      if (is_product(*outer)) product = outer;
    std::vector<const Node*> others;
    for (std::vector<const Node*> open{product}; !open.empty();) {
      const Node* part = open.back();
      open.pop_back();
      if (part == &factor) continue;
      if (is_product(*part) || part->is<Cast>())
        for (const NodePtr& child : part->children) open.push_back(child.get());
      else
        others.push_back(part);
    }
    if (product->type.is_integral()) follow_product(*product, others, way);
  }

  void follow_product(const Node& product, const std::vector<const Node*>& others, Way way) {
    if (way.is_scaled) return follow(product, way);
    const auto is_buffer = [&](std::uint32_t position) {
      return flow_.kernel().child(position).type.is_pointer();
    };
    for (const Node* other : others) {
      const Origins origins = flow_.value_of(*other);
      const bool is_index = origins.varies() || std::ranges::any_of(origins.parameters, is_buffer);
      if (is_index) use_.multipliers.push_back(other);
      way.is_scaled |= is_index;
      way.has_cofactor |= !is_index && !origins.parameters.empty();
    }
    if (way.is_scaled) (way.has_cofactor ? use_.is_outer_factor : use_.is_stride) = true;
    follow(product, way);
  }

  const KernelFlow& flow_;
  const NodeIndex& index_;
  std::unordered_map<NodeId, std::vector<const Node*>> uses_;
  std::set<std::pair<NodeId, Way>> followed_;
  ParameterUse use_;
};

}  // namespace

std::vector<ParameterUse> parameter_uses(const KernelFlow& flow) {
  UseFinder finder(flow);
  std::vector<ParameterUse> uses;
  for (const NodePtr& parameter : parameters_of(flow.kernel()))
    uses.push_back(finder.use_of(*parameter));
  for (const Node* node : flow.nodes()) {
    if (const Node* condition = condition_of(*node))
      for (const std::uint32_t position : flow.value_of(*condition).parameters)
        (is_loop(*node) ? uses[position].steers : uses[position].decides) = true;
    if (is_lvalue(*node) || node->is<BuiltinCall>())
      for (const std::uint32_t position : flow.address_of(*node).parameters)
        uses[position].steers = true;
  }
  return uses;
}

}  // namespace cldelta::lang

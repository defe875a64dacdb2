#include "generator/grow/collectives.h"

#include <algorithm>
#include <bit>

#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"

namespace cldelta::generator {
namespace {

using lang::Combiner;

/// Block functions are called only in sub-groups up to this size, which their buffers have room
/// for.
constexpr unsigned widest_block = 64;
constexpr std::uint64_t most_exchanged_bytes = 2048;

void enable_sub_groups(Draft& draft) {
  if (draft.dialect.target.language_version < 300) draft.enable("cl_khr_subgroups");
}

/// One call, for a scope in which it is defined.
class CollectiveCall {
 public:
  CollectiveCall(Scope& scope, const Overload& overload)
      : scope_(scope),
        draft_(scope.draft),
        builtin_(*overload.builtin),
        signature_(overload.signature),
        operation_(builtin_.operation) {}

  Nodes grow() {
    if (operation_ == Operation::sub_group_barrier) return exchange_in_sub_group();
    if (operation_ == Operation::group_block_read || operation_ == Operation::group_block_write)
      return transfer_block();
    Nodes statements;
    const Nodes arguments = grow_arguments(statements);
    const NodePtr call = scope_.build.builtin_call(builtin_.name, signature_, arguments);
    Term result = declare_temporary(scope_, "t", signature_.result,
                                    needs_constant() ? call : perhaps_in_helper(scope_, call).node,
                                    statements);
    if (gives_truth()) result = result.differs(0);
    const NodePtr use = use_of(result);
    statements.push_back(is_defined_.node ? scope_.build.if_(is_defined_, use) : use);
    if (!may_call_.node) return statements;
    return {scope_.build.if_(may_call_, scope_.build.block(std::move(statements)))};
  }

 private:
  bool folds() const { return operation_ <= Operation::group_clustered_reduce; }
  bool folds_truths() const { return folds() && builtin_.combiner >= Combiner::logical_and; }
  bool needs_constant() const {
    return operation_ == Operation::group_clustered_reduce ||
           operation_ == Operation::group_clustered_rotate;
  }
  /// Such a function says true with any value but 0.
  bool gives_truth() const {
    return folds_truths() || operation_ == Operation::group_elect ||
           operation_ == Operation::group_all_equal ||
           operation_ == Operation::sub_group_inverse_ballot ||
           operation_ == Operation::sub_group_ballot_bit_extract;
  }

  Term own() const { return sub_group_query(draft_, Operation::get_sub_group_local_id); }
  Term size() const { return sub_group_query(draft_, Operation::get_sub_group_size); }
  Term max_size() const { return sub_group_query(draft_, Operation::get_max_sub_group_size); }
  Term is_full() const { return size().equals(max_size()); }

  void require(const Term& condition) {
    may_call_ = may_call_.node ? may_call_.with(BinaryOp::logical_and, condition) : condition;
  }

  /// A float may be inexact or infinite, so it goes straight to an output.
  NodePtr use_of(const Term& result) {
    if (result.type().is_floating()) return publish(scope_, result);
    const Value place = *grow_place(scope_);
    return mix_into(scope_, place, {result, usual_bound(result.type().scalar)});
  }

  Term grow_predicate() {
    if (scope_.random.chance(60)) return grow_condition(scope_, 1).to(int_type());
    // Values that are all true, and have no bit in common.
    const Term count = grow_variable(scope_, int_type(), {2, true}).term;
    return scope_.random.chance(50) ? count : draft_.number(1) << count;
  }

  /// A value that no sum or product of a group's can overflow with.
  Term grow_operand() {
    const Type& type = signature_.parameters.front();
    if (folds_truths() || operation_ == Operation::group_ballot) return grow_predicate();
    Scope from = scope_.random.chance(operation_ == Operation::group_all_equal ? 50 : 10)
                     ? scope_.uniform()
                     : scope_;
    Bound need = usual_bound(type.scalar);
    const bool may_overflow = folds() && (type.is_floating() || lang::is_signed(type.scalar));
    if (may_overflow && builtin_.combiner == Combiner::multiply)
      return (grow_variable(from, int_type(), {1}).term | 1).to(type);
    if (may_overflow && builtin_.combiner == Combiner::add) {
      const unsigned room = type.is_floating() ? whole_float_bits(type.scalar) : need.bits;
      const auto spare = static_cast<unsigned>(std::bit_width(group_size(draft_)));
      need = {std::max(room, spare + 1) - spare};
    }
    return grow_value(from, type, need, scope_.random.below(2)).term;
  }

  /// A number below the size of the sub-group.
  Term grow_place_in_sub_group(bool is_uniform) {
    Scope from = is_uniform || scope_.random.chance(40) ? scope_.uniform() : scope_;
    if (scope_.random.chance(15)) return draft_.number(0);
    if (scope_.random.chance(15)) return size() - 1;
    return grow_leaf(from, uint_type(), {6, true}).term % size();
  }

  Term grow_cluster_size() {
    const unsigned items = scope_.random.pick({1U, 2U, 2U, 4U, 4U});
    if (items > 1) require(max_size() >= items);
    return draft_.number(items);
  }

  Term grow_ballot() {
    const Type type = numeric_type(Scalar::u32, 4);
    Scope from = scope_.uniform();
    const bool finds_bit = operation_ == Operation::sub_group_ballot_find_lsb ||
                           operation_ == Operation::sub_group_ballot_find_msb;
    if (!finds_bit && scope_.random.chance(30)) return grow_leaf(from, type, {}).term;
    Term predicate = grow_predicate();
    if (finds_bit) predicate = predicate.with(BinaryOp::logical_or, own().equals(size() / 2));
    return draft_.term(scope_.build.builtin_call("sub_group_ballot", type, {predicate}));
  }

  Nodes grow_broadcast_in_work_group() {
    Nodes arguments{grow_operand()};
    Scope from = scope_.uniform();
    for (std::size_t axis = 0; axis + 1 < signature_.parameters.size(); ++axis)
      arguments.push_back(grow_index(
          from, axis < draft_.launch.global.size() ? smallest_extent(draft_, axis) : 1, 0));
    return arguments;
  }

  /// The result of these is undefined where the distance leads out of the sub-group.
  Nodes grow_relative_shuffle(Nodes& statements) {
    const Term operand = grow_operand();
    const Term distance =
        declare_temporary(scope_, "t", uint_type(), grow_place_in_sub_group(false), statements);
    is_defined_ = operation_ == Operation::group_shuffle_up     ? own() >= distance
                  : operation_ == Operation::group_shuffle_down ? own() + distance < size()
                                                                : (own() ^ distance) < size();
    return {operand, distance};
  }

  /// The elements of a braced list are evaluated in order, so each may draw.
  Nodes grow_arguments(Nodes& statements) {
    using enum Operation;
    if (signature_.parameters.empty()) return {};
    switch (operation_) {
      case group_broadcast:
        if (builtin_.party == lang::Party::work_group) return grow_broadcast_in_work_group();
        return {grow_operand(), grow_place_in_sub_group(true)};
      case group_shuffle: return {grow_operand(), grow_place_in_sub_group(false)};
      case group_shuffle_xor:
      case group_shuffle_up:
      case group_shuffle_down: return grow_relative_shuffle(statements);
      case group_shuffle_two_up:
      case group_shuffle_two_down:
        require(is_full());
        return {grow_operand(), grow_operand(), grow_place_in_sub_group(false)};
      case group_rotate: require(is_full()); return {grow_operand(), grow_place_in_sub_group(true)};
      case group_clustered_rotate:
        require(is_full());
        return {grow_operand(), grow_place_in_sub_group(true), grow_cluster_size()};
      case group_clustered_reduce: return {grow_operand(), grow_cluster_size()};
      case sub_group_ballot_bit_extract: return {grow_ballot(), grow_place_in_sub_group(false)};
      default: return {operation_ >= sub_group_inverse_ballot ? grow_ballot() : grow_operand()};
    }
  }

  /// Each work-item reads the cell of another in its sub-group, with no barrier for the whole
  /// group.
  Nodes exchange_in_sub_group() {
    const Type type = numeric_type(scope_.palette.draw_integer(scope_.random));
    const std::uint64_t items = group_size(draft_);
    if (!scope_.palette.permits("local") ||
        items * lang::byte_size(type.scalar) > most_exchanged_bytes)
      return {};
    const Term cells = add_local(draft_, type, items);
    const Term item = local_number(draft_).to(uint_type());
    Nodes arguments{fence_flags(draft_, AddressSpace::local)};
    if (signature_.parameters.size() > 1)
      arguments.push_back(scope_argument(draft_, MemoryScope::sub_group));
    const NodePtr barrier = scope_.build.builtin_call(builtin_.name, Type{}, std::move(arguments));
    Nodes statements{cells[item].set(grow_term(scope_, type, 1)), barrier};
    const NodePtr broadcast = scope_.build.builtin_call(
        "sub_group_broadcast", uint_type(), {item, grow_place_in_sub_group(true).to(uint_type())});
    const Term other = declare_temporary(scope_, "t", uint_type(), broadcast, statements);
    statements.push_back(use_of(cells[other]));
    if (scope_.trips > 1) statements.push_back(barrier);
    return statements;
  }

  /// All sub-groups read one block; only the first of the launch writes one.
  Nodes transfer_block() {
    const Type& pointer = signature_.parameters.front();
    const Type element = lang::unqualified(*pointer.element);
    const bool reads = operation_ == Operation::group_block_read;
    const Type& block = reads ? signature_.result : signature_.parameters.back();
    const std::uint64_t count = std::uint64_t{widest_block} * block.lanes;
    require(is_full());
    require(max_size() < widest_block + 1);
    Nodes arguments{add_state(draft_, element, count, {.bound = usual_bound(element.scalar)})};
    if (!reads) {
      require(
          (group_number(draft_) + sub_group_query(draft_, Operation::get_sub_group_id)).equals(0));
      arguments.push_back(grow_term(scope_, block, 1));
    }
    Nodes statements{scope_.build.builtin_call(builtin_.name, signature_, std::move(arguments))};
    if (reads) {
      const NodePtr call = std::exchange(statements, {}).front();
      const Term result = declare_temporary(scope_, "t", block, call, statements);
      statements.push_back(use_of(result));
    }
    return {scope_.build.if_(may_call_, scope_.build.block(std::move(statements)))};
  }

  Scope& scope_;
  Draft& draft_;
  const lang::Builtin& builtin_;
  const lang::Signature& signature_;
  Operation operation_;
  Term may_call_;    ///< If set: whether a sub-group may make the call.
  Term is_defined_;  ///< If set: whether a work-item may use the result.
};

const Overload* draw_collective(Scope& scope) {
  const Catalogue& catalogue = *scope.draft.dialect.catalogue;
  const auto weight = [&](std::string_view feature, unsigned usual) {
    return !scope.palette.permits(feature) ? 0 : scope.palette.wants(feature) ? 20 * usual : usual;
  };
  const bool is_for_sub_group =
      scope.random.weighted({weight("sub-group", 2), weight("work-group-function", 1)}) == 0;
  return scope.palette.draw_overload(scope.random, is_for_sub_group
                                                       ? catalogue.sub_group_functions
                                                       : catalogue.work_group_functions);
}

bool suits_scope(const Overload& overload, Scope& scope) {
  const lang::Builtin& builtin = *overload.builtin;
  const bool needs_parameter = overload.signature.result.is_floating() ||
                               overload.operand().is_pointer() ||
                               builtin.operation == Operation::sub_group_barrier;
  if (needs_parameter && !(scope.in_kernel && has_room_for_input(scope.draft))) return false;
  return builtin.name != "work_group_broadcast" ||
         overload.signature.parameters.size() > scope.draft.launch.global.size();
}

/// Whether its result is defined whichever work-items of a sub-group call it.
bool takes_any_party(const lang::Builtin& builtin) {
  return builtin.party == lang::Party::active_in_sub_group &&
         (builtin.operation <= Operation::group_ballot ||
          builtin.operation == Operation::group_broadcast_first);
}

}  // namespace

Term sub_group_query(Draft& draft, Operation query) {
  enable_sub_groups(draft);
  return draft.term(draft.build.builtin_call(std::string(lang::name_of(query)), uint_type(), {}));
}

Nodes grow_collective(Scope& scope) {
  if (!scope.converged || !grow_place(scope)) return {};
  const Overload* overload = draw_collective(scope);
  if (!overload || !suits_scope(*overload, scope)) return {};
  const lang::Builtin& builtin = *overload->builtin;
  group_size(scope.draft);
  if (builtin.uses_sub_groups) enable_sub_groups(scope.draft);
  Nodes statements = CollectiveCall(scope, *overload).grow();
  if (statements.empty() || !builtin.uses_sub_groups || !scope.palette.has("if")) return statements;
  // In a loop, it is up to the device which work-items of a part meet.
  if (takes_any_party(builtin) && scope.trips == 1 && scope.random.chance(60))
    return {scope.build.if_(grow_condition(scope, 1), scope.build.block(std::move(statements)))};
  if (!scope.random.chance(12)) return statements;
  const Term is_even = (sub_group_query(scope.draft, Operation::get_sub_group_id) & 1).equals(0);
  return {scope.build.if_(is_even, scope.build.block(std::move(statements)))};
}

}  // namespace cldelta::generator

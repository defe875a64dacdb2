#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// One form of vload or vstore.
struct VectorMove {
  Scope& scope;
  const lang::Builtin& builtin;
  const lang::Signature& signature;
  bool stores = signature.result.is_void();
  Type element = lang::unqualified(*signature.parameters.back().element);
  AddressSpace space = signature.parameters.back().element->space;
  bool converts = builtin.operation != Operation::vload && builtin.operation != Operation::vstore;
  bool is_aligned = lang::is_vector_aligned(builtin.operation);
  unsigned stride = lang::stride_of(builtin);

  Term call(const NodePtr& value, const Term& offset, const Term& pointer) const {
    Nodes arguments = vector_address(scope, offset, pointer, !stores);
    if (stores) arguments.insert(arguments.begin(), value);
    return scope.draft.term(
        scope.build.builtin_call(builtin.name, signature.result, std::move(arguments)));
  }

  Term grow_stored() const {
    const Type& type = signature.parameters.front();
    if (!converts) return grow_term(scope, type, 1);
    // The range of a half, and a little more.
    const Facts facts{.bound = inexact_bound, .domain = {-70000, 70000}};
    const Source input = add_input(scope.draft, type, item_count(scope.draft), facts);
    return scope.draft.use(input.declaration)[item_number(scope.draft)];
  }
};

Nodes move_in_buffer(const VectorMove& move) {
  Draft& draft = move.scope.draft;
  const unsigned skew = move.is_aligned ? 0 : draft.random.below(4U);
  const std::uint64_t count = item_count(draft) * move.stride + skew;
  const auto skewed = [&](const Term& buffer) { return skew > 0 ? buffer + skew : buffer; };
  const Term item = item_number(draft);
  if (move.stores) {
    const Term value = move.grow_stored();
    return {move.call(value, item, skewed(add_output(draft, move.element, count)))};
  }
  const Source input =
      add_input(draft, move.element, count,
                {.bound = move.converts ? inexact_bound : usual_bound(move.element.scalar)});
  // Only these builtins may read a half.
  if (move.converts) draft.knowledge.facts[input.declaration->id].length = 0;
  return {publish(move.scope, move.call(nullptr, item, skewed(draft.use(input.declaration))))};
}

Nodes move_in_private_array(const VectorMove& move) {
  Scope& scope = move.scope;
  Nodes statements;
  const Type type = lang::array_of(move.element, move.stride + 3);
  const Term array = scope.draft.use(grow_variable_of(scope, type, statements).declaration);
  const Term start = array + grow_index(scope, 4, 0);
  const NodePtr value = move.stores ? move.grow_stored().node : nullptr;
  const Term call = move.call(value, scope.draft.number(0), start);
  if (move.stores) statements.push_back(call);
  statements.push_back(publish(scope, move.stores ? array : call));
  return statements;
}

Nodes move_in_local_memory(const VectorMove& move) {
  Scope& scope = move.scope;
  const Term cells = add_local(scope.draft, move.element, group_size(scope.draft) * move.stride);
  const Term own = local_number(scope.draft);
  if (move.stores) {
    const Term store = move.call(move.grow_stored(), own, cells);
    return {store, publish(scope, cells[own * move.stride + grow_index(scope, move.stride, 0)])};
  }
  const NodePtr fill = count_up(
      scope, scope.draft.number(move.stride), move.stride, [&](Scope& inner, const Term& counter) {
        return Nodes{cells[own * move.stride + counter].set(grow_term(inner, move.element, 1))};
      });
  return {fill, publish(scope, move.call(nullptr, own, cells))};
}

}  // namespace

/// Adds a vload or vstore, of halves too, at an offset that need not be aligned for the vector.
bool move_vectors(Draft& draft) {
  const Overload* overload =
      draft.palette.draw_overload(draft.random, draft.dialect.catalogue->vector_moves);
  if (!overload || !has_room_for_input(draft)) return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  const VectorMove move{scope, *overload->builtin, overload->signature};
  // Without the extension, no variable may be a half.
  const bool needs_buffer = move.converts && !draft.dialect.target.has("cl_khr_fp16");
  const AddressSpace space = needs_buffer ? AddressSpace::global : move.space;
  // An array need not be aligned for a vector, and a private one holds only finite values.
  const bool suits_variable = !move.is_aligned && !(move.converts && move.stores);
  if (space == AddressSpace::private_ && suits_variable)
    draft.insert(site, move_in_private_array(move));
  else if (space == AddressSpace::local && !move.is_aligned &&
           group_size(draft) * move.stride <= 512)
    draft.insert(site, move_in_local_memory(move));
  else
    draft.insert(site, move_in_buffer(move));
  return true;
}

}  // namespace cldelta::generator::mutations

#include "generator/grow/own_memory.h"

#include "generator/grow/aggregates.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"

namespace cldelta::generator {
namespace {

constexpr std::uint64_t most_local_state_bytes = 2048;
/// A device must take 64 KiB in one such variable.
constexpr std::uint64_t most_program_state_bytes = 16 << 10;

/// An array at file scope or, if `static`, perhaps in the kernel; or a pointer at file scope that
/// starts at one of its elements.
Term add_program_array(Scope& scope, const Type& element, std::uint64_t count) {
  Draft& draft = scope.draft;
  const unsigned skipped = scope.random.chance(25) ? scope.random.between(1, 3) : 0;
  const Type type = lang::in_space(lang::array_of(element, count + skipped), AddressSpace::global);
  const NodePtr initializer = scope.random.chance(60) ? grow_initializer(scope, type, -1) : nullptr;
  NodePtr array = scope.build.variable(draft.name("state"), type, initializer);
  if (scope.random.chance(40)) {
    array = lang::with_form(*array, lang::Variable{lang::name_of(*array), lang::Storage::static_});
    if (scope.random.chance(50)) return draft.use(draft.declare_in_kernel(array));
  }
  const Term elements = draft.use(draft.declare(array));
  if (skipped == 0) return elements;
  const Term start = scope.random.chance(50) ? elements + skipped : elements[skipped].address();
  return draft.use(draft.declare(scope.build.variable(
      draft.name("start"), lang::in_space(start.type(), AddressSpace::global), start)));
}

}  // namespace

Memory draw_memory(Scope& scope) {
  return static_cast<Memory>(scope.random.weighted(
      {70, scope.palette.weight("local", 30), scope.palette.weight("program-scope", 15)}));
}

Source grow_own_memory(Scope& scope, const Type& element, Memory memory, Nodes& statements) {
  Draft& draft = scope.draft;
  const std::uint64_t size = draft.layout().size_of(element);
  const unsigned length = scope.random.between(1, size <= 2 ? 9 : size <= 32 ? 4 : 2);
  const Facts facts{.bound = usual_bound(element.scalar), .writable = true, .length = length};
  const std::uint64_t count = item_count(draft) * length;
  const bool is_local =
      memory == Memory::local && group_size(draft) * length * size <= most_local_state_bytes;
  const bool is_variable =
      memory == Memory::program_scope && count * size <= most_program_state_bytes;
  const Term all = is_local      ? add_local(draft, element, group_size(draft) * length)
                   : is_variable ? add_program_array(scope, element, count)
                                 : add_state(draft, element, count, {facts.bound});
  const Term item = is_local ? local_number(draft) : item_number(draft);
  const Type type = pointer_into(is_local ? AddressSpace::local : AddressSpace::global, element);
  const Term own =
      declare_temporary(scope, "p", type, all + (length > 1 ? item * length : item), statements);
  const NodePtr pointer = statements.back();
  if (is_local)
    statements.push_back(
        count_up(scope, draft.number(length), length, [&](Scope& inner, const Term& counter) {
          return Nodes{own[counter].set(element.is_record() ? grow_record_value(inner, element, 0)
                                                            : grow_term(inner, element, 0))};
        }));
  Source source = scope.add(pointer, facts);
  source.is_output = !is_local && !is_variable;
  return source;
}

}  // namespace cldelta::generator

#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

Type event_type() {
  return {.kind = lang::TypeKind::opaque, .builtin_name = lang::BuiltinName::event_t_};
}

/// Copies `count` elements. The global side is every `stride`th element.
NodePtr start_copy(Draft& draft, const Term& to, const Term& from, std::uint64_t count,
                   unsigned stride, const Term& event) {
  lang::Builder& build = draft.build;
  const auto size = [&](std::uint64_t number) {
    const bool is_hidden = has_room_for_input(draft) && draft.random.chance(30);
    return build.convert(
        is_hidden ? add_fixed_argument(draft, int_type(), number) : draft.number(number),
        build.size_type());
  };
  Type source = *build.value(from)->type.element;
  source.is_const = true;
  Nodes arguments{to, build.convert(from, lang::pointer_to(source)), size(count)};
  if (stride > 1) arguments.push_back(size(stride));
  arguments.push_back(build.convert(event, event_type()));
  const char* name = stride > 1 ? "async_work_group_strided_copy" : "async_work_group_copy";
  return build.builtin_call(name, event_type(), std::move(arguments));
}

/// One copy, or two that share an event or have one each; then the wait for them.
Nodes copy_and_wait(Scope& scope, const Term& to, const Term& from, std::uint64_t count,
                    unsigned stride) {
  Draft& draft = scope.draft;
  const std::uint64_t first = scope.random.chance(60) ? count : scope.random.below(count);
  const unsigned waited = first < count && scope.random.chance(50) ? 2 : 1;
  Nodes statements;
  const Term events =
      declare_temporary(scope, "events", lang::array_of(event_type(), waited), nullptr, statements);
  statements.push_back(events[0].set(start_copy(draft, to, from, first, stride, draft.number(0))));
  const auto rest_of = [&](const Term& side) {
    return side + first * (side.type().element->space == AddressSpace::global ? stride : 1);
  };
  if (first < count)
    statements.push_back(
        events[waited - 1].set(start_copy(draft, rest_of(to), rest_of(from), count - first, stride,
                                          waited == 2 ? draft.number(0) : events[0])));
  statements.push_back(
      scope.build.builtin_call("wait_group_events", Type{}, {draft.number(waited), events}));
  return statements;
}

}  // namespace

/// Has each group copy its part of a buffer to local memory, or from it.
bool copy_async(Draft& draft) {
  const Type type = draft.palette.draw_numeric(draft.random);
  const std::uint64_t size = group_size(draft);
  if (!has_room_for_input(draft) || size * type.lanes > 512 || smallest_group(draft) < size ||
      !draft.palette.permits("local"))
    return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  const unsigned stride = draft.random.chance(65) ? 1 : draft.random.between(2, 3);
  const Term cells = add_local(draft, type, size);
  const Term start = group_number(draft) * (size * stride);
  Nodes statements;
  if (draft.random.chance(50)) {
    const Term input =
        add_state(draft, type, item_count(draft) * stride, {.bound = usual_bound(type.scalar)});
    if (draft.random.chance(draft.palette.weight("prefetch", 20))) {
      Type target = *input.type().element;
      target.is_const = true;
      statements.push_back(draft.build.builtin_call(
          "prefetch", Type{},
          {draft.build.convert(input + start, lang::pointer_to(target)),
           draft.build.convert(draft.number(size), draft.build.size_type())}));
    }
    append(statements, copy_and_wait(scope, cells, input + start, size, stride));
    statements.push_back(publish(scope, cells[grow_index(scope, size, 0)]));
  } else {
    const Term own = cells[local_number(draft)];
    statements.push_back(own.set(grow_term(scope, type, 1)));
    statements.push_back(barrier_for(scope, AddressSpace::local));
    const Term output = add_output(draft, type, item_count(draft) * stride);
    append(statements, copy_and_wait(scope, output + start, cells, size, stride));
  }
  draft.insert(site, std::move(statements));
  return true;
}

}  // namespace cldelta::generator::mutations

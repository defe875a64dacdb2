#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// Copies `count` elements and waits. The global side is every `stride`th element.
Nodes copy_and_wait(Draft& draft, const Term& to, const Term& from, std::uint64_t count,
                    unsigned stride) {
  lang::Builder& build = draft.build;
  const Type event{.kind = lang::TypeKind::opaque, .builtin_name = lang::BuiltinName::event_t_};
  Type source = *build.value(from)->type.element;
  source.is_const = true;
  Nodes arguments{to, build.convert(from, lang::pointer_to(source)),
                  build.convert(draft.number(count), build.size_type())};
  if (stride > 1) arguments.push_back(build.convert(draft.number(stride), build.size_type()));
  arguments.push_back(build.convert(draft.number(0), event));
  const char* name = stride > 1 ? "async_work_group_strided_copy" : "async_work_group_copy";
  const NodePtr variable = build.variable(draft.name("event"), event,
                                          build.builtin_call(name, event, std::move(arguments)));
  return {variable, build.builtin_call("wait_group_events", Type{},
                                       {draft.number(1), draft.use(variable).address()})};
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
    append(statements, copy_and_wait(draft, cells, input + start, size, stride));
    statements.push_back(publish(scope, cells[grow_index(scope, size, 0)]));
  } else {
    const Term own = cells[local_number(draft)];
    statements.push_back(own.set(grow_term(scope, type, 1)));
    statements.push_back(barrier_for(scope, AddressSpace::local));
    const Term output = add_output(draft, type, item_count(draft) * stride);
    append(statements, copy_and_wait(draft, output + start, cells, size, stride));
  }
  draft.insert(site, std::move(statements));
  return true;
}

}  // namespace cldelta::generator::mutations

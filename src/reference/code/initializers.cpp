#include "reference/code/initializers.h"

#include <algorithm>

#include "reference/code/expressions.h"

namespace cldelta::reference {

void compile_initializer(Context& cx, const Place& place, const lang::Node& initializer) {
  if (const auto* string = initializer.get_if<lang::StringLiteral>();
      string && place.type.is_array()) {
    cx.memory.clear(place, initializer);
    const lang::Type& character = *place.type.element;
    for (std::size_t i = 0; i < std::min<std::uint64_t>(string->text.size(), place.type.length);
         ++i)
      cx.memory.store(part_of(place, character, i),
                      {cx.emitter.constant(canonical(character.scalar, string->text[i]))},
                      initializer, true);
    return;
  }
  if (initializer.is<lang::ZeroInit>() && place.type.is_aggregate()) {
    cx.memory.clear(place, initializer);
    return;
  }
  if (!initializer.is<lang::InitList>() || !place.type.is_aggregate()) {
    cx.memory.store(place, compile_value(cx, initializer), initializer, true);
    return;
  }

  cx.emitter.observe(initializer, {});
  cx.memory.clear(place, initializer);
  const lang::NodeId union_field = initializer.as<lang::InitList>().union_field;
  for (std::size_t i = 0; i < initializer.children.size(); ++i) {
    const Register first_temporary = cx.emitter.next_temporary();
    begin_operand(cx, initializer);
    if (place.type.is_array())
      compile_initializer(
          cx, part_of(place, *place.type.element, i * cx.sizes.size_of(*place.type.element)),
          initializer.child(i));
    else
      compile_initializer(cx,
                          member_of(cx.sizes, place,
                                    union_field != lang::NodeId::none
                                        ? cx.index.at(union_field)
                                        : cx.sizes.layout().record(place.type).child(i)),
                          initializer.child(i));
    cx.emitter.release_temporaries(first_temporary);
  }
  end_operands(cx, initializer, initializer.children.size());
}

}  // namespace cldelta::reference

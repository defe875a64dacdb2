#include "generator/grow/sweep.h"

#include "generator/data.h"
#include "generator/grow/kernel_io.h"

namespace cldelta::generator {

Sweep::Sweep(Scope& scope, unsigned lanes) : scope_(scope), count_(item_count(scope.draft)) {
  constexpr std::uint64_t lanes_swept = 96;
  if (2 * count_ * lanes > lanes_swept || !scope.palette.permits("loop") || scope.random.chance(35))
    return;
  count_ = lanes_swept / lanes;
  const Term start = item_number(scope.draft);
  counter_ = scope.build.variable(scope.draft.name("i"), uint_type(), start);
}

Term Sweep::position() { return counter_ ? scope_.draft.use(counter_) : item_number(scope_.draft); }

Term Sweep::operand(const Type& type, const Bound& bound, const lang::Domain& domain) {
  Draft& draft = scope_.draft;
  const Facts facts{.bound = tightened(bound, type.scalar), .domain = domain};
  switch (scope_.random.weighted(
      {has_buffer_ ? 65U : 88U, has_buffer_ ? 10U : 4U, has_buffer_ ? 25U : 8U})) {
    case 0: {
      has_buffer_ = true;
      const Term buffer = draft.use(add_input(draft, type, count_, facts).declaration);
      return buffer[position()];
    }
    case 1: return draft.use(add_argument(draft, type, facts).declaration);
    default: break;
  }
  std::vector<std::uint64_t> lanes(type.lanes > 4 ? 1 : type.lanes);
  for (std::uint64_t& bits : lanes)
    bits = draw_scalar(scope_.random, type.scalar, draft.drawable(bound), domain);
  return draft.term(scope_.build.literal(type, lanes));
}

Term Sweep::result(const Type& type) {
  const Term buffer = add_output(scope_.draft, lang::unqualified(type), count_);
  return buffer[position()];
}

Nodes Sweep::finish(Nodes statements) {
  if (!counter_) return statements;
  const Term counter = position();
  return {scope_.build.for_(counter_, counter < count_,
                            counter.set(total_items(scope_.draft), BinaryOp::add),
                            scope_.build.block(std::move(statements)))};
}

}  // namespace cldelta::generator

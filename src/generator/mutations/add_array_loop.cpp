#include <algorithm>

#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

constexpr std::uint64_t most_row_bytes = 16 << 10;  ///< For all work-items together.
constexpr unsigned most_offset = 3;
constexpr unsigned fewest_trips = 8;

/// The elements of a buffer that one work-item's loop goes through.
struct Row {
  std::vector<Term> buffers;  ///< The parameter, and any other that is given the same buffer.
  Term start;
  std::uint64_t pitch = 1;  ///< From one of its elements to the next.
  unsigned stride = 1;      ///< From one trip's element to the next one's.
  Type type;
};

class ArrayLoop {
 public:
  explicit ArrayLoop(Scope& scope)
      : draft_(scope.draft),
        random_(scope.random),
        trips_(random_.pick({8U, 9U, 12U, 16U, 17U, 24U, 32U, 33U, 40U, 67U})) {
    if (random_.chance(70)) own_ = add_own_row();
    if (!own_ || random_.chance(50)) input_ = add_input_row();
  }

  Nodes grow(Scope& scope) {
    return grow_counted_loop(scope, trips_, [&](Scope& inner, const Term& counter) {
      counter_ = counter;
      return grow_body(inner);
    });
  }

 private:
  Row draw_row() {
    Type type = draft_.palette.draw_numeric(random_);
    if (type.lanes > 4 || random_.chance(70)) type = lane_type(type);
    return {.stride = random_.pick({1U, 1U, 1U, 1U, 2U, 2U, 3U}), .type = type};
  }

  std::uint64_t length_of(const Row& row) const { return row.stride * trips_ + most_offset + 1; }

  /// The rows of the work-items lie one after the other, or are interleaved.
  Row add_own_row() {
    Row row = draw_row();
    const std::uint64_t items = item_count(draft_);
    const auto is_too_large = [&] {
      return items * length_of(row) * draft_.layout().size_of(row.type) > most_row_bytes;
    };
    if (is_too_large()) row = {.type = lane_type(row.type)};
    while (trips_ > fewest_trips && is_too_large()) trips_ = std::max(trips_ / 2, fewest_trips);
    row.buffers = {add_state(draft_, row.type, items * length_of(row),
                             {.bound = usual_bound(row.type.scalar)})};
    const NodePtr parameter = draft_.parameters().back();
    if (!parameter->type.is_restrict && random_.chance(draft_.palette.weight("alias", 40)))
      row.buffers.push_back(add_alias(draft_, *parameter));
    row.start = item_number(draft_);
    if (random_.chance(25))
      row.pitch = items;
    else
      row.start = row.start * length_of(row);
    return row;
  }

  /// The rows of the work-items overlap, since they are only read.
  Row add_input_row() {
    Row row = draw_row();
    const Source input = add_input(draft_, row.type, item_count(draft_) + length_of(row),
                                   {.bound = usual_bound(row.type.scalar)});
    row.buffers = {draft_.use(input.declaration)};
    row.start = item_number(draft_);
    return row;
  }

  Value element(Scope& scope, const Row& row) {
    Term position = counter_;
    if (random_.chance(8)) {
      position = grow_variable(scope, int_type(), {3, true}).term;
    } else {
      if (random_.chance(18)) position = draft_.number(trips_) - position;
      if (row.stride > 1) position = position * row.stride;
      if (random_.chance(40)) position = position + random_.between(1, most_offset);
    }
    if (row.pitch > 1) position = position * row.pitch;
    return {random_.pick(row.buffers)[row.start + position], usual_bound(row.type.scalar)};
  }

  Value load(Scope& scope, const Row& row, Nodes& body) {
    const Value loaded = element(scope, row);
    const Term variable = declare_temporary(scope, "t", row.type, loaded.term, body);
    scope.add(body.back(), {.bound = loaded.bound});
    scope.favoured.push_back(body.back()->id);
    return {variable, loaded.bound};
  }

  NodePtr store(Scope& scope) {
    const Value place = element(scope, *own_);
    const NodePtr assignment = grow_assignment(scope, place, random_.below(2));
    return random_.chance(scope.palette.weight("if", 35))
               ? scope.build.if_(grow_condition(scope, 1), assignment)
               : assignment;
  }

  NodePtr reduce(Scope& scope, const Value& loaded) {
    const Value place = *grow_place(scope);
    if (random_.chance(45)) return grow_reduction(scope, place, loaded);
    if (random_.chance(20)) return grow_reduction(scope, place, {counter_, {7, true}});
    const Type type = lang::unqualified(place.term.type());
    return grow_reduction(scope, place, grow_value(scope, type, place.bound, 1));
  }

  Nodes grow_body(Scope& scope) {
    Nodes body;
    Value loaded;
    if (own_ && (!input_ || random_.chance(60))) loaded = load(scope, *own_, body);
    if (input_) loaded = load(scope, *input_, body);
    std::vector<Nodes> steps{{reduce(scope, loaded)}};
    if (own_) steps.push_back({store(scope)});
    if (own_ && own_->stride > 1 && random_.chance(50)) steps.push_back({store(scope)});
    if (random_.chance(scope.palette.weight("break", 20)))
      steps.push_back({scope.build.if_(grow_condition(scope, 1), scope.build.make(lang::Break{}))});
    if (random_.chance(20)) steps.push_back(grow_statements(scope, 1, 1));
    random_.shuffle(steps);
    for (const Nodes& step : steps) append(body, step);
    return body;
  }

  Draft& draft_;
  Random& random_;
  unsigned trips_;
  std::optional<Row> own_;
  std::optional<Row> input_;
  Term counter_;
};

}  // namespace

/// Adds a loop of the kind that vectorizers take. It goes through buffers forwards, backwards or in
/// strides, with reductions, conditional stores, early exits and values carried between trips.
bool add_array_loop(Draft& draft) {
  if (!has_room_for_input(draft)) return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  draft.insert(site,
               grow_computation(scope, [](Scope& inner) { return ArrayLoop(inner).grow(inner); }));
  return true;
}

}  // namespace cldelta::generator::mutations

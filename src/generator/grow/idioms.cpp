#include "generator/data.h"
#include "generator/grow/values.h"

namespace cldelta::generator {
namespace {

/// The operands of an idiom, of one integer type. They are leaves, since most stand more than once.
struct IdiomOperands {
  Scope& scope;
  Type type;
  unsigned width = lang::bit_width(type.scalar);

  Term any() const { return grow_variable(scope, type, {}).term; }
  /// One that can be added to another, or negated.
  Term halved() const { return grow_variable(scope, type, {width - 2}).term; }
  Term constant(std::uint64_t bits) const {
    return scope.draft.term(scope.build.literal(type, bits));
  }
  unsigned count() const { return scope.random.between(1, width - 1); }
  Type wider() const {
    return numeric_type(lang::integer_scalar(width / 4, lang::is_signed(type.scalar)), type.lanes);
  }
};

Term rotate_idiom(const IdiomOperands& from) {
  const Term high = from.any();
  const Term low = from.scope.random.chance(70) ? high : from.any();
  if (from.scope.random.chance(50)) {
    const unsigned count = from.count();
    return (high << count) | (low >> (from.width - count));
  }
  const Term count = from.any();
  const Term forward = count & (from.width - 1);
  const Term back = -count & (from.width - 1);
  return from.scope.random.chance(50) ? (high << forward) | (low >> back)
                                      : (low >> forward) | (high << back);
}

Term carry_idiom(const IdiomOperands& from) {
  const Term x = from.any();
  const Term y = from.any();
  const Term sum = (x + y).to(from.type);
  switch (from.scope.random.below(4)) {
    case 0: return sum < x;
    case 1: return (sum < x).choose(from.constant(~std::uint64_t{0}), sum);
    case 2: return (x > y).choose((x - y).to(from.type), from.constant(0));
    default: return (x & y) + ((x ^ y) >> 1);
  }
}

Term byte_swap_idiom(const IdiomOperands& from) {
  const Term x = from.any();
  const unsigned step = from.width == 8 ? 4 : from.width == 64 ? 16 : 8;
  Term swapped = (x << (from.width - step)) | (x >> (from.width - step));
  if (from.width > 16)
    swapped =
        swapped | ((x & low_bits(step) << step) << step) | ((x >> step) & low_bits(step) << step);
  return swapped;
}

Term lowest_bit_idiom(const IdiomOperands& from) {
  const Term x = from.any();
  const std::uint64_t below_multiple = low_bits(from.scope.random.between(1, 6));
  switch (from.scope.random.below(4)) {
    case 0: return x & -x;
    case 1: return x & (x - 1);
    case 2: return (x & (x - 1)).equals(0);
    default: return (x + below_multiple) & from.constant(~below_multiple);
  }
}

Term bit_field_idiom(const IdiomOperands& from) {
  const Term x = from.any();
  const unsigned start = from.count();
  const std::uint64_t mask = low_bits(from.scope.random.between(1, from.width - start));
  switch (from.scope.random.below(4)) {
    case 0: return (x >> start) & mask;
    case 1: return (x << start).to(from.type) >> from.scope.random.between(start, from.width - 1);
    case 2: return (x & from.constant(~(mask << start))) | ((from.any() & mask) << start);
    default: {
      const Term choice = from.any();
      return (x & choice) | (from.any() & ~choice);
    }
  }
}

Term extreme_idiom(const IdiomOperands& from) {
  const Term x = grow_variable(from.scope, from.type, exact_bound).term;
  const Term y = grow_leaf(from.scope, from.type, exact_bound).term;
  const BinaryOp op = from.scope.random.pick(
      {BinaryOp::less, BinaryOp::less_equal, BinaryOp::greater, BinaryOp::greater_equal});
  return from.scope.random.chance(50) ? x.with(op, y).choose(x, y) : x.with(op, y).choose(y, x);
}

Term magnitude_idiom(const IdiomOperands& from) {
  const Term x = from.halved();
  switch (from.scope.random.below(4)) {
    case 0: return (x < 0).choose(-x, x);
    case 1: return (x > 0) - (x < 0);
    case 2: return (x ^ (x >> (from.width - 1))) - (x >> (from.width - 1));
    default: {
      const Term y = from.halved();
      return (x > y).choose(x - y, y - x);
    }
  }
}

Term constant_division_idiom(const IdiomOperands& from) {
  const Term x = from.any();
  const Term divisor = from.constant(from.scope.random.between(2, 127));
  switch (from.scope.random.below(3)) {
    case 0: return x - x / divisor * divisor;
    case 1: return (x % divisor).equals(0);
    default: return x / divisor ^ x % divisor;
  }
}

Term widening_idiom(const IdiomOperands& from) {
  if (from.width == 64) return bit_field_idiom(from);
  const Type wide = from.wider();
  const Term x = from.any().to(wide);
  const Term y = grow_leaf(from.scope, from.type, {}).term.to(wide);
  switch (from.scope.random.below(4)) {
    case 0: return x * y >> from.width;
    case 1: return x * y;
    case 2: return (x + y + 1) >> 1;
    default: {
      const Term most = from.constant(low_bits(usual_bound(from.type.scalar).bits)).to(wide);
      return (x + y > most).choose(most, x + y);
    }
  }
}

struct Idiom {
  Term (*spell)(const IdiomOperands&);
  bool is_unsigned;
};

constexpr Idiom idioms[] = {
    {rotate_idiom, true},     {carry_idiom, true},      {byte_swap_idiom, true},
    {lowest_bit_idiom, true}, {bit_field_idiom, false}, {extreme_idiom, false},
    {magnitude_idiom, false}, {widening_idiom, false},  {constant_division_idiom, false},
};

}  // namespace

std::optional<Value> grow_idiom(Scope& scope, const Type& type, const Bound& need, int) {
  if (type.is_floating()) {
    if (need.grade < Grade::exact) return std::nullopt;
    return Value{extreme_idiom({scope, type}), exact_bound};
  }
  const Idiom idiom = scope.random.pick(idioms);
  const Type operands = idiom.is_unsigned ? integer_like(type, false) : type;
  if (!scope.palette.permits(operands)) return std::nullopt;
  const Term result = idiom.spell({scope, operands});
  return Value{result, usual_bound(result.type().scalar)};
}

}  // namespace cldelta::generator

#include <cassert>

#include "reference/values/arithmetic.h"
#include "reference/values/estimate.h"
#include "reference/values/float_operation.h"

namespace cldelta::reference {
namespace {

using lang::BinaryOp;

/// Which ways two values may stand to each other.
struct Orderings {
  bool less = false;
  bool equal = false;
  bool greater = false;
  bool unordered = false;

  template <class Interval>
  void add(const Interval& a, const Interval& b) {
    less |= a.low < b.high;
    greater |= a.high > b.low;
    equal |= a.low <= b.high && b.low <= a.high;
  }
  /// Whether the comparison gives `outcome` in any of them.
  bool may_give(BinaryOp op, bool outcome) const {
    const bool differs = op == BinaryOp::not_equal;
    const bool if_less = differs || op == BinaryOp::less || op == BinaryOp::less_equal;
    const bool if_greater = differs || op == BinaryOp::greater || op == BinaryOp::greater_equal;
    const bool if_equal =
        op == BinaryOp::equal || op == BinaryOp::less_equal || op == BinaryOp::greater_equal;
    return (less && if_less == outcome) || (equal && if_equal == outcome) ||
           (greater && if_greater == outcome) || (unordered && differs == outcome);
  }
};

Orderings float_orderings(const values::FloatSet& a, const values::FloatSet& b) {
  Orderings orderings{.unordered = a.nan || b.nan};
  if (a.has_numbers() && b.has_numbers()) orderings.add(a, b);
  return orderings;
}

Orderings integer_orderings(lang::Scalar type, const Lane& left, const Lane& right) {
  Orderings orderings;
  const values::IntegerSet rights = values::integers_of(type, right);
  for (const values::IntegerRange& a : values::integers_of(type, left))
    for (const values::IntegerRange& b : rights) orderings.add(a, b);
  return orderings;
}

}  // namespace

Lane arithmetic(BinaryOp op, lang::Scalar type, const Lane& left, lang::Scalar right_type,
                const Lane& right, Evaluation& evaluation) {
  if (lang::is_integer(type))
    return values::carrying_estimates(
        type, left, right, evaluation, [&](const Lane& a, const Lane& b, Evaluation& in) {
          return values::integer_arithmetic(op, type, a, right_type, b, in);
        });
  assert(op <= BinaryOp::divide);
  const values::Format& format = values::format_of(type);
  if (Lane result; evaluation.rules.unsafe &&
                   values::rearranged(op, format, left, right, evaluation.node, result))
    return result;
  static constexpr decltype(&values::float_add) operations[] = {
      values::float_add, values::float_subtract, values::float_multiply, values::float_divide};
  const auto operation = operations[static_cast<std::size_t>(op)];
  if (!values::has_estimate(left) && !values::has_estimate(right))
    return operation(format, left, right, evaluation);
  // With any float at all as an operand, there is nothing to promise.
  const Lane likely = operation(format, values::assumed(left), values::assumed(right), evaluation);
  const Lane& source = values::has_estimate(left) ? left : right;
  values::Provenance provenance;
  provenance.take(source);
  provenance.take(left);
  provenance.take(right);
  return values::with_estimate(type, provenance.unspecified(likely.bits, source.cause), likely);
}

Lane arithmetic(lang::UnaryOp op, lang::Scalar type, const Lane& operand, Evaluation& evaluation) {
  assert(lang::is_integer(type) || op == lang::UnaryOp::negate);
  return values::carrying_estimates(
      type, operand, operand, evaluation, [&](const Lane& value, const Lane&, Evaluation& in) {
        return lang::is_integer(type) ? values::integer_arithmetic(op, type, value, in)
                                      : values::float_negate(values::format_of(type), value, in);
      });
}

Lane compare(BinaryOp op, lang::Scalar type, const Lane& left, const Lane& right,
             Evaluation& evaluation) {
  assert(lang::is_comparison(op));
  if (lang::is_float(type)) {
    const values::Format& format = values::format_of(type);
    values::FloatOperation operation(evaluation);
    const values::FloatSet a = operation.read(format, left);
    const values::FloatSet b = operation.read(format, right);
    Orderings all = float_orderings(a, b);
    // Unsafe math may move a term to the other side.
    const auto is_plain_zero = [](const Lane& lane, const values::FloatSet& set) {
      return !values::has_terms(lane) && set.greatest_magnitude() == 0;
    };
    const bool may_move = evaluation.rules.unsafe &&
                          (values::has_terms(left) || values::has_terms(right)) &&
                          !is_plain_zero(left, a) && !is_plain_zero(right, b);
    if (Lane gap; may_move &&
                  values::rearranged(BinaryOp::subtract, format, left, right, evaluation.node, gap))
      all.add(values::floats_of(format, values::assumed(gap)), values::only(0));
    const Orderings nominal = float_orderings(values::only(values::decode(format, left.bits)),
                                              values::only(values::decode(format, right.bits)));
    return operation.truth(nominal.may_give(op, true), all.may_give(op, true),
                           all.may_give(op, false));
  }
  const values::Wide a = values::value_of(type, left.bits);
  const values::Wide b = values::value_of(type, right.bits);
  const bool nominal = Orderings{(a < b), a == b, (a > b)}.may_give(op, true);
  if (left.is_certain() && right.is_certain()) return exact_lane(nominal);
  values::Provenance provenance(evaluation.node);
  provenance.take(left);
  provenance.take(right);
  const Orderings all = integer_orderings(type, left, right);
  return values::truth_lane(nominal, all.may_give(op, true) || provenance.is_poisoned(),
                            all.may_give(op, false) || provenance.is_poisoned(), provenance);
}

}  // namespace cldelta::reference

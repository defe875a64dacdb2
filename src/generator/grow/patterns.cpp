#include "generator/grow/patterns.h"

#include <algorithm>

#include "generator/data.h"
#include "generator/feature_names.h"

namespace cldelta::generator {
namespace {

class Pattern {
 public:
  Pattern(Scope& scope, const Term& first, const Term& second)
      : scope_(scope),
        random_(scope.random),
        type_(numeric_type(first.type().scalar, first.type().lanes)),
        width_(lang::bit_width(type_.scalar)),
        parts_{first, second},
        count_(random_.between(1, width_ - 1)),
        constant_(draw_scalar(random_, type_.scalar, {})) {}

  Term value(int depth) {
    if (depth <= 0) return part();
    const Term result = (type_.is_floating() ? float_value(depth) : integer_value(depth)).to(type_);
    if (depth == 1 && random_.chance(30)) parts_.push_back(result);
    return result;
  }

  /// Two comparisons, joined.
  Term tests(int depth) {
    const BinaryOp op =
        permitted(random_.pick({BinaryOp::logical_and, BinaryOp::logical_or, BinaryOp::bit_and,
                                BinaryOp::bit_or, BinaryOp::bit_xor}));
    const std::size_t start = latest_part_;
    const Term left = comparison(depth);
    // Two tests of one value are what a compiler merges.
    if (random_.chance(70)) latest_part_ = start;
    return left.with(op, comparison(depth));
  }

 private:
  BinaryOp permitted(BinaryOp op) const {
    return scope_.palette.permits(feature_of(op), lang::promoted(type_)) ? op : BinaryOp::bit_xor;
  }

  /// Seldom the same one twice in a row, since most operations of a value with itself fold away.
  Term part() {
    const std::size_t step = random_.chance(15) ? 0 : 1 + random_.below(parts_.size() - 1);
    latest_part_ = (latest_part_ + step) % parts_.size();
    return parts_[latest_part_];
  }

  Term operand(int depth) { return value(operand_depth(scope_, depth)); }
  Term operand_or_constant(int depth) { return random_.chance(45) ? constant() : operand(depth); }

  Term integer(std::uint64_t bits) const {
    return scope_.draft.term(scope_.build.literal(type_, lang::canonical(type_.scalar, bits)));
  }
  Term number(double held) const { return scope_.draft.term(scope_.build.number(type_, held)); }

  Term constant() {
    if (type_.is_floating()) return number(random_.pick({0.0, 0.0, -0.0, 1.0, 1.0, -1.0, 0.5}));
    const std::uint64_t mask = low_bits(count_);
    const std::uint64_t most = low_bits(width_ - 1);
    return integer(random_.pick<std::uint64_t>({constant_, constant_, constant_ + 1, ~constant_,
                                                -constant_, mask, mask, ~mask, mask + 1, most,
                                                ~most, 0, 1, ~std::uint64_t{0}, count_, 255}));
  }

  /// The type that an operation which minds the sign is to see its operands as.
  Type draw_view() {
    const Type with_sign = integer_like(type_, true);
    const bool is_signed =
        type_.is_integral() && scope_.palette.permits(with_sign) && random_.chance(50);
    return is_signed ? with_sign : type_;
  }
  static Term seen_as(const Term& term, const Type& view) {
    return view.is_vector() ? term.as(view) : term.to(view);
  }

  Term comparison(int depth) {
    const auto op = static_cast<BinaryOp>(random_.between(
        static_cast<unsigned>(BinaryOp::less), static_cast<unsigned>(BinaryOp::not_equal)));
    const Type view = draw_view();
    const Term left = seen_as(operand(depth), view);
    const Term result = left.with(op, seen_as(operand_or_constant(depth), view));
    return random_.chance(scope_.palette.weight("not", 12)) ? result.with(UnaryOp::logical_not)
                                                            : result;
  }

  Term test(int depth) { return random_.chance(25) ? tests(depth - 1) : comparison(depth); }

  Term choice(int depth) {
    const Term condition = test(depth);
    const Term if_true = operand_or_constant(depth);
    return condition.choose(if_true, operand_or_constant(depth));
  }

  bool may_call(const char* name, const Type& view) const {
    return scope_.palette.permits(name, view) &&
           scope_.palette.permits(feature_of(lang::find_builtin(name)->family));
  }

  Term call(const char* name, const Type& view, unsigned arity, int depth) {
    if (!may_call(name, view)) return choice(depth);
    Nodes arguments{seen_as(operand(depth), view).to(view)};
    if (arity == 2) arguments.push_back(seen_as(operand_or_constant(depth), view).to(view));
    return seen_as(scope_.draft.term(scope_.build.builtin_call(name, view, std::move(arguments))),
                   type_);
  }

  Term arithmetic(int depth) {
    const BinaryOp op = permitted(random_.pick(
        {BinaryOp::add, BinaryOp::add, BinaryOp::subtract, BinaryOp::subtract, BinaryOp::multiply,
         BinaryOp::bit_and, BinaryOp::bit_and, BinaryOp::bit_or, BinaryOp::bit_xor}));
    Term left = operand(depth);
    // Two ushorts are multiplied as ints, which may overflow.
    if (op == BinaryOp::multiply) left = left.to(integer_like(lang::promoted(type_), false));
    return left.with(op, operand_or_constant(depth));
  }

  Term shift(int depth) {
    const bool goes_left = random_.chance(40);
    const Type view = goes_left ? type_ : draw_view();
    const Term shifted = seen_as(operand(depth), view);
    const Operand count =
        random_.chance(25) ? Operand(value(0))
                           : Operand(random_.pick({count_, count_, width_ - count_, width_ - 1,
                                                   random_.between(1, width_ / 8) * 8 % width_}));
    return seen_as(goes_left ? shifted << count : shifted >> count, type_);
  }

  Term division(int depth) {
    const Type view = draw_view();
    const BinaryOp op = permitted(random_.pick({BinaryOp::divide, BinaryOp::remainder}));
    std::uint64_t bits = random_.pick<std::uint64_t>(
        {constant_, low_bits(count_) + 1, ~low_bits(count_), count_ + 2});
    if (lang::canonical(integer_like(type_, true).scalar, bits) + 1 <= 2) bits = 3;
    const NodePtr divisor = scope_.build.literal(view, lang::canonical(view.scalar, bits));
    return seen_as(seen_as(operand(depth), view).with(op, divisor), type_);
  }

  /// Drops the high bits, and extends what is left with zeros or with its sign.
  Term truncation(int depth) {
    const unsigned bytes = std::max(width_ / 8 >> random_.between(1, 2), 1U);
    const Type narrow = numeric_type(lang::integer_scalar(bytes, random_.chance(60)), type_.lanes);
    return scope_.palette.permits(narrow) ? operand(depth).to(narrow) : arithmetic(depth);
  }

  Term integer_value(int depth) {
    const Palette& palette = scope_.palette;
    switch (random_.weighted({38, palette.weight("shift", 18), palette.weight("conditional", 12), 7,
                              palette.weight("cast", 10), palette.weight("divide", 5),
                              palette.weight("integer", 10), palette.weight("negate", 4),
                              palette.weight("complement", 4)})) {
      case 0: return arithmetic(depth);
      case 1: return shift(depth);
      case 2: return choice(depth);
      case 3: return seen_as(test(depth), type_);
      case 4: return truncation(depth);
      case 5: return division(depth);
      case 6: {
        if (random_.chance(12)) return call("clz", draw_view(), 1, depth);
        const char* name = random_.pick(
            {"min", "min", "max", "max", "add_sat", "sub_sat", "mul_hi", "rotate", "hadd"});
        return call(name, draw_view(), 2, depth);
      }
      case 7: return -operand(depth);
      default: return ~operand(depth);
    }
  }

  /// Holds a float between 0 or -1, and 1, which many machines do for free.
  Term saturation(int depth) {
    if (!may_call("fmin", type_) || !may_call("fmax", type_)) return choice(depth);
    const Term low = number(random_.pick({0.0, 0.0, -1.0}));
    const NodePtr raised = scope_.build.builtin_call("fmax", type_, {operand(depth), low});
    return scope_.draft.term(scope_.build.builtin_call("fmin", type_, {raised, number(1)}));
  }

  Term float_value(int depth) {
    const Palette& palette = scope_.palette;
    const unsigned sums = scope_.draft.rounds_loosely(type_.scalar) ? 0 : 25;
    switch (random_.weighted({sums, 10, palette.weight("conditional", 30),
                              palette.weight("math", 15), palette.weight("math", 12),
                              palette.weight("math", 8), 6, palette.weight("negate", 14)})) {
      case 0: {
        const BinaryOp op = random_.pick({BinaryOp::add, BinaryOp::subtract});
        const Term left = random_.chance(20) ? constant() : operand(depth);
        return left.with(op, operand_or_constant(depth));
      }
      case 1: {
        // These products are exact, so fusing them changes nothing.
        const Term factor = number(random_.pick({0.0, 1.0, -1.0}));
        return operand(depth) * factor;
      }
      case 2: return choice(depth);
      case 3: return call(random_.pick({"fmin", "fmax"}), type_, 2, depth);
      case 4:
        return call(random_.pick({"fabs", "fabs", "floor", "trunc", "ceil", "rint"}), type_, 1,
                    depth);
      case 5: return saturation(depth);
      case 6: return test(depth).to(type_);
      default: return -operand(depth);
    }
  }

  Scope& scope_;
  Random& random_;
  Type type_;
  unsigned width_;
  std::vector<Term> parts_;  ///< The operands, and some operations on them.
  unsigned count_;           ///< Of shifts, and the length of masks.
  std::uint64_t constant_;
  std::size_t latest_part_ = 0;
};

Pattern pattern_of_leaves(Scope& scope, const Type& type, const Bound& need) {
  const Term first = grow_variable(scope, type, need).term;
  return {scope, first, grow_variable(scope, type, need).term};
}

Type pattern_type(const Type& type) {
  return type.is_floating() ? type : integer_like(type, false);
}

}  // namespace

Term spell_pattern(Scope& scope, const Term& first, const Term& second, int depth) {
  return Pattern(scope, first, second).value(depth);
}

std::optional<Value> grow_pattern(Scope& scope, const Type& type, const Bound& need, int) {
  const Type operands = pattern_type(type);
  if (!scope.palette.permits(operands) || (type.is_floating() && need.grade == Grade::whole))
    return std::nullopt;
  const Bound bound =
      type.is_floating() && need.grade >= Grade::exact ? exact_bound : usual_bound(operands.scalar);
  return Value{pattern_of_leaves(scope, operands, bound).value(2), bound};
}

Term grow_pattern_condition(Scope& scope) {
  Type operands = pattern_type(numeric_type(scope.palette.draw_scalar(scope.random)));
  if (!scope.palette.permits(operands)) operands = uint_type();
  Pattern pattern = pattern_of_leaves(scope, operands, exact_bound);
  return pattern.tests(scope.random.chance(30) ? 2 : 1);
}

}  // namespace cldelta::generator

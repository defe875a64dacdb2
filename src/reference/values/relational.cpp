#include "reference/values/arithmetic.h"
#include "reference/values/families.h"
#include "reference/values/float_operation.h"

namespace cldelta::reference::values {
namespace {

using lang::BinaryOp;

Lane bitwise(BinaryOp op, Scalar type, const Lane& left, const Lane& right) {
  Evaluation evaluation;
  return integer_arithmetic(op, type, left, type, right, evaluation);
}

/// A test of one float, whose answer can change only at zero, the least normal number and infinity.
LaneFunction float_class_test(const Format& format, bool (*test)(const Format&, double)) {
  return [&format, test](const Lane* arguments, Evaluation& evaluation) {
    FloatOperation operation(evaluation);
    const FloatSet set = operation.read(format, arguments[0]);
    bool seen[2] = {};
    for_each_box(pieces_of(format, set), [&](const Box& box) {
      for_each_corner(box, [&](double x, double, double) { seen[test(format, x)] = true; });
    });
    return operation.truth(test(format, decode(format, arguments[0].bits)), seen[1], seen[0]);
  };
}

Lane sign_bit_of(const Format& format, const Lane& operand, Evaluation& evaluation) {
  FloatOperation operation(evaluation);
  const FloatSet set = operation.read(format, operand);
  const bool nominal = operand.bits & format.sign_bit;
  const bool is_open = set.nan && !operand.is_certain();
  return operation.truth(nominal, is_open || (set.has_numbers() ? std::signbit(set.low) : nominal),
                         is_open || (set.has_numbers() ? !std::signbit(set.high) : !nominal));
}

LaneFunction float_predicate(Operation operation, const Format& format) {
  constexpr std::pair<Operation, BinaryOp> comparisons[] = {
      {Operation::isequal, BinaryOp::equal},
      {Operation::isnotequal, BinaryOp::not_equal},
      {Operation::isgreater, BinaryOp::greater},
      {Operation::isgreaterequal, BinaryOp::greater_equal},
      {Operation::isless, BinaryOp::less},
      {Operation::islessequal, BinaryOp::less_equal}};
  const Scalar type = format.scalar;
  for (const auto& comparison : comparisons)
    if (operation == comparison.first)
      return [op = comparison.second, type](const Lane* x, Evaluation& evaluation) {
        return compare(op, type, x[0], x[1], evaluation);
      };
  if (operation == Operation::islessgreater)
    return [type](const Lane* x, Evaluation& evaluation) {
      return bitwise(BinaryOp::bit_or, Scalar::i32,
                     compare(BinaryOp::less, type, x[0], x[1], evaluation),
                     compare(BinaryOp::greater, type, x[0], x[1], evaluation));
    };
  if (operation == Operation::signbit)
    return [&format](const Lane* x, Evaluation& evaluation) {
      return sign_bit_of(format, x[0], evaluation);
    };
  if (operation == Operation::isfinite)
    return float_class_test(format, [](const Format&, double x) { return std::isfinite(x); });
  if (operation == Operation::isinf)
    return float_class_test(format, [](const Format&, double x) { return std::isinf(x); });
  if (operation == Operation::isnormal)
    return float_class_test(format, [](const Format& of, double x) {
      return std::isfinite(x) && std::fabs(x) >= of.least_normal;
    });
  LaneFunction is_nan =
      float_class_test(format, [](const Format&, double x) { return std::isnan(x); });
  if (operation == Operation::isnan) return is_nan;
  if (operation != Operation::isordered && operation != Operation::isunordered) return {};
  return [is_nan, flip = operation == Operation::isordered](const Lane* x, Evaluation& evaluation) {
    const Lane unordered =
        bitwise(BinaryOp::bit_or, Scalar::i32, is_nan(x, evaluation), is_nan(x + 1, evaluation));
    return with_constant(BinaryOp::bit_xor, Scalar::i32, unordered, flip);
  };
}

ValueFunction bind_any_or_all(BinaryOp op, Scalar type) {
  return [=](std::span<const Lane> arguments, std::span<Lane> results, Evaluation& evaluation) {
    results[0] = exact_lane(op == BinaryOp::bit_and);
    for (const Lane& lane : arguments)
      results[0] = bitwise(op, Scalar::i32, results[0],
                           compare(BinaryOp::less, type, lane, exact_lane(0), evaluation));
  };
}

Lane bits_selected(Scalar type, const Lane* arguments) {
  const Scalar bits = lang::integer_scalar(lang::byte_size(type), true);
  const Lane mask = reinterpret(type, bits, arguments[2]);
  if (mask.is_certain() && mask.bits == 0) return arguments[0];
  if (mask.is_certain() && mask.bits == ~std::uint64_t{0}) return arguments[1];
  const Lane inverse = with_constant(BinaryOp::bit_xor, bits, mask, ~std::uint64_t{0});
  const Lane kept =
      bitwise(BinaryOp::bit_and, bits, reinterpret(type, bits, arguments[0]), inverse);
  const Lane taken = bitwise(BinaryOp::bit_and, bits, reinterpret(type, bits, arguments[1]), mask);
  return reinterpret(bits, type, bitwise(BinaryOp::bit_or, bits, kept, taken));
}

/// From 1 to -1, which has the same canonical bits in every signed type.
Lane all_bits_if_true(const Lane& truth) {
  Evaluation evaluation;
  return integer_arithmetic(lang::UnaryOp::negate, Scalar::i32, truth, evaluation);
}

}  // namespace

ValueFunction bind_relational(const lang::Builtin& builtin, const lang::Signature& signature) {
  const Scalar type = signature.parameters[0].scalar;
  const bool is_vector = signature.parameters[0].is_vector();
  if (builtin.operation == Operation::any) return bind_any_or_all(BinaryOp::bit_or, type);
  if (builtin.operation == Operation::all) return bind_any_or_all(BinaryOp::bit_and, type);
  if (builtin.operation == Operation::bitselect)
    return lanewise(signature,
                    [type](const Lane* x, Evaluation&) { return bits_selected(type, x); });
  if (builtin.operation == Operation::select) {
    const Scalar condition = signature.parameters[2].scalar;
    return lanewise(signature, [=](const Lane* x, Evaluation& evaluation) {
      if (is_vector) return select_lane(condition, x[2], type, x[1], x[0]);
      const Lane truth = compare(BinaryOp::not_equal, condition, x[2], exact_lane(0), evaluation);
      return select_lane(Scalar::i32, all_bits_if_true(truth), type, x[1], x[0]);
    });
  }
  const LaneFunction predicate = float_predicate(builtin.operation, format_of(type));
  if (!predicate || !is_vector) return lanewise(signature, predicate);
  return lanewise(signature, [predicate](const Lane* x, Evaluation& evaluation) {
    return all_bits_if_true(predicate(x, evaluation));
  });
}

}  // namespace cldelta::reference::values

#include <array>
#include <string_view>

#include "reference/values/arithmetic.h"
#include "reference/values/families.h"
#include "reference/values/integer_operation.h"

namespace cldelta::reference::values {
namespace {

constexpr std::size_t dot_lanes = 4;

/// Four products of bytes overflow neither int nor uint.
Lane dot_of_bytes(Scalar type, const std::array<Scalar, 2>& bytes, const Lane* lanes) {
  Evaluation evaluation;
  Lane sum = exact_lane(0);
  for (std::size_t i = 0; i < dot_lanes; ++i) {
    const Lane product = integer_arithmetic(
        lang::BinaryOp::multiply, type, cast(bytes[0], type, lanes[i], evaluation), type,
        cast(bytes[1], type, lanes[dot_lanes + i], evaluation), evaluation);
    sum = integer_arithmetic(lang::BinaryOp::add, type, sum, type, product, evaluation);
  }
  return sum;
}

/// Only its name says how a packed form reads its words: "dot_4x8packed_us_int".
std::array<Scalar, 2> packed_bytes(std::string_view name) {
  const std::string_view signs = name.substr(name.rfind('_') - 2);
  return {lang::integer_scalar(1, signs[0] == 's'), lang::integer_scalar(1, signs[1] == 's')};
}

}  // namespace

ValueFunction bind_integer_dot(const lang::Builtin& builtin, const lang::Signature& signature) {
  const bool is_packed = builtin.operation == Operation::dot_4x8packed ||
                         builtin.operation == Operation::dot_acc_sat_4x8packed;
  const bool takes_bytes =
      (builtin.operation == Operation::dot || builtin.operation == Operation::dot_acc_sat) &&
      signature.parameters[0].lanes == dot_lanes && byte_size(signature.parameters[0].scalar) == 1;
  if (!is_packed && !takes_bytes) return {};
  const std::array<Scalar, 2> bytes =
      is_packed ? packed_bytes(builtin.name)
                : std::array{signature.parameters[0].scalar, signature.parameters[1].scalar};
  return [is_packed, bytes, type = signature.result.scalar,
          accumulates = signature.parameters.size() == 3](
             std::span<const Lane> arguments, std::span<Lane> results, Evaluation& evaluation) {
    std::array<Lane, 2 * dot_lanes> unpacked;
    for (std::size_t i = 0; is_packed && i < 2; ++i)
      repack(Scalar::u32, arguments.subspan(i, 1), bytes[i],
             std::span(unpacked).subspan(i * dot_lanes, dot_lanes));
    const Lane dot = dot_of_bytes(type, bytes, is_packed ? unpacked.data() : arguments.data());
    static constexpr IntegerRule saturating_sum{
        [](Scalar of, Wide a, Wide b, Wide) { return IntegerValue{saturated(of, a + b)}; }};
    results[0] = !accumulates ? dot
                              : apply_rule(saturating_sum, type,
                                           {{type, dot}, {type, arguments.back()}}, evaluation.node)
                                    .lane;
  };
}

}  // namespace cldelta::reference::values

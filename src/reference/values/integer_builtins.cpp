#include "reference/values/families.h"
#include "reference/values/integer_operation.h"

namespace cldelta::reference::values {
namespace {

using Result = IntegerValue;

std::uint64_t unsigned_bits(Scalar type, Wide value) {
  return wrapped_bits(lang::integer_scalar(lang::byte_size(type), false), value);
}

Wide high_half_of_product(Scalar type, Wide a, Wide b) {
  if (type != Scalar::u64) return a * b >> lang::bit_width(type);
  return static_cast<Wide>(static_cast<UnsignedWide>(a) * static_cast<UnsignedWide>(b) >> 64);
}

bool fits_24_bits(Scalar type, Wide value) {
  return lang::is_signed(type) ? value >= -(1 << 23) && value < 1 << 23 : value < 1 << 24;
}

bool overflows_signed(Scalar type, Wide value) {
  return lang::is_signed(type) && !limits_of(type).contains(value);
}

Result rotated(Scalar type, Wide value, Wide count, Wide) {
  const unsigned width = lang::bit_width(type);
  const auto left = static_cast<unsigned>(count) % width;
  const UnsignedWide bits = unsigned_bits(type, value);
  return {wrapped(type, static_cast<Wide>(bits << left | bits >> (width - left)))};
}

Result reversed(Scalar type, Wide value, Wide, Wide) {
  const std::uint64_t bits = unsigned_bits(type, value);
  Wide result = 0;
  for (unsigned i = 0; i < lang::bit_width(type); ++i) result = result << 1 | (bits >> i & 1);
  return {wrapped(type, result)};
}

Result multiplied_and_added_24(Scalar type, Wide a, Wide b, Wide c) {
  const Wide product = a * b;
  return {product + c, !fits_24_bits(type, a) || !fits_24_bits(type, b) ||
                           overflows_signed(type, wrapped(type, product) + c)};
}

IntegerRange bound_abs_diff(Scalar, const IntegerBox& box) {
  const Wide least = box[0].low - box[1].high;
  const Wide greatest = box[0].high - box[1].low;
  return {std::max({least, -greatest, Wide{0}}), std::max(greatest, -least)};
}

IntegerRange bound_bit_count(Scalar type, const IntegerBox&) { return {0, lang::bit_width(type)}; }

IntegerRange bound_mad24(Scalar type, const IntegerBox& box) {
  IntegerRange products{box[0].low * box[1].low, box[0].low * box[1].low};
  for (const Wide a : {box[0].low, box[0].high})
    for (const Wide b : {box[1].low, box[1].high}) products.add({a * b, a * b});
  // Where the product wraps, the corners do not show whether the sum can overflow.
  if (!limits_of(type).contains(products)) return limits_of(type);
  return {products.low + box[2].low, products.high + box[2].high};
}

struct IntegerBuiltin {
  Operation operation;
  IntegerRule rule;
};

constexpr IntegerBuiltin integer_builtin_rules[] = {
    {Operation::abs, {[](Scalar, Wide a, Wide, Wide) { return Result{a < 0 ? -a : a}; }}},
    {Operation::abs_diff,
     {[](Scalar, Wide a, Wide b, Wide) { return Result{a < b ? b - a : a - b}; }, bound_abs_diff}},
    {Operation::add_sat,
     {[](Scalar type, Wide a, Wide b, Wide) { return Result{saturated(type, a + b)}; }}},
    {Operation::sub_sat,
     {[](Scalar type, Wide a, Wide b, Wide) { return Result{saturated(type, a - b)}; }}},
    {Operation::hadd, {[](Scalar, Wide a, Wide b, Wide) { return Result{(a + b) >> 1}; }}},
    {Operation::rhadd, {[](Scalar, Wide a, Wide b, Wide) { return Result{(a + b + 1) >> 1}; }}},
    {Operation::min, {[](Scalar, Wide a, Wide b, Wide) { return Result{std::min(a, b)}; }}},
    {Operation::max, {[](Scalar, Wide a, Wide b, Wide) { return Result{std::max(a, b)}; }}},
    {Operation::clamp, {[](Scalar, Wide a, Wide low, Wide high) {
       return Result{std::min(std::max(a, low), high), low > high};
     }}},
    {Operation::clz, {[](Scalar type, Wide a, Wide, Wide) {
       return Result{Wide{lang::bit_width(type)} - std::bit_width(unsigned_bits(type, a))};
     }}},
    {Operation::ctz,
     {[](Scalar type, Wide a, Wide, Wide) {
        return Result{
            std::min<Wide>(std::countr_zero(unsigned_bits(type, a)), lang::bit_width(type))};
      },
      bound_bit_count}},
    {Operation::popcount,
     {[](Scalar type, Wide a, Wide, Wide) { return Result{std::popcount(unsigned_bits(type, a))}; },
      bound_bit_count}},
    {Operation::rotate, {rotated, [](Scalar type, const IntegerBox&) { return limits_of(type); }}},
    {Operation::bit_reverse,
     {reversed, [](Scalar type, const IntegerBox&) { return limits_of(type); }}},
    {Operation::mul_hi,
     {[](Scalar type, Wide a, Wide b, Wide) { return Result{high_half_of_product(type, a, b)}; }}},
    {Operation::mad_hi, {[](Scalar type, Wide a, Wide b, Wide c) {
       const Wide sum = high_half_of_product(type, a, b) + c;
       return Result{sum, overflows_signed(type, sum)};
     }}},
    {Operation::mad_sat, {[](Scalar type, Wide a, Wide b, Wide c) {
       return Result{saturated(type, product_of(a, b) + c)};
     }}},
    {Operation::mul24,
     {[](Scalar type, Wide a, Wide b, Wide) { return multiplied_and_added_24(type, a, b, 0); }}},
    {Operation::mad24, {multiplied_and_added_24, bound_mad24}},
    {Operation::upsample, {[](Scalar type, Wide high, Wide low, Wide) {
       return Result{(high << lang::bit_width(type)) + low};
     }}},
};

}  // namespace

ValueFunction bind_integer(const lang::Builtin& builtin, const lang::Signature& signature) {
  if (ValueFunction function = bind_bitfield(builtin, signature)) return function;
  if (ValueFunction function = bind_integer_dot(builtin, signature)) return function;
  const auto* const row = std::find_if(
      std::begin(integer_builtin_rules), std::end(integer_builtin_rules),
      [&](const IntegerBuiltin& known) { return known.operation == builtin.operation; });
  if (row == std::end(integer_builtin_rules)) return {};
  // An absent operand is an exact zero of the first one's type.
  std::array<Scalar, 3> types;
  for (std::size_t i = 0; i < types.size(); ++i)
    types[i] = signature.parameters[i < signature.parameters.size() ? i : 0].scalar;
  const Scalar result = signature.result.scalar;
  return lanewise(signature, [=](const Lane* lanes, Evaluation& evaluation) {
    return apply_rule(row->rule, result,
                      {{types[0], lanes[0]}, {types[1], lanes[1]}, {types[2], lanes[2]}},
                      evaluation.node)
        .lane;
  });
}

}  // namespace cldelta::reference::values

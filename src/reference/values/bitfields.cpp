#include "reference/values/arithmetic.h"
#include "reference/values/families.h"
#include "reference/values/provenance.h"

namespace cldelta::reference::values {
namespace {

using lang::BinaryOp;

/// Lies within its integer, and may be empty.
struct Bitfield {
  unsigned offset = 0;
  unsigned count = 0;
};

Lane with_bitfield(Scalar type, const Lane& base, const Lane& inserted, Bitfield field) {
  if (field.count == 0) return base;
  const std::uint64_t mask = UINT64_MAX >> (64 - field.count) << field.offset;
  const Lane shifted = with_constant(BinaryOp::shift_left, type, inserted, field.offset);
  Evaluation evaluation;
  return integer_arithmetic(BinaryOp::bit_or, type,
                            with_constant(BinaryOp::bit_and, type, base, ~mask), type,
                            with_constant(BinaryOp::bit_and, type, shifted, mask), evaluation);
}

/// Extends the field's sign if `type` has one.
Lane bitfield_of(Scalar type, const Lane& base, Bitfield field) {
  if (field.count == 0) return exact_lane(0);
  const unsigned spare = lang::bit_width(type) - field.count;
  return with_constant(BinaryOp::shift_right, type,
                       with_constant(BinaryOp::shift_left, type, base, spare - field.offset),
                       spare);
}

}  // namespace

ValueFunction bind_bitfield(const lang::Builtin& builtin, const lang::Signature& signature) {
  const bool inserts = builtin.operation == Operation::bitfield_insert;
  if (!inserts && builtin.operation != Operation::bitfield_extract_signed &&
      builtin.operation != Operation::bitfield_extract_unsigned)
    return {};
  return [inserts, from = signature.parameters[0].scalar, type = signature.result.scalar](
             std::span<const Lane> arguments, std::span<Lane> results, Evaluation& evaluation) {
    const Lane& offset = arguments[arguments.size() - 2];
    const Lane& count = arguments.back();
    const bool fits = offset.bits + count.bits <= lang::bit_width(type);
    const Bitfield field =
        fits ? Bitfield{static_cast<unsigned>(offset.bits), static_cast<unsigned>(count.bits)}
             : Bitfield{};
    Provenance provenance(evaluation.node);
    provenance.take(offset);
    provenance.take(count);
    for (std::size_t i = 0; i < results.size(); ++i) {
      const Lane base = reinterpret(from, type, arguments[i]);
      results[i] = inserts ? with_bitfield(type, base, arguments[results.size() + i], field)
                           : bitfield_of(type, base, field);
      if (!fits || provenance.has_uncertain_operand())
        results[i] = provenance.unspecified(results[i].bits, Cause::open_result);
    }
  };
}

}  // namespace cldelta::reference::values

#include "generator/bound.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "case/data.h"

namespace cldelta::generator {

Bound usual_bound(Scalar scalar) {
  if (lang::is_float(scalar)) return finite_bound;
  if (scalar == Scalar::boolean) return {1, true};
  return {lang::bit_width(scalar) - lang::is_signed(scalar), !lang::is_signed(scalar)};
}

bool meets(const Bound& known, const Bound& needed) {
  if (known.grade > needed.grade) return false;
  return needed.grade != Grade::whole ||
         (known.bits <= needed.bits && (known.natural || !needed.natural));
}

Bound converted(const Bound& known, Scalar scalar) {
  if (lang::is_float(scalar))
    return known.grade == Grade::whole && known.bits > whole_float_bits(scalar) ? finite_bound
                                                                                : known;
  return meets(known, usual_bound(scalar)) ? known : usual_bound(scalar);
}

Bound tightened(Bound needed, Scalar scalar) {
  if (lang::is_float(scalar))
    return {std::min(needed.bits, whole_float_bits(scalar)), false, needed.grade};
  const Bound all = usual_bound(scalar);
  if (needed.grade != Grade::whole) return all;
  return {std::clamp(needed.bits, 1U, all.bits), needed.natural || all.natural};
}

Bound either(const Bound& first, const Bound& second) {
  return {std::max(first.bits, second.bits), first.natural && second.natural,
          std::max(first.grade, second.grade)};
}

Bound bound_of(Scalar scalar, std::uint64_t bits) {
  if (lang::is_integer(scalar)) {
    const bool negative = lang::is_signed(scalar) && bits >> 63;
    return {static_cast<unsigned>(std::bit_width(negative ? ~bits : bits)), !negative};
  }
  const double value = cases::float_value(scalar, bits);
  if (std::fabs(value) < 0x1p24 && value == std::trunc(value))
    return {
        bound_of(Scalar::i64, static_cast<std::uint64_t>(static_cast<std::int64_t>(value))).bits};
  return std::fabs(value) < 0x1p40 ? finite_bound : exact_bound;
}

}  // namespace cldelta::generator

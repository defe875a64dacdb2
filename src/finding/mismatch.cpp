#include "finding/mismatch.h"

#include "case/data.h"
#include "reference/explain.h"

namespace cldelta::finding {

std::vector<Mismatch> mismatches_of(const cases::Case& test,
                                    const reference::Judgement& judgement) {
  std::vector<Mismatch> mismatches;
  for (const reference::Difference& difference : judgement.differences)
    mismatches.push_back({test.buffers[difference.buffer].name, difference.cell, difference.scalar,
                          difference.expected, difference.actual,
                          reference::name_of_cell(test, {difference.buffer, difference.cell})});
  return mismatches;
}

bool is_sign_of_zero(const Mismatch& mismatch) {
  using Kind = cases::Allowed::Kind;
  const auto is_zero = [&](std::uint64_t bits) {
    return cases::float_value(mismatch.scalar, bits) == 0;
  };
  const cases::Allowed& expected = mismatch.expected;
  if (!lang::is_float(mismatch.scalar) || !is_zero(mismatch.actual)) return false;
  return expected.kind == Kind::range ? is_zero(expected.low) || is_zero(expected.high)
                                      : expected.kind != Kind::nan && is_zero(expected.nominal);
}

}  // namespace cldelta::finding

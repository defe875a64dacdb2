#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "case/case.h"
#include "reference/judge.h"

namespace cldelta::finding {

/// One scalar of a buffer that has a wrong value.
struct Mismatch {
  std::string buffer;
  std::uint64_t cell = 0;
  lang::Scalar scalar = lang::Scalar::i32;
  cases::Allowed expected;
  std::uint64_t actual = 0;  ///< Canonical bits.
  /// As the kernel would spell it: "out[1].sum.y". The first release stored none.
  std::string name;
};

std::vector<Mismatch> mismatches_of(const cases::Case& test, const reference::Judgement& judgement);

/// Whether it is a floating-point zero where the other zero is expected.
bool is_sign_of_zero(const Mismatch& mismatch);

}  // namespace cldelta::finding

#pragma once

#include <cstdint>
#include <vector>

#include "case/load.h"

namespace cldelta::interop {

/// One way to fill the gaps of a draft.
struct Guess {
  std::vector<std::uint64_t> global;
  std::vector<std::uint64_t> local;
  std::uint64_t integer = 0;  ///< For each integer passed by value.
  bool zero_data = false;     ///< In buffers, and for floats passed by value; else they vary.
  bool long_buffers = false;
};

/// The launches that the kernel's author may have meant, likeliest first.
std::vector<Guess> likely_guesses(const cases::Draft& draft);

/// The draft's case with the guess in its gaps. A buffer's first cells do not depend on its length.
cases::Case with_guess(const cases::Draft& draft, const Guess& guess);

}  // namespace cldelta::interop

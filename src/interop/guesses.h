#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <vector>

#include "case/load.h"
#include "interop/guessed_sizes.h"
#include "lang/parameter_uses.h"

namespace cldelta::interop {

/// A draft, with what its kernel tells of the arguments that it lacks. The draft must outlive it.
struct Gaps {
  explicit Gaps(const cases::Draft& unfinished);

  const cases::Draft& draft;
  const lang::KernelFlow flow;
  const std::vector<lang::ParameterUse> uses;
  const std::vector<LaunchSizes> sizes;  ///< Likeliest first.

  const lang::Node& parameter(std::uint32_t index) const { return flow.kernel().child(index); }
  bool lacks(std::uint32_t index) const;
  /// Whether it is passed by value, and so has a number.
  bool is_value(std::uint32_t index) const;
  /// Whether it is a global or constant buffer, or an image, and so has a fill and a growth.
  bool is_memory(std::uint32_t index) const;
};

/// What a buffer holds.
enum class Fill : std::uint8_t {
  varied,    ///< Small and positive, so that a cell can serve as an index or a divisor.
  counting,  ///< 0, 1, 2..., so that no two indices are equal.
  mixed,     ///< Of both signs, with zeros, and up to a few hundred.
  zeros,
};

/// One way to fill the gaps of a draft. Maps are by a parameter's position, and hold only what is
/// not as usual.
struct Guess {
  LaunchSizes sizes;
  std::int64_t extent = 0;  ///< The usual value of a bound or a stride.
  std::map<std::uint32_t, std::int64_t> numbers;
  std::map<std::uint32_t, Fill> fills;
  std::map<std::uint32_t, unsigned> growth;  ///< From 0 to `most_growth`.

  /// From 0 to `most_brevity`: how far the launch is cut down, since the kernel is a slow one.
  unsigned brevity = 0;

  auto operator<=>(const Guess&) const = default;
};
inline constexpr unsigned most_growth = 2;
inline constexpr unsigned most_brevity = 2;

/// The guess with these sizes, cut down to its brevity, and with the extent that goes with them.
Guess with_sizes(Guess guess, const LaunchSizes& sizes);

/// The value that the guess gives the integers of a parameter passed by value.
std::int64_t number_for(const Gaps& gaps, const Guess& guess, std::uint32_t index);

/// The draft's case with the guess in its gaps. A buffer's first cells do not depend on its length.
cases::Case with_guess(const Gaps& gaps, const Guess& guess);

}  // namespace cldelta::interop

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generator/inputs/subject.h"
#include "generator/random.h"

// Other sizes for a kept case. What is tied to a size in the case changes with it.
namespace cldelta::generator {

/// One size of the problem, such as an image's width. Sizes that are equal in the case are taken
/// for one, so a square stays square.
struct Axis {
  std::uint64_t length = 0;
  std::vector<std::size_t> dimensions;  ///< Those of the launch that cover it.
  /// The integer arguments that are the length, a global size, a number of groups, or a multiple.
  std::vector<std::uint32_t> scalars;
  /// The kernel compares its ids with the length, which then need not fill whole groups.
  bool is_guarded = false;
  std::optional<NumberRange> declared;  ///< By the user, for whom each length in it is usual.
};

/// Those that no pin holds fast.
std::vector<Axis> axes_of(const Subject& subject);

struct NewSize {
  std::uint64_t size = 0;
  bool is_usual = false;  ///< Nothing in the case suggests that the program would not give it.
};

/// Nothing if the draw gave no other length that is worth its cost.
std::optional<NewSize> draw_length(const Subject& subject, const Axis& axis, Random& random);

/// Gives `test` that length, and says so in a few words. A buffer grows to the most that it may
/// need, by repeating its contents, and never shrinks.
std::string set_length(const Subject& subject, const Axis& axis, std::uint64_t length,
                       cases::Case& test);

/// Another first local size, for a kernel that asks for it or cannot tell.
std::optional<NewSize> draw_local_size(const Subject& subject, Random& random);
std::string set_local_size(const Subject& subject, std::uint64_t size, cases::Case& test);

}  // namespace cldelta::generator

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "generator/inputs/sizes.h"
#include "generator/inputs/subject.h"

namespace cldelta::generator {

/// One way in which an input differs from its case.
struct Change {
  enum class Kind : std::uint8_t { length, local_size, contents };
  Kind kind{};
  std::uint32_t target = 0;  ///< The axis, or the parameter.
  std::uint64_t value = 0;   ///< The size, or the random seed of the contents.
  bool is_usual = false;     ///< The user's program is likely to do the same.
};

struct Input {
  cases::Case test;                  ///< With the case's own source.
  std::vector<std::string> changes;  ///< For the user: "global = 96, n = 70".
};

/// The inputs of one kept case. Safe to read from several threads.
class InputSpace {
 public:
  explicit InputSpace(Subject subject);

  const Subject& subject() const { return subject_; }

  /// Options to add to the case's own; those for round 0 are none.
  std::string options_for(std::uint64_t round, const lang::Target& target) const;
  /// At most one change of size, and then a few of contents. Most draws hold only usual changes.
  /// Sizes come from `sizes`, so that inputs can share them: a driver may build again for each.
  std::vector<Change> draw(Random& sizes, Random& contents) const;
  /// Any of the changes of a draw can be left out.
  Input input(std::span<const Change> changes, const std::string& options) const;

  /// For the user: what varies together, what varies alone, and what stays.
  std::string describe() const;

 private:
  Subject subject_;
  std::vector<Axis> axes_;
  std::vector<std::uint32_t> usual_;    ///< Parameters whose contents vary.
  std::vector<std::uint32_t> unusual_;  ///< Those that may get contents beyond the likely ones.
};

}  // namespace cldelta::generator

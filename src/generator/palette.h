#pragma once

#include <string_view>
#include <vector>

#include "generator/catalogue.h"
#include "generator/features.h"
#include "generator/random.h"

namespace cldelta::generator {

/// The part of the language that one variant draws on. It is a random subset, since a kernel that
/// has everything has too little of anything, and one failure in it hides the rest.
class Palette {
 public:
  Palette(const lang::Target& target, const Features& wanted, Features banned, Random& random);

  /// Whether the feature is not banned.
  bool permits(std::string_view feature) const;
  bool permits(std::string_view operation, const Type& operand) const;
  bool permits(const Type& numeric) const;
  bool permits(const Overload& overload) const;
  bool permits_all(const Features& features) const;
  bool wants(std::string_view feature) const;
  /// Whether it is in the subset. The empty name is.
  bool has(std::string_view feature) const;
  /// `usual` for a feature in the subset, more for a wanted one, else 0.
  unsigned weight(std::string_view feature, unsigned usual) const;

  /// A number below `limit` that stays the same for one question throughout the variant.
  unsigned habit(std::string_view question, unsigned limit) const {
    return static_cast<unsigned>(mix(salt_, question) % limit);
  }

  Scalar draw_integer(Random& random) const { return random.pick(integers_); }
  Scalar draw_scalar(Random& random) const { return random.pick(scalars_); }
  unsigned draw_lanes(Random& random) const { return random.pick(lanes_); }
  Type draw_numeric(Random& random) const;
  /// One that is permitted; a wanted one if there is any; null if none is found.
  const Overload* draw_overload(Random& random, const Overloads& overloads) const;
  /// The same from one of several lists, each as likely as the others unless one has a wanted
  /// builtin.
  const Overload* draw_overload(Random& random, const std::vector<Overloads>& lists) const;

 private:
  Features wanted_;
  Features banned_;
  std::uint64_t salt_;
  unsigned share_;
  std::vector<Scalar> integers_;
  std::vector<Scalar> scalars_;
  std::vector<unsigned> lanes_;
};

}  // namespace cldelta::generator

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "reducer/search/labels.h"

namespace cldelta::reducer {

/// How much of a node a move takes away. Each includes those before it.
enum class Loss : std::uint8_t {
  syntax,   ///< The text goes; the same values are computed, and are as hidden from a compiler.
  opacity,  ///< The values stay, but a compiler can now see them.
  meaning,  ///< The values change.
};

/// One aspect of one piece of the case: something that a failure may need.
using Atom = std::uint32_t;

constexpr Atom atom_of(Label label, Loss aspect) { return 3 * label + static_cast<Atom>(aspect); }

/// What the candidates so far suggest about which atoms the failure needs. A candidate that lost
/// the failure lacked one such atom; as others of its atoms are removed, suspicion gathers on the
/// rest.
class Beliefs {
 public:
  /// The atoms that a candidate lacked when it lost the failure, less those that have since gone
  /// for good.
  struct LostSet {
    std::vector<Atom> atoms;
    std::uint64_t tokens = 0;  ///< The size of the case then.
  };
  struct Prior {
    Atom atom = 0;
    double risk = 0;
  };

  void note_lost(std::vector<Atom> lost, std::uint64_t tokens);
  /// For a candidate that failed as it should, but was not the one taken.
  void note_kept(std::span<const Atom> lost);

  /// Makes all priors lower if a candidate did better than its chance, and higher if it did worse.
  void calibrate(double chance, bool survived);

  /// Starts over for a new best case, which has just these atoms.
  void set_atoms(std::vector<Prior> priors);
  /// Works the notes made since into the risks.
  void update();

  /// Minus the logarithm of the chance that the failure survives the atom's loss.
  double risk(Atom atom) const { return risks_[atom]; }
  const std::vector<LostSet>& lost_sets() const { return lost_sets_; }
  /// No atom is as high.
  std::size_t atom_limit() const { return risks_.size(); }

 private:
  std::vector<Prior> priors_;
  double caution_ = 1;
  std::vector<double> risks_;  ///< By atom; 0 for one that is gone.
  std::vector<bool> cleared_;
  std::vector<LostSet> lost_sets_;
};

}  // namespace cldelta::reducer

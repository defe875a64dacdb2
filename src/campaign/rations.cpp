#include "campaign/rations.h"

#include <algorithm>

namespace cldelta::campaign {

void ReductionRation::begin(double testing) {
  constexpr unsigned free_tries = 2;
  constexpr unsigned most_doublings = 4;
  const unsigned doublings =
      std::min(known_in_a_row_ - std::min(known_in_a_row_, free_tries), most_doublings);
  next_ = testing + usual_seconds_ * ((1U << doublings) - 1);
}

void ReductionRation::end(double seconds, bool was_known) {
  usual_seconds_ += (seconds - usual_seconds_) / 4;
  known_in_a_row_ = was_known ? known_in_a_row_ + 1 : known_in_a_row_ / 2;
}

}  // namespace cldelta::campaign

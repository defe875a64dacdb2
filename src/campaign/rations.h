#pragma once

namespace cldelta::campaign {

// Two kinds of work that seldom pay are rationed. `testing` is the time that all jobs have spent
// testing so far, so a ration grows only while tests are run. Times are in seconds.

/// To confirm a hang takes five timeouts, and most turn out to be a slow compiler. So hangs are
/// taken up one at a time, and get a tenth as much time as testing.
class HangRation {
 public:
  explicit HangRation(double timeout) : confirmation_(5 * timeout) {}

  bool allows(double testing) const {
    return !is_busy_ && 10 * spent_ + 3 * confirmation_ <= testing;
  }
  void begin() { is_busy_ = true; }
  void end(double seconds) {
    is_busy_ = false;
    spent_ += seconds;
  }

 private:
  double confirmation_;
  double spent_ = 0;
  bool is_busy_ = false;
};

/// Spaces out the reductions of a device's failures once they keep ending in known bugs.
class ReductionRation {
 public:
  bool allows(double testing) const { return testing >= next_; }
  void begin(double testing);
  void end(double seconds, bool was_known);

 private:
  unsigned known_in_a_row_ = 0;
  double usual_seconds_ = 10;
  double next_ = 0;
};

}  // namespace cldelta::campaign

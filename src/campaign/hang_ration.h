#pragma once

namespace cldelta::campaign {

/// To confirm a hang takes five timeouts, and most turn out to be a slow compiler. So hangs are
/// taken up one at a time, and get a tenth as much time as testing. Times are in seconds.
class HangRation {
 public:
  explicit HangRation(double timeout) : confirmation_(5 * timeout) {}

  /// `testing` is the time that all jobs have spent testing so far.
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

}  // namespace cldelta::campaign

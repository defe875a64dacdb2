#pragma once

#include <string>

#include "campaign/stopwatch.h"
#include "report/status.h"

namespace cldelta::cli {

/// A campaign's progress on stderr: in a terminal a screen that is redrawn in place and goes when
/// this does, elsewhere a plain line now and then.
class StatusDisplay {
 public:
  StatusDisplay();
  ~StatusDisplay() { erase(); }

  void show(const history::Campaign& campaign, const report::Activity& activity);
  /// A line that stays, above the screen.
  void say(const std::string& news);

 private:
  void erase();

  const campaign::Stopwatch clock_;
  bool is_terminal_;
  double next_ = 0;
  std::size_t lines_shown_ = 0;
};

}  // namespace cldelta::cli

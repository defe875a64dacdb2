#pragma once

#include <optional>
#include <string>
#include <vector>

#include "history/campaign.h"

namespace cldelta::report {

/// What a running campaign is doing now.
struct Activity {
  std::optional<double> seconds_left;
  std::optional<std::uint64_t> tests_wanted;
  /// The devices of this run, by id: "" for one at work, else why it is not.
  std::map<std::string, std::string> devices;
  std::vector<std::string> reductions;  ///< A line for each that is under way.
  std::size_t unconfirmed = 0;          ///< Failures that wait to be confirmed.
};

struct Terminal {
  std::size_t columns = 80;
  std::size_t rows = 24;
  bool colour = false;
};

/// Lines that fit the terminal, with a row to spare.
std::vector<std::string> status_screen(const history::Campaign& campaign, const Activity& activity,
                                       const Terminal& terminal);

/// One line, for a log.
std::string status_line(const history::Campaign& campaign, const Activity& activity);

}  // namespace cldelta::report

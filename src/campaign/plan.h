#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "campaign/steering.h"

// What a campaign does next, as a function of plain values. Times are in seconds.
namespace cldelta::campaign {

/// An entry whose reduction has run out of time this often is left as it is.
inline constexpr std::uint64_t most_reductions = 2;

/// All that the choice depends on.
struct Situation {
  struct Device {
    bool is_left_alone = false;
    double paused_until = 0;
    double load = 0;  ///< The time that its tests have had in this run, with those under way.
    double seconds_per_test = 0;
    double seconds_reducing_wrong_results = 0;
    double seconds_reducing_others = 0;
  };

  /// A failure that waits to be confirmed.
  struct Suspect {
    FailureKind kind;
    double novelty = 1;  ///< See KnownFeatures::novelty.
    bool has_large_array = false;
    std::size_t source_size = 0;
    std::size_t entries_of_its_kind = 0;
    bool is_kind_being_confirmed = false;
    bool is_only_entry_being_reduced = false;  ///< Its kind has one entry, and a job reduces that.
  };

  /// A confirmed failure that is not reduced yet.
  struct Entry {
    std::string id;
    FailureKind kind;
    std::optional<std::size_t> device;  ///< Its place in `devices`, if this run has the device.
    bool is_finding = false;
    double novelty = 1;
    std::uint64_t tokens = 0;
    std::uint64_t reductions = 0;  ///< That ran out of their time.
    bool is_being_reduced = false;
    bool is_put_off = false;  ///< Until the next run.
    /// Set while its reduction waits for its next slice: the time that it may still take.
    std::optional<double> stopped_with;
  };

  /// Of all jobs, over all runs of the campaign.
  struct Time {
    double generating = 0;
    double testing = 0;
    double confirming = 0;
    double reducing = 0;
    double on_hangs = 0;  ///< Part of confirming and reducing.
  };

  // What the user asked for.
  unsigned jobs = 1;
  bool reduces = true;
  double timeout = 0;
  std::uint64_t tests_wanted = UINT64_MAX;

  double now = 0;  ///< Since this run began.
  std::optional<double> seconds_left;
  std::uint64_t tests = 0;
  std::uint64_t tests_underway = 0;
  std::size_t jobs_underway = 0;    ///< Without a reduction that waits for its next slice.
  double reducing_since_tests = 0;  ///< Since a batch last ended.
  std::size_t hangs_underway = 0;   ///< Jobs that confirm or reduce one.
  Time time;
  std::vector<Device> devices;
  std::vector<Suspect> suspects;
  std::vector<Entry> entries;
};

/// Start nothing until a job ends or time passes.
struct Wait {};
/// Nothing runs, and nothing is left to start.
struct Finish {};

struct RunTests {
  std::size_t device = 0;
  std::uint64_t most = 0;
};

struct Confirm {
  std::size_t suspect = 0;
  /// If not, too many of its kind wait to be reduced. It is then only matched against the known
  /// bugs, since steering needs their hits.
  bool may_become_entry = true;
};

struct Reduce {
  std::string id;
  std::size_t device = 0;
  double seconds = 0;
  bool has_full_time = true;  ///< The end of the run does not cut it short, so it counts as a try.
  std::optional<double> slice;  ///< After this it stops, until it is resumed.
};

/// Gives a reduction its next slice.
struct Resume {
  std::string id;
  double slice = 0;
};

using Action = std::variant<Wait, Finish, RunTests, Confirm, Reduce, Resume>;

Action next_action(const Situation& state);

/// With one job, reductions and tests take turns of about this long.
inline constexpr double slice_seconds = 5;

/// No reduction is begun with less time than this.
inline constexpr double least_reduction_seconds = 4;

}  // namespace cldelta::campaign

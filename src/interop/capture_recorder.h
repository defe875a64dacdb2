#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "capture/records.h"
#include "case/case.h"
#include "interop/capture.h"
#include "interop/capture_results.h"
#include "interop/captured_sequence.h"
#include "lang/target.h"

namespace cldelta::interop {

/// Turns the layer's records into case files.
class CaptureRecorder {
 public:
  /// `scratch` is an empty folder for its own use.
  CaptureRecorder(const CaptureSettings& settings, std::string scratch);

  /// The answer to a record. Trouble with one launch is noted, not thrown.
  std::string take(capture::Record record);

  Capture finish(bool has_program_crashed);

 private:
  struct Program {
    cases::Case test;
    std::string problem;     ///< Why its launches cannot be saved.
    std::string build_file;  ///< Empty once it is removed.
    bool has_built = false;
    std::optional<std::string> refusal;
    capture::DeviceFacts device;
    std::vector<std::uint64_t>
        units;  ///< The compiled programs that it was linked from, or itself.
  };

  std::uint64_t answer(const capture::Attached&);
  std::uint64_t answer(const capture::Building& building);
  std::uint64_t answer(const capture::Linking& linking);
  std::uint64_t answer(const capture::Built& built);
  std::uint64_t answer(const capture::BinaryTaken& binary);
  std::uint64_t answer(const capture::BinaryGiven& binary) const;
  std::uint64_t answer(const capture::Offer& offer);
  std::uint64_t answer(capture::Snapshot& snapshot);
  std::string answer(const capture::Probed& probed);
  std::uint64_t answer(capture::Returned& returned);

  std::string resolved_source(const capture::Building& building) const;
  std::string save(const cases::Case& test, const cases::Recording& recording,
                   const std::string& stem) const;
  void add_step(const cases::Case& launch, const capture::Snapshot& snapshot,
                const lang::Target& target);
  void save_sequence(std::string ending);
  std::string unused_path(const std::string& stem) const;
  void save_build(Program& program) const;
  void note_uncaptured(const std::string& kernel, std::uint64_t launch, const std::string& reason);
  static void drop_build_file(Program& program);

  const CaptureSettings& settings_;
  std::string scratch_;
  std::deque<Program> programs_;
  std::map<std::string, std::uint64_t> program_numbers_;
  std::map<std::uint64_t, std::uint64_t> program_of_binary_;
  /// By number, the wanted launches whose snapshots have not come yet.
  std::map<std::uint64_t, capture::Offer> awaited_;
  /// Likewise, the saved ones that may still return.
  std::map<std::uint64_t, PendingRecording> running_;
  PendingRecording::KnownMacros known_macros_;
  std::set<std::size_t> launch_hashes_;
  std::map<std::pair<std::uint64_t, std::string>, std::uint64_t> saved_of_kernel_;
  CapturedSequence sequence_;
  Capture capture_;
};

}  // namespace cldelta::interop

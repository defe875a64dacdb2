#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace cldelta::interop {

struct CapturedCase {
  std::string file;
  std::string kernel;        ///< Empty for a case that only builds.
  std::uint64_t launch = 0;  ///< 0 likewise.
  /// The first error of its log, if the program's build failed.
  std::optional<std::string> refusal;
  /// Of a sequence: the launch of each step. `kernel` and `launch` are then the first step's.
  std::vector<std::uint64_t> steps;
  std::string ending;  ///< Why a sequence ends before the next launch that was wanted.
};

struct CaptureSettings {
  std::string folder;
  std::vector<std::string> kernels;  ///< Shell patterns; none for every kernel.
  /// Ranges of launch numbers, which count all of the program's from 1. A launch that is asked for
  /// by number is saved even if it is a repeat, or past `cases_per_kernel`.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> launches;
  std::uint64_t cases_per_kernel = 10;
  std::uint64_t bytes_per_launch = 256 << 20;
  bool as_sequence = false;       ///< The launches become the steps of as few cases as they can.
  bool output_to_stderr = false;  ///< Where the program's stdout goes.
  /// Called while the program waits, once a case has what its launch returned. The case is removed
  /// unless this returns true.
  std::function<bool(const CapturedCase&)> keeps;
};

/// Launches that passed the filters, and were not saved for one reason.
struct Uncaptured {
  std::string kernel;
  std::string reason;
  std::uint64_t first_launch = 0;
  std::uint64_t count = 0;
};

struct Capture {
  std::vector<CapturedCase> cases;
  std::vector<Uncaptured> uncaptured;
  std::uint64_t launches = 0;
  std::uint64_t repeats = 0;
  bool was_attached = false;  ///< Whether an ICD loader took the layer at all.
  int exit_status = 0;
  int signal = 0;  ///< That ended the program, if one did.
};

/// Runs a program, on this process's streams and terminal, and saves its launches as cases. Each is
/// on disk before its launch is enqueued, unless the program could not be made to wait then. A
/// program's source is on disk before its build, as a case that only builds; that case stays if no
/// launch replaces it and the build or the program fails.
Capture capture_program(const std::vector<std::string>& command, const CaptureSettings& settings);

}  // namespace cldelta::interop

#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "case/case.h"
#include "lang/target.h"
#include "reference/reference.h"

namespace cldelta::oracle {
struct Examined;
}

// A case as a program or test that needs no cldelta. Each judges by the case's own expectations. A
// format that cannot hold the case throws, saying what is missing.
namespace cldelta::interop {

struct ExportSettings {
  std::string description;  ///< For the opening comment: what goes wrong, and where.
  /// Part of the platform's or device's name, for when the program is given none. Empty: the
  /// program tries every device.
  std::string device;
  /// Set before OpenCL is loaded, unless the user has set them. Those that make Mesa offer its
  /// software devices need not be listed.
  std::vector<std::pair<std::string, std::string>> environment;
  unsigned timeout_seconds = 60;  ///< A device that takes longer has hung.
  /// A C program for a known failure is shorter without these, unless that is how it fails.
  bool guards_buffers = true;  ///< Look for writes past a buffer's end.
  bool shows_build_log = true;
  /// If set, a C program builds the SPIR-V module in this file, and not the source.
  std::string module_file;
  /// If set, a C program reads its large data from files in its working folder, and this gets each.
  std::function<void(std::string name, std::string contents)> on_data_file;
};

/// C99 that builds with `cc repro.c -lOpenCL`, also with MinGW. The program exits 1 when the bug
/// shows (a wrong result, a refused build, an API error, a crash or a hang), 0 when it does not,
/// and 2 when no device could run the case, or had the sub-groups that its expectations are for.
std::string export_c(const cases::Case& test, const ExportSettings& settings = {});

/// A Python script that behaves likewise.
std::string export_pyopencl(const cases::Case& test, const ExportSettings& settings = {});

/// A .cl file for piglit's cl-program-tester.
std::string export_piglit(const cases::Case& test, const ExportSettings& settings = {});

/// The case with the reference's answer as its expectations, and with the local size that this
/// answer needs. Where the reference cannot run it or has doubts, it keeps its own; an invalid one
/// throws.
cases::Case with_right_answer(cases::Case test, const reference::Settings& settings = {});

/// Likewise, for a case that has been examined, as for one device and its sub-groups.
cases::Case with_right_answer(oracle::Examined examined);

}  // namespace cldelta::interop

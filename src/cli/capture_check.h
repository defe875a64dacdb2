#pragma once

#include <map>
#include <optional>
#include <string>

#include "cli/common.h"
#include "cli/large_launches.h"
#include "cli/output.h"
#include "interop/capture.h"

namespace cldelta::cli {

/// What `capture --check` adds: it judges each launch as it returns, and sums up at the end.
class CaptureCheck {
 public:
  CaptureCheck(const Arguments& arguments, const Output& output);

  /// Judges what the launch returned. Returns whether its case is worth keeping.
  bool judge(const interop::CapturedCase& saved);

  /// Runs again the cases that the recording leaves open, if this machine has their device. Then
  /// tells the verdicts, and adds them to the capture's document.
  void finish(const interop::Capture& capture, report::Json& document);

 private:
  struct Judged {
    interop::CapturedCase saved;
    oracle::CaseResult result;
    std::string selector;  ///< Of the device on which it failed again, if it did.
  };

  void replay(Judged& judged);
  std::string conclusion(const interop::Capture& capture, const Judged* first_wrong) const;

  const Output& output_;
  const device::Selection selection_;
  const bool keeps_all_;
  device::Pool pool_;
  oracle::Oracle oracle_;
  Progress progress_;
  LargeLaunches launches_;
  std::optional<std::vector<device::Device>> devices_;
  std::map<std::string, Judged> judged_;  ///< The kept cases, by file.
  std::map<std::pair<std::string, oracle::Verdict>, std::uint64_t> cases_of_kernel_;
  std::map<oracle::Verdict, std::uint64_t> dropped_;
  std::uint64_t passed_by_sample_ = 0;
};

}  // namespace cldelta::cli

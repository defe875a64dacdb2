#pragma once

#include <optional>
#include <string>
#include <vector>

#include "device/device.h"
#include "oracle/examine.h"
#include "oracle/result.h"

// What a launch prints with printf.
namespace cldelta::oracle {

struct PrintedJudgement {
  reference::Judgement judgement;           ///< Its outputs are lines.
  std::optional<PrintedMismatch> mismatch;  ///< If the text is none that is allowed.
};

/// Holds the text of a launch that ended well against the reference's or, beyond the reference,
/// the case's [expect]. Text that cannot be compared is `equal`, with a message that says why.
PrintedJudgement judge_text(const Examined& examined, const device::Device& device,
                            const launch::Outcome& outcome);

/// Where the text in the case's [expect] contradicts the run's, says how.
std::optional<std::string> printed_contradiction(const cases::Case& test,
                                                 const reference::Run& run);

/// What the reference prints, one work-item after another.
std::string nominal_text(const cases::Printout& printout);

/// A text's lines, sorted, since work-items print in any order.
std::vector<std::string> sorted_lines(const std::string& text);

bool calls_printf(const lang::Program& program);

}  // namespace cldelta::oracle

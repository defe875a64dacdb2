#pragma once

#include <string>
#include <vector>

#include "finding/finding.h"
#include "lang/program.h"

namespace cldelta::finding {

/// What a reduced kernel is about, sorted, with types and widths left out since one bug shows in
/// many: its library functions and control flow, and where those say little its operators and kinds
/// of data.
std::vector<std::string> traits_of(const lang::Program& program);

/// Whether the signature alone tells this bug from others, as an assertion or a build log does. A
/// wrong result, a hang or a bare signal needs the kernel's traits as well.
bool is_telling(oracle::Verdict verdict, const oracle::Signature& signature);

/// From the finding's kind of driver, verdict and signature, and its traits where those are needed.
std::string fingerprint_of(const Finding& finding);

}  // namespace cldelta::finding

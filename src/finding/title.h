#pragma once

#include <string>

#include "finding/finding.h"

namespace cldelta::finding {

/// One line that says what is wrong, with code in backquotes: "`(short)-a` gives 32768, not -32768,
/// when optimized". Without a gist, as for a large kernel, it has the verdict and the signature.
std::string title_of(const Finding& finding);

/// The section of the specification that sets a wrong result's expected value; empty if not known.
std::string section_of(const Finding& finding);

}  // namespace cldelta::finding

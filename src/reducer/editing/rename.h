#pragma once

#include "case/case.h"
#include "reference/reference.h"

namespace cldelta::reducer {

/// The case with names, and spellings of literals, that follow from its structure alone, so that
/// one bug reduces to one text. The kernel is `k`; a buffer is `out` if the run wrote it, else
/// `in`.
cases::Case with_canonical_names(const cases::Case& test, const reference::Run& run);

}  // namespace cldelta::reducer

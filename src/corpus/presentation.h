#pragma once

#include <string>

#include "corpus/regress.h"
#include "report/documents.h"

namespace cldelta::corpus {

/// For a terminal: what happened, and for a new failure the details. Empty for a plain pass.
std::string describe(const Result& result);

/// "12 cases: 1 newly failing, 2 still failing, 0 fixed, 9 passing, 0 skipped".
std::string summary_of(const Regression& regression);

report::Json to_json(const Regression& regression);

/// A test suite for each device. Only what newly fails is a failure; known failures are skipped.
std::string to_junit(const Regression& regression);
/// Whether a file that begins so is what `to_junit` gave.
bool is_junit_report(std::string_view beginning);

}  // namespace cldelta::corpus

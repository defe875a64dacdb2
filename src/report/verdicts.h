#pragma once

#include <string>

#include "oracle/result.h"
#include "report/documents.h"

namespace cldelta::report {

/// For a terminal: a line for each device that has something to say, with details indented below.
std::string describe(const std::string& name, const oracle::CaseResult& result);

/// One entry of `check --json`'s "cases".
Json to_json(const std::string& file, const oracle::CaseResult& result);

}  // namespace cldelta::report

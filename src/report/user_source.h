#pragma once

#include <cstddef>
#include <string>

#include "finding/user_source.h"
#include "report/documents.h"

namespace cldelta::report {

/// "workaround-1.patch" for the first of a finding's workarounds.
std::string patch_file_name(std::size_t workaround);

/// "util.h:12", or under a #line directive "filter.cl:7 (all.cl:212)".
std::string place_of(const finding::SurvivingLine& line);

/// One line for each, with its place and its text.
std::string listing_of(const std::vector<finding::SurvivingLine>& lines);

Json to_json(const finding::UserSource& source);
finding::UserSource user_source_from_json(const Json& json);

}  // namespace cldelta::report

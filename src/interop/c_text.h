#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "case/case.h"
#include "interop/exporting.h"

// Pieces of an exported C program.
namespace cldelta::interop {

std::string c_number(lang::Scalar scalar, std::uint64_t bits);
/// The items of an initializer.
std::string c_items(const PlainArray& array);
std::string c_list(const std::vector<std::uint64_t>& sizes);
/// "global[] = {8}, local[] = {4}"
std::string c_sizes(const cases::Step& step);
/// The properties of its queue.
std::string c_queue(const cases::Step& step);

/// Statements that skip a device without the version of the language, or the memory, that the case
/// needs. None for what every device has.
std::string c_needs(const cases::Case& test);
/// Likewise for the size of its work-groups, once there is a `kernel`.
std::string c_group_check(const cases::Step& step);
/// The condition that `error` tells of a limit that this case can run into.
std::string c_limit_errors(const cases::Case& test);

}  // namespace cldelta::interop

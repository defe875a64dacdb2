#pragma once

#include <string>
#include <vector>

namespace cldelta::lang {

/// The overloads of `dot` on 8-bit vectors, or those of dot_acc_sat.
std::vector<std::string> integer_dot_overloads(bool accumulates);

}  // namespace cldelta::lang

#pragma once

#include <functional>

#include "generator/vocabulary.h"

namespace cldelta::generator {

/// The program without those of its declarations that `may_go` accepts and nothing else names, and
/// without those that only they named. The parameters of a kernel count as declarations.
lang::Program without_unused(lang::Program program, const std::function<bool(const Node&)>& may_go);

}  // namespace cldelta::generator

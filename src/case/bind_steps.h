#pragma once

#include "case/case.h"
#include "case/header.h"

namespace cldelta::cases {

/// Gives a case whose steps name their kernels the [buffers], the arguments and the [expect] of its
/// header. If there is one step, the result is a case of one launch.
Case with_arguments_of_steps(Case test, const Header& header);

}  // namespace cldelta::cases

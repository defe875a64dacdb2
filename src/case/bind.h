#pragma once

#include "case/header.h"
#include "case/load.h"

namespace cldelta::cases {

/// Gives a case that has its program and sizes the kernel, arguments and expectations of a header.
Draft bind_header(Case test, const Header& header);

/// The case of a draft; throws, naming what is missing, if it has gaps.
Case completed(Draft draft);

}  // namespace cldelta::cases

#pragma once

#include "case/header.h"
#include "case/load.h"

namespace cldelta::cases {

/// Gives a case that has its program and sizes the kernel, arguments and expectations of a header.
Draft bind_header(Case test, const Header& header);

}  // namespace cldelta::cases

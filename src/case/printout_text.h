#pragma once

#include <string>
#include <string_view>

#include "case/header.h"
#include "case/printout.h"

// Printed text as an entry of [expect]; docs/case-format.md has the syntax.
namespace cldelta::cases {

constexpr std::string_view printout_key = "printf";

Printout read_printout(const Header& header, const Setting& entry);

/// The entry's value. It reads back as a printout that allows the same.
std::string printout_text(const Printout& printout);

}  // namespace cldelta::cases

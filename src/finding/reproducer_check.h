#pragma once

#include "finding/finding.h"

namespace cldelta::finding {

/// Builds repro.c where the device's worker runs, runs it once, and sets `reproducer_shows_bug`. It
/// leaves that unset without a C compiler and OpenCL's headers there, for a hang, and for a program
/// that needs other files.
void try_reproducer(oracle::Oracle& oracle, const device::Device& device, Finding& finding);

}  // namespace cldelta::finding

#pragma once

#include <vector>

#include "case/load.h"
#include "cli/flags.h"
#include "device/pool.h"
#include "device/select.h"
#include "oracle/oracle.h"

// Groups of flags that several commands take, and what they mean. For --json, see output.h.
namespace cldelta::cli {

/// --device, --device-file: for a command that looks for one device.
std::vector<Flag> device_flags(std::string_view help);
/// Those, and --variants
std::vector<Flag> device_flags();
device::Selection device_selection(const Arguments& arguments);

/// --jobs, --timeout
std::vector<Flag> effort_flags(
    std::string_view timeout_help = "for each build and each launch (default: 30s)");
/// From then on Ctrl-C makes the pool throw process::Cancelled, and sets the flag of
/// process::cancel_on_interrupt(). A command that lets it out exits 130.
unsigned jobs_given(const Arguments& arguments);
device::PoolSettings pool_settings(const Arguments& arguments);

Flag allow_flag();
/// For the reference alone, with what --allow overlooks.
reference::Settings allowing_settings(const Arguments& arguments, lang::Target target = {});

/// --allow, --run-invalid, --keep-hung-gpu, --step-limit, --tolerance
std::vector<Flag> validity_flags();
/// Adds one value of --allow.
void allow(oracle::Settings& settings, const std::string& name);
/// From those and --timeout.
oracle::Settings oracle_settings(const Arguments& arguments);

/// --global, --local, --kernel, --options, --arg
std::vector<Flag> launch_flags();
cases::Overrides launch_overrides(const Arguments& arguments);

}  // namespace cldelta::cli

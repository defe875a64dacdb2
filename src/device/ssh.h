#pragma once

#include <string>

#include "process/command.h"

namespace cldelta::device {

/// The command that starts cldelta-worker on `[USER@]HOST[:PORT]`. CLDELTA_SSH_CONFIG names a
/// configuration file for ssh, and CLDELTA_REMOTE_WORKER the worker's path on the host. Throws at a
/// name that ssh or a shell could take for anything else.
process::Command ssh_command(const std::string& host);

}  // namespace cldelta::device

#include "device/ssh.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <stdexcept>

#include "process/shell.h"

namespace cldelta::device {
namespace {

// ssh hands the name to a shell where its configuration has a ProxyCommand.
bool is_host_name(const std::string& host) {
  const auto is_allowed = [](unsigned char letter) {
    return std::isalnum(letter) || std::string_view("._-@:").find(letter) != std::string_view::npos;
  };
  return !host.empty() && host[0] != '-' && host.find("@-") == host.npos &&
         std::all_of(host.begin(), host.end(), is_allowed);
}

}  // namespace

process::Command ssh_command(const std::string& host) {
  if (!is_host_name(host))
    throw std::runtime_error(fmt::format(
        "'{}' is not a host name; write ssh:[USER@]HOST[:PORT], and put options in ~/.ssh/config",
        host));
  // A worker is in no terminal's foreground, so ssh cannot ask for a password.
  std::vector<std::string> arguments = {"ssh", "-T", "-oBatchMode=yes", "-oConnectTimeout=20",
                                        "-oServerAliveInterval=15"};
  if (const char* const configuration = getenv("CLDELTA_SSH_CONFIG"))
    arguments.insert(arguments.end(), {"-F", configuration});
  const bool has_port = std::count(host.begin(), host.end(), ':') == 1;
  const char* const worker = getenv("CLDELTA_REMOTE_WORKER");
  arguments.insert(arguments.end(), {"--", has_port ? "ssh://" + host : host,
                                     worker ? process::shell_word(worker) : "cldelta-worker"});
  return {.arguments = std::move(arguments)};
}

}  // namespace cldelta::device

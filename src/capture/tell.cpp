#include "capture/tell.h"

#include <sys/socket.h>
#include <sys/un.h>

#include <cstdlib>

#include "process/descriptor.h"

namespace cldelta::capture {

std::string ask(const Record& record) {
  static const std::string path = getenv(socket_variable) ? getenv(socket_variable) : "";
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  const process::Descriptor connection(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (path.empty() ||
      connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    return {};
  std::string bytes, answer;
  launch::wire::Writer(bytes).put(record);
  process::write_all(connection.get(), bytes);
  shutdown(connection.get(), SHUT_WR);
  while (process::read_some(connection.get(), answer)) continue;
  return answer;
}

std::uint64_t tell(const Record& record) { return std::strtoull(ask(record).c_str(), nullptr, 10); }

}  // namespace cldelta::capture

#include "interop/capture.h"

#include <sys/socket.h>
#include <sys/un.h>

#include <filesystem>

#include "interop/capture_recorder.h"
#include "process/descriptor.h"
#include "process/foreground.h"
#include "process/run.h"
#include "process/scratch.h"

namespace cldelta::interop {
namespace {

process::Descriptor listen_at(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.size() >= sizeof address.sun_path)
    throw std::runtime_error(path + " is too long for a socket; set TMPDIR to a shorter path");
  path.copy(address.sun_path, path.size());
  process::Descriptor listener(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener.get(), SOMAXCONN) != 0)
    process::throw_errno("cannot listen at " + path);
  return listener;
}

void serve_record(int listener, CaptureRecorder& recorder) {
  const process::Descriptor connection(accept4(listener, nullptr, nullptr, SOCK_CLOEXEC));
  if (!connection) return;
  capture::Record record;
  try {
    std::string bytes;
    while (process::read_some(connection.get(), bytes)) continue;
    launch::wire::Reader(bytes).get(record);
  } catch (const launch::wire::Malformed&) {
    return;  // The program died while it spoke.
  }
  process::write_all(connection.get(), recorder.take(std::move(record)));
}

std::vector<std::string> capturing_environment(const std::string& socket_path) {
  const char* const other_layers = getenv("OPENCL_LAYERS");
  return {"OPENCL_LAYERS=" + process::find_companion("libcldelta-capture.so") +
              (other_layers ? std::string(":") + other_layers : ""),
          std::string(capture::socket_variable) + "=" + socket_path,
          // Or they would load binaries.
          "PYOPENCL_NO_CACHE=1", "OPENCV_OPENCL_CACHE_ENABLE=0"};
}

}  // namespace

Capture capture_program(const std::vector<std::string>& command, const CaptureSettings& settings) {
  std::error_code error;
  std::filesystem::create_directories(settings.folder, error);
  if (error) throw std::system_error(error, "cannot make the folder " + settings.folder);
  const process::ScratchFolder scratch;
  const std::string socket_path = scratch.path() + "/socket";
  const process::Descriptor listener = listen_at(socket_path);
  CaptureRecorder recorder(settings, scratch.path());

  process::ForegroundProgram program({command, capturing_environment(socket_path)},
                                     settings.output_to_stderr);
  const process::Exit exit =
      program.wait(listener.get(), [&] { serve_record(listener.get(), recorder); });

  Capture capture = recorder.finish(exit.signal != 0);
  capture.signal = exit.signal;
  capture.exit_status = exit.status;
  return capture;
}

}  // namespace cldelta::interop

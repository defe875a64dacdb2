#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <exception>
#include <string_view>

#include "worker/runner.h"
#include "worker/supervisor.h"

int main(int count, char** arguments) {
  namespace worker = cldelta::worker;
  if (count == 3 && std::string_view(arguments[1]) == worker::runner_option) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // In case the driver closes the supervisor's lifeline.
    worker::run_driver(arguments[2]);
  }
  if (count > 1 || isatty(STDIN_FILENO)) {
    std::printf(
        "cldelta-worker runs kernels for cldelta, which starts it here or through ssh:\n"
        "  cldelta devices --device ssh:HOST\n"
        "It speaks versions 1 and 2 of their protocol on its standard streams.\n");
    return 0;
  }
  try {
    worker::supervise();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cldelta-worker: %s\n", error.what());
    return 1;
  }
}

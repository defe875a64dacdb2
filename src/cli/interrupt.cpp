#include "cli/interrupt.h"

#include <csignal>

namespace cldelta::cli {

const std::atomic<bool>& catch_interrupts() {
  static std::atomic<bool> interrupted = false;
  struct sigaction action = {};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  return interrupted;
}

}  // namespace cldelta::cli

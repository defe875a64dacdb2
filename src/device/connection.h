#pragma once

#include <chrono>
#include <stdexcept>
#include <string>

#include "device/device.h"
#include "launch/protocol.h"
#include "process/child.h"

namespace cldelta::device {

/// The worker went silent or away without a word on its driver.
struct ConnectionLost : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// One cldelta-worker, here, behind a command or at the far end of ssh. Members throw
/// ConnectionLost and process::Cancelled, after which the connection is of no more use.
class Connection {
 public:
  /// Starts the worker by the driver's host or command, and reads its greeting.
  Connection(const Driver& driver, const process::Cancellation* cancellation);
  ~Connection();

  const launch::Greeting& greeting() const { return greeting_; }

  launch::DriverReport ask(launch::Open open);
  /// For a Build or a Run, which the worker gives `timeout`.
  launch::Outcome ask(const launch::Message& step, std::chrono::milliseconds timeout);

 private:
  void read_banner(process::Deadline deadline);
  template <class Answer>
  Answer exchange(std::string request, std::chrono::milliseconds timeout);
  void await_worker(process::Deadline deadline);
  [[noreturn]] void give_up(const std::string& what);

  bool is_remote_;
  std::string place_;  ///< For messages: " on board". Empty for cldelta's own worker.
  process::Child child_;
  launch::Protocol protocol_ = launch::Protocol::version_1;  ///< Of its last message.
  launch::Greeting greeting_;
};

}  // namespace cldelta::device

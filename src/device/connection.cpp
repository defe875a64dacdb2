#include "device/connection.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "device/ssh.h"
#include "process/run.h"

namespace cldelta::device {
namespace {

/// The worker keeps the time itself. This much longer is allowed for a worker that cannot.
constexpr std::chrono::milliseconds worker_grace(launch::start_timeout_ms + 30'000);

void keep_last_complaints(std::string& text) {
  constexpr std::size_t kept = 2000;
  text.erase(0, text.size() - std::min(text.size(), kept));
}

process::Command worker_command(const std::string& host) {
  if (!host.empty()) return ssh_command(host);
  return {.arguments = {process::find_companion("cldelta-worker")}};
}

}  // namespace

Connection::Connection(const std::string& host, const process::Cancellation* cancellation)
    : host_(host), child_(worker_command(host), process::Child::Group::outlives_us, cancellation) {
  try {
    read_banner(std::chrono::steady_clock::now() + worker_grace);
    greeting_ = exchange<launch::Greeting>({}, {});
  } catch (...) {
    child_.ask_to_exit(std::chrono::seconds(1));
    throw;
  }
}

Connection::~Connection() {
  child_.ask_to_exit(std::chrono::seconds(5));
  // A worker that was killed could not remove its folder.
  std::error_code ignored;
  if (host_.empty() && !child_.finish().succeeded())
    std::filesystem::remove_all(greeting_.scratch, ignored);
}

launch::DriverReport Connection::ask(launch::Open open) {
  open.environment.emplace_back(launch::offer_of_version_2);
  return exchange<launch::DriverReport>(launch::encode(open, protocol_), {});
}

launch::Outcome Connection::ask(const launch::Message& step, std::chrono::milliseconds timeout) {
  if (const auto* run = std::get_if<launch::Run>(&step);
      run && protocol_ == launch::Protocol::version_1)
    if (std::optional<std::string> lack = launch::beyond_version_1(*run))
      return {.status = launch::Status::unsupported,
              .phase = launch::Phase::prepare,
              .log = std::move(*lack)};
  return exchange<launch::Outcome>(launch::encode(step, protocol_), timeout);
}

void Connection::read_banner(process::Deadline deadline) {
  std::string& received = child_.output();
  std::size_t start = 0;
  while (start = received.find(launch::banner_prefix),
         received.find('\n', start) == received.npos) {
    if (received.size() > 1 << 20) give_up("prints something other than its greeting");
    await_worker(deadline);
  }
  start += launch::banner_prefix.size();
  const std::size_t end = received.find('\n', start);
  if (const std::string version = received.substr(start, end - start);
      version != launch::banner_version)
    throw std::runtime_error(fmt::format(
        "cldelta-worker on {} speaks protocol {}, and this cldelta {}; install one release of both",
        host_.empty() ? "this machine" : host_, version, launch::banner_version));
  received.erase(0, end + 1);
}

template <class Answer>
Answer Connection::exchange(std::string request, std::chrono::milliseconds timeout) {
  child_.send(std::move(request));
  while (true) {
    std::optional<launch::Message> message;
    try {
      message = launch::take_message(child_.output(), &protocol_);
    } catch (const std::runtime_error& error) {
      give_up(fmt::format("sent a broken message ({})", error.what()));
    }
    if (message && !std::holds_alternative<Answer>(*message)) give_up("answered out of turn");
    if (message) return std::get<Answer>(std::move(*message));
    await_worker(std::chrono::steady_clock::now() + timeout + worker_grace);
  }
}

void Connection::await_worker(process::Deadline deadline) {
  if (child_.has_output_ended()) give_up(host_.empty() ? "ended" : "cannot be reached");
  if (!child_.wait(deadline)) give_up("does not answer");
  keep_last_complaints(child_.errors());
}

void Connection::give_up(const std::string& what) {
  // Its last words may come after the end of its output.
  child_.ask_to_exit(std::chrono::seconds(1));
  while (child_.has_exited() && child_.read_pending()) continue;
  std::string& complaints = child_.errors();
  keep_last_complaints(complaints);
  complaints.erase(complaints.find_last_not_of("\r\n") + 1);
  throw ConnectionLost(fmt::format("cldelta-worker{}{} {}{}{}", host_.empty() ? "" : " on ", host_,
                                   what, complaints.empty() ? "" : ": ", complaints));
}

}  // namespace cldelta::device

#include "device/connection.h"

#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <filesystem>

#include "device/ssh.h"
#include "process/cancellation.h"

namespace cldelta::device {
namespace {

/// The worker keeps the time itself. This much longer is allowed for a worker that cannot.
constexpr std::chrono::milliseconds worker_grace(launch::start_timeout_ms + 30'000);

process::Command worker_command(const std::string& host) {
  if (!host.empty()) return ssh_command(host);
  return {.arguments = {process::find_companion("cldelta-worker")}};
}

}  // namespace

Connection::Connection(const std::string& host, const process::Cancellation* cancellation)
    : host_(host),
      cancellation_(cancellation),
      child_(worker_command(host), process::Child::Orphaned::sees_end_of_input) {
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

launch::DriverReport Connection::ask(const launch::Open& open) {
  return exchange<launch::DriverReport>(launch::encode(open), {});
}

launch::Outcome Connection::ask(const launch::Message& step, std::chrono::milliseconds timeout) {
  return exchange<launch::Outcome>(launch::encode(step), timeout);
}

void Connection::read_banner(Deadline deadline) {
  std::size_t start = 0;
  std::string_view nothing;
  while (start = received_.find(launch::banner_prefix),
         received_.find('\n', start) == received_.npos) {
    if (received_.size() > 1 << 20) give_up("prints something other than its greeting");
    transfer(nothing, deadline);
  }
  start += launch::banner_prefix.size();
  const std::size_t end = received_.find('\n', start);
  if (const std::string version = received_.substr(start, end - start);
      version != launch::protocol_version)
    throw std::runtime_error(fmt::format(
        "cldelta-worker on {} speaks protocol {}, and this cldelta {}; install one release of both",
        host_.empty() ? "this machine" : host_, version, launch::protocol_version));
  received_.erase(0, end + 1);
}

template <class Answer>
Answer Connection::exchange(std::string_view request, std::chrono::milliseconds timeout) {
  while (true) {
    std::optional<launch::Message> message;
    try {
      message = launch::take_message(received_);
    } catch (const std::runtime_error& error) {
      give_up(fmt::format("sent a broken message ({})", error.what()));
    }
    if (message && !std::holds_alternative<Answer>(*message)) give_up("answered out of turn");
    if (message) return std::get<Answer>(std::move(*message));
    transfer(request, std::chrono::steady_clock::now() + timeout + worker_grace);
  }
}

void Connection::transfer(std::string_view& unsent, Deadline deadline) {
  pollfd polled[] = {{unsent.empty() ? -1 : child_.input.get(), POLLOUT, 0},
                     {child_.output.get(), POLLIN, 0},
                     {child_.errors.get(), POLLIN, 0},
                     {cancellation_ ? cancellation_->descriptor() : -1, POLLIN, 0}};
  while (poll(polled, std::size(polled), 1000) <= 0)
    if (std::chrono::steady_clock::now() > deadline) give_up("does not answer");
  if (polled[3].revents) throw process::Cancelled();
  if (polled[0].revents && !process::write_some(child_.input.get(), unsent)) unsent = {};
  if (polled[2].revents && !process::read_some(child_.errors.get(), complaints_))
    child_.errors.close();
  complaints_.erase(0, complaints_.size() - std::min<std::size_t>(complaints_.size(), 2000));
  if (polled[1].revents && !process::read_some(child_.output.get(), received_))
    give_up(host_.empty() ? "ended" : "cannot be reached");
}

void Connection::give_up(const std::string& what) {
  // Its last words may come after the end of its output.
  child_.ask_to_exit(std::chrono::seconds(1));
  process::read_some(child_.errors.get(), complaints_);
  complaints_.erase(complaints_.find_last_not_of("\r\n") + 1);
  throw ConnectionLost(fmt::format("cldelta-worker{}{} {}{}{}", host_.empty() ? "" : " on ", host_,
                                   what, complaints_.empty() ? "" : ": ", complaints_));
}

}  // namespace cldelta::device

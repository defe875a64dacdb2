#include "device/connection.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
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

process::Command worker_command(const Driver& driver) {
  if (!driver.host.empty()) return ssh_command(driver.host);
  launch::Words words = driver.command.empty() ? launch::Words{"{worker}"} : driver.command;
  for (std::string& word : words)
    if (word.find("{worker}") != word.npos)
      boost::replace_all(word, "{worker}", process::find_companion("cldelta-worker"));
  return {.arguments = std::move(words)};
}

std::string place_of(const Driver& driver) {
  if (!driver.host.empty()) return " on " + driver.host;
  return driver.command.empty() ? "" : fmt::format(" behind `{}`", fmt::join(driver.command, " "));
}

}  // namespace

Connection::Connection(const Driver& driver, const process::Cancellation* cancellation)
    : is_remote_(!driver.host.empty()),
      place_(place_of(driver)),
      child_(worker_command(driver), process::Child::Group::outlives_us, cancellation) {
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
  if (place_.empty() && !child_.finish().succeeded())
    std::filesystem::remove_all(greeting_.scratch, ignored);
}

launch::DriverReport Connection::ask(launch::Open open) {
  open.environment.emplace_back(launch::offer_of_version_2);
  if (!open.startup_cache.empty()) protocol_ = launch::Protocol::version_2;
  return exchange<launch::DriverReport>(launch::encode(open, protocol_), {});
}

launch::Outcome Connection::ask(const launch::Message& step, std::chrono::milliseconds timeout) {
  if (const auto* run = std::get_if<launch::Run>(&step);
      run && protocol_ == launch::Protocol::version_1)
    if (std::optional<std::string> lack = launch::beyond_version_1(*run))
      return {.status = launch::Status::unsupported,
              .phase = launch::Phase::prepare,
              .log = std::move(*lack)};
  if (const auto* build = std::get_if<launch::Build>(&step);
      build && !build->tools.empty() && protocol_ == launch::Protocol::version_1)
    return {.status = launch::Status::unsupported,
            .phase = launch::Phase::build,
            .log = fmt::format("cldelta-worker{} is too old to run tools", place_)};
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
        "cldelta-worker{} speaks protocol {}, and this cldelta {}; install one release of both",
        place_.empty() ? " on this machine" : place_, version, launch::banner_version));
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
  if (child_.has_output_ended()) give_up(is_remote_ ? "cannot be reached" : "ended");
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
  throw ConnectionLost(fmt::format("cldelta-worker{} {}{}{}", place_, what,
                                   complaints.empty() ? "" : ": ", complaints));
}

}  // namespace cldelta::device

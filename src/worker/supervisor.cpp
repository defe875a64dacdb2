#include "worker/supervisor.h"

#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include "launch/experiment.h"
#include "process/limits.h"
#include "worker/driver_process.h"
#include "worker/environment.h"
#include "worker/machine.h"
#include "worker/shortage.h"

namespace cldelta::worker {
namespace {

using Clock = std::chrono::steady_clock;
using launch::Message;
using std::chrono::milliseconds;

void keep_end_of(std::string& diagnostics) {
  constexpr std::size_t kept = 8192;
  diagnostics.erase(0, diagnostics.size() - std::min(diagnostics.size(), kept));
}

/// Thrown when nobody is left to answer, or a signal asks the worker to go.
struct Dismissed {};

process::Descriptor watch_for_dismissal() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  return process::Descriptor(signalfd(-1, &signals, SFD_CLOEXEC));
}

milliseconds timeout_of(const Message& request) {
  if (const auto* build = std::get_if<launch::Build>(&request))
    return milliseconds(build->timeout_ms);
  if (const auto* run = std::get_if<launch::Run>(&request)) return milliseconds(run->timeout_ms);
  return milliseconds(launch::start_timeout_ms);
}

class Supervisor {
 public:
  void serve() {
    launch::Greeting greeting = describe_machine();
    greeting.scratch = scratch_.path();
    reply(std::string(launch::banner_prefix).append(launch::banner_version) + "\n" +
          encode(greeting, launch::Protocol::version_1));
    Message first = next_request();
    auto* open = std::get_if<launch::Open>(&first);
    if (!open) throw std::runtime_error("the first message must name a driver");
    const launch::Protocol protocol = std::erase(open->environment, launch::offer_of_version_2) != 0
                                          ? launch::Protocol::version_2
                                          : launch::Protocol::version_1;
    prepare_environment(*open, scratch_.path());
    if (std::getenv(launch::transcript_variable)) transcript_.emplace();
    driver_.emplace(scratch_.path(), open->memory_limit);
    reply(encode(answer(first), protocol));
    while (is_driver_alive_) reply(encode(answer(next_request()), protocol));
  }

 private:
  static void reply(std::string_view bytes) {
    if (!process::write_all(STDOUT_FILENO, bytes)) throw Dismissed();
  }

  /// Waits for anything to read, and reads it. False once the driver's answers have ended.
  bool listen(int timeout_ms, bool to_driver) {
    pollfd polled[] = {{STDIN_FILENO, POLLIN, 0},
                       {dismissal_.get(), POLLIN, 0},
                       {to_driver ? driver_->diagnostics.get() : -1, POLLIN, 0},
                       {to_driver ? driver_->answers.get() : -1, POLLIN, 0},
                       {to_driver ? driver_->printed.get() : -1, POLLIN, 0}};
    poll(polled, std::size(polled), timeout_ms);
    if (polled[1].revents || (polled[0].revents && !process::read_some(STDIN_FILENO, requests_)))
      throw Dismissed();
    if (polled[2].revents) read_diagnostics();
    if (polled[4].revents) read_printed();
    return !polled[3].revents || process::read_some(driver_->answers.get(), answers_);
  }

  /// One read takes all that a pipe holds.
  void read_diagnostics() {
    if (!process::read_some(driver_->diagnostics.get(), diagnostics_)) driver_->diagnostics.close();
    if (transcript_)
      diagnostics_.resize(std::min(diagnostics_.size(), launch::most_transcript_bytes));
    else
      keep_end_of(diagnostics_);
  }

  /// What was printed goes into the transcript whole, and is left as it would be without a log.
  void hand_over_transcript(launch::Outcome& outcome) {
    if (!transcript_) return;
    read_printed();
    *transcript_ += outcome.transcript + diagnostics_ + printed_;
    transcript_->resize(std::min(transcript_->size(), launch::most_transcript_bytes));
    outcome.transcript = *transcript_;
    diagnostics_ = launch::without_pass_log(diagnostics_);
    keep_end_of(diagnostics_);
    printed_ = launch::without_pass_log(printed_);
  }

  /// Keeps one byte more than an outcome takes, to tell that there was more.
  void read_printed() {
    if (!process::read_some(driver_->printed.get(), printed_)) driver_->printed.close();
    printed_.resize(std::min(printed_.size(), launch::most_printed_bytes + 1));
  }

  void hand_over_printed(launch::Outcome& outcome) {
    read_printed();
    std::string text = std::exchange(printed_, {});
    if (outcome.phase < launch::Phase::run) return;
    outcome.printed_is_cut = text.size() > launch::most_printed_bytes;
    if (outcome.printed_is_cut) text.pop_back();
    outcome.printed = std::move(text);
  }

  Message next_request() {
    while (true) {
      if (auto request = launch::take_message(requests_)) return std::move(*request);
      listen(-1, false);
    }
  }

  /// The driver's answer; nothing if it dies, talks nonsense or runs out of time first.
  std::optional<Message> await_answer(milliseconds timeout) {
    deadline_ = started_ + milliseconds(launch::start_timeout_ms);
    try {
      while (true) {
        while (auto message = launch::take_message(answers_)) {
          const auto* entering = std::get_if<launch::Entering>(&*message);
          if (!entering) return message;
          tool_ = entering->tool;
          if (std::exchange(phase_, entering->phase) == launch::Phase::start) {
            started_ = Clock::now();
            deadline_ = started_ + timeout;
          }
        }
        const auto left = std::chrono::ceil<milliseconds>(deadline_ - Clock::now()).count();
        if (left <= 0 || !listen(static_cast<int>(std::min<std::int64_t>(left, 60'000)), true))
          return std::nullopt;
      }
    } catch (const std::runtime_error&) {
      return std::nullopt;
    }
  }

  Message answer(const Message& request) {
    phase_ = launch::Phase::start;
    tool_.clear();
    if (transcript_ && std::holds_alternative<launch::Build>(request)) transcript_->clear();
    started_ = Clock::now();
    process::write_all(driver_->requests.get(), encode(request));
    std::optional<Message> answer = await_answer(timeout_of(request));
    const std::chrono::duration<double> taken = Clock::now() - started_;

    std::optional<Death> death;
    if (!answer) {
      death = driver_->end(Clock::now() >= deadline_);
      is_driver_alive_ = false;
      const launch::Outcome last{.phase = phase_, .cpu_seconds = death->cpu_seconds, .tool = tool_};
      answer = std::holds_alternative<launch::Open>(request) ? Message(launch::DriverReport{last})
                                                             : Message(last);
    }
    auto* const report = std::get_if<launch::DriverReport>(&*answer);
    launch::Outcome& outcome = report ? report->outcome : std::get<launch::Outcome>(*answer);
    read_diagnostics();
    hand_over_transcript(outcome);
    outcome.diagnostics += std::exchange(diagnostics_, {});
    hand_over_printed(outcome);
    outcome.seconds = taken.count();
    const double before = std::exchange(cpu_seconds_, outcome.cpu_seconds);
    outcome.cpu_seconds = std::max(cpu_seconds_ - before, 0.0);
    if (death)
      explain_death(*death, scratch_.path(), outcome);
    else
      excuse_for_shortage(outcome, scratch_.path(), 0);
    return std::move(*answer);
  }

  process::Descriptor dismissal_ = watch_for_dismissal();
  Scratch scratch_;
  std::optional<DriverProcess> driver_;
  bool is_driver_alive_ = true;
  std::string requests_;
  std::string answers_;
  std::string diagnostics_;
  std::string printed_;
  std::optional<std::string> transcript_;  ///< Set if one is wanted.
  launch::Phase phase_ = launch::Phase::start;
  std::string tool_;
  Clock::time_point started_;
  Clock::time_point deadline_;
  double cpu_seconds_ = 0;
};

}  // namespace

void supervise() {
  process::use_ordinary_stacks();
  try {
    Supervisor().serve();
  } catch (const Dismissed&) {
    // The destructors have ended the driver's processes and removed its files.
  }
}

}  // namespace cldelta::worker

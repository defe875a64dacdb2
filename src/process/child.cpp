#include "process/child.h"

#include <fcntl.h>
#include <sys/resource.h>

#include <array>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/writable_pipe.hpp>
#include <deque>
#include <optional>

#include "process/cancellation.h"
#include "process/launcher.h"

namespace cldelta::process {

class Child::State {
 public:
  using Error = boost::system::error_code;

  /// One of the program's output streams.
  struct Stream {
    asio::readable_pipe pipe;
    std::string text;
    std::array<char, 1 << 16> chunk;
  };

  State(const Command& command, Group group, const Cancellation* cancellation)
      : group_(group), cancellation_(cancellation) {
    Pipe in = make_pipe(), out = make_pipe(), err = make_pipe();
    Pipe lifeline = group == Group::dies_with_us ? make_pipe() : Pipe{};
    input_.assign(in.writer.release());
    output.pipe.assign(out.reader.release());
    errors.pipe.assign(err.reader.release());
    lifeline_ = std::move(lifeline.writer);
    if (cancellation) {
      cancelled_.assign(fcntl(cancellation->descriptor(), F_DUPFD_CLOEXEC, 0));
      cancelled_.async_wait(cancelled_.wait_read, [this](Error) { has_news_ = true; });
    }
    process_.emplace(
        launch_process(events, command,
                       {.descriptors = {in.reader.get(), out.writer.get(), err.writer.get()},
                        .leads_group = group != Group::ours,
                        .lifeline = std::move(lifeline.reader)}));
    pid_ = process_->id();
    const rlimit no_cores{0, 0};
    prlimit(pid_, RLIMIT_CORE, &no_cores, nullptr);
    process_->async_wait([this](Error, int) {
      // A group's id stays taken while it has members, so this finds them or nobody.
      kill_group();
      exit = exit_of(*process_);
      has_news_ = true;
    });
    read(output);
    read(errors);
  }

  void send(std::string bytes) {
    if (bytes.empty() || !input_.is_open()) return;
    queued_.push_back(std::move(bytes));
    if (queued_.size() > 1) return;
    const SigpipeShield shield;
    write();
  }

  void end_input() {
    is_input_complete_ = true;
    if (queued_.empty()) input_.close();
  }

  bool wait(Deadline deadline) {
    throw_if_cancelled();
    const bool has_news = await_news([&] { return events.run_one_until(deadline); });
    throw_if_cancelled();
    return has_news;
  }

  bool read_pending() {
    return await_news([&] { return events.poll_one(); });
  }

  void ask_to_exit(Deadline deadline) {
    input_.close();
    output.pipe.close();
    while (!exit && await_news([&] { return events.run_one_until(deadline); })) continue;
  }

  Exit finish() {
    events.stop();
    if (!exit) {
      kill_group();
      kill(pid_, SIGKILL);  // It may have left its group.
      Error ignored;
      process_->wait(ignored);
      exit = exit_of(*process_);
      process_.reset();
    }
    return *exit;
  }

  asio::io_context events;
  Stream output{asio::readable_pipe(events)};
  Stream errors{asio::readable_pipe(events)};
  std::optional<Exit> exit;

 private:
  void read(Stream& stream) {
    stream.pipe.async_read_some(asio::buffer(stream.chunk),
                                [this, &stream](Error error, std::size_t count) {
                                  has_news_ = true;
                                  stream.text.append(stream.chunk.data(), count);
                                  error ? stream.pipe.close() : read(stream);
                                });
  }

  void write() {
    input_.async_write_some(asio::buffer(queued_.front()) + written_,
                            [this](Error error, std::size_t count) {
                              has_news_ = true;
                              written_ += count;
                              if (written_ == queued_.front().size()) {
                                queued_.pop_front();
                                written_ = 0;
                              }
                              if (error) queued_.clear();
                              if (!queued_.empty())
                                write();
                              else if (error || is_input_complete_)
                                input_.close();
                            });
  }

  /// Runs handlers until one has news of this program; the exit of any other child runs one too.
  template <class RunOne>
  bool await_news(RunOne run_one) {
    const SigpipeShield shield;
    for (has_news_ = false; !has_news_ && run_one() != 0;) continue;
    // Boost's destructor would kill whichever child of ours has this id by then.
    if (exit) process_.reset();
    return has_news_;
  }

  void throw_if_cancelled() const {
    if (cancellation_ && cancellation_->is_cancelled()) throw Cancelled();
  }

  void kill_group() const {
    if (group_ != Group::ours) kill(-pid_, SIGKILL);
  }

  const Group group_;
  const Cancellation* const cancellation_;
  asio::executor_work_guard<asio::io_context::executor_type> busy_{events.get_executor()};
  asio::posix::stream_descriptor cancelled_{events};
  asio::writable_pipe input_{events};
  std::deque<std::string> queued_;
  std::size_t written_ = 0;  ///< Of the first that is queued.
  bool is_input_complete_ = false;
  Descriptor lifeline_;
  std::optional<Process> process_;
  int pid_ = -1;
  bool has_news_ = false;
};

Child::Child(const Command& command, Group group, const Cancellation* cancellation)
    : state_(std::make_unique<State>(command, group, cancellation)) {}
Child::~Child() { finish(); }

void Child::send(std::string bytes) { state_->send(std::move(bytes)); }
void Child::end_input() { state_->end_input(); }
std::string& Child::output() { return state_->output.text; }
std::string& Child::errors() { return state_->errors.text; }
bool Child::has_output_ended() const { return !state_->output.pipe.is_open(); }
bool Child::has_exited() const { return state_->exit.has_value(); }
bool Child::wait(Deadline deadline) { return state_->wait(deadline); }
bool Child::read_pending() { return state_->read_pending(); }
Exit Child::finish() { return state_->finish(); }

void Child::ask_to_exit(std::chrono::milliseconds patience) {
  state_->ask_to_exit(std::chrono::steady_clock::now() + patience);
}

void make_room_for_many_children() {
  // Not the hard limit, which may be a billion: some programs close every possible descriptor.
  constexpr rlim_t ample = 1 << 16;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::max(files.rlim_cur, std::min(files.rlim_max, ample));
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace cldelta::process

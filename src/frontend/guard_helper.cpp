#include "frontend/guard_helper.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <future>

#include "frontend/compiler.h"
#include "frontend/include_search.h"
#include "frontend/large_stack.h"
#include "launch/wire.h"
#include "process/cpu_time.h"
#include "process/descriptor.h"

namespace cldelta::frontend {

auto fields(launch::wire::Tag, launch::wire::Is<Dialect> auto& dialect) {
  auto& [arguments, prelude, given_macros, address_bits, double_literals, is_cxx, source_path,
         readable] = dialect;
  return std::tie(arguments, prelude, given_macros, address_bits, double_literals, is_cxx,
                  source_path, readable);
}
constexpr Stage last(launch::wire::Tag, Stage) { return Stage::parse; }

namespace {

constexpr double job_cpu_seconds = 20;
constexpr std::int64_t job_memory_bytes = 1 << 30;
/// A helper that jobs have left this much larger exits, and the next job gets a new one.
constexpr std::int64_t kept_memory_bytes = 128 << 20;

/// Not getrusage(), whose peak includes that of the process which started this one.
std::int64_t resident_bytes() {
  std::int64_t mapped_pages = 0, resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

class Helper {
 public:
  [[noreturn]] void serve() {
    // Clang may print, and LLVM treats a standard stream that is closed as a fatal error.
    const process::Descriptor null(open("/dev/null", O_RDWR));
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(null.get(), stream);
    const std::int64_t memory_at_start = resident_bytes();
    do {
      std::uint64_t size = 0;
      launch::wire::Reader(receive(sizeof size)).get(size);
      attempt(receive(size));
    } while (resident_bytes() - memory_at_start < kept_memory_bytes);
    _exit(0);
  }

 private:
  std::string receive(std::size_t size) {
    while (received_.size() < size)
      if (!process::read_some(jobs_.get(), received_)) _exit(0);
    std::string taken = received_.substr(0, size);
    received_.erase(0, size);
    return taken;
  }

  void reply(Reply reply) const {
    if (!process::write_all(replies_.get(), std::string(1, static_cast<char>(reply)))) _exit(0);
  }

  void attempt(const std::string& encoded) const {
    Stage stage{};
    std::string source;
    Dialect dialect;
    launch::wire::Reader reader(encoded);
    reader.get(stage);
    reader.get(source);
    reader.get(dialect);

    reply(Reply::started);
    const std::int64_t memory_before = resident_bytes();
    const double cpu_before = process::cpu_seconds_of(RUSAGE_SELF);
    // What Clang gives or throws is dropped: the caller gets the same when it does the job itself.
    const std::future<void> done = std::async(std::launch::async, run_on_large_stack, [&] {
      if (stage == Stage::parse)
        run_parser(source, dialect);
      else if (stage == Stage::preprocess)
        run_preprocessor(source, dialect);
      else
        IncludeSearch(source, dialect).preprocess();
    });
    while (done.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
      if (resident_bytes() - memory_before > job_memory_bytes) _exit(too_large);
      if (process::cpu_seconds_of(RUSAGE_SELF) - cpu_before >= job_cpu_seconds) _exit(too_slow);
      if (pollfd hung_up{jobs_.get()}; poll(&hung_up, 1, 0) > 0) _exit(0);
    }
    reply(Reply::survived);
  }

  const process::Descriptor jobs_{dup(STDIN_FILENO)};
  const process::Descriptor replies_{dup(STDOUT_FILENO)};
  std::string received_;
};

}  // namespace

std::string encode_job(const ClangJob& job) {
  std::string body, framed;
  launch::wire::Writer writer(body);
  writer.put(job.stage);
  writer.put(std::string(job.source));
  writer.put(job.dialect);
  launch::wire::Writer(framed).put(body);
  return framed;
}

// Every program that has the front end is linked with --wrap=main, and so starts here. A call from
// each main() would do too, but a program that forgot it would start itself for ever.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __real_main(int count, char** arguments, char** environment);
extern "C" int __wrap_main(int count, char** arguments, char** environment) {
  if (count != 2 || std::string_view(arguments[1]) != helper_option)
    return __real_main(count, arguments, environment);
  prctl(PR_SET_NAME, "cldelta-guard");
  prctl(PR_SET_DUMPABLE, 0);
  // Ctrl-C reaches the whole group. Its parent may still need it, and ends it by hanging up.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_IGN);
  Helper().serve();
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

}  // namespace cldelta::frontend

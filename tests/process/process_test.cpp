#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "process/cancellation.h"
#include "process/child.h"
#include "process/descriptor.h"
#include "process/files.h"
#include "process/foreground.h"
#include "process/output_files.h"
#include "process/run.h"
#include "process/scratch.h"
#include "support/processes.h"

namespace cldelta::process {
namespace {

using Ending = Completed::Ending;
using tests::eventually;
using tests::processes_marked;

const std::string mark = "CLDELTA_PROCESS_TEST=" + std::to_string(getpid());

Command shell(const std::string& script) {
  return {.arguments = {"sh", "-c", script}, .environment = {mark}};
}

TEST(Run, CarriesMoreThanAPipeHoldsBothWays) {
  std::string input(3 << 20, 'x');
  input[12345] = '\0';
  const Completed completed = run({.arguments = {"cat"}}, {.input = input});
  EXPECT_TRUE(completed.succeeded());
  EXPECT_TRUE(completed.output == input);
}

TEST(Run, SurvivesAChildThatReadsNothing) {
  const std::string input(3 << 20, 'x');
  EXPECT_TRUE(run({.arguments = {"true"}}, {.input = input}).succeeded());
}

// Under AddressSanitizer, a plain fork would inherit the allocator's locks, and never reach exec.
TEST(Run, StartsProgramsWhileOtherThreadsAllocate) {
  const auto allocate = [](const std::stop_token& stop) {
    for (std::size_t round = 0; !stop.stop_requested(); ++round)
      std::vector<std::string>(64, std::string(32 << round % 12, 'x'));
  };
  const std::jthread threads[] = {std::jthread(allocate), std::jthread(allocate)};
  for (int start = 0; start < 100; ++start) ASSERT_TRUE(run({.arguments = {"true"}}).succeeded());
}

TEST(Run, TellsAnExitStatusFromASignal) {
  const Completed exited = run(shell("echo oops >&2; exit 11"));
  EXPECT_EQ(exited.ending, Ending::exited);
  EXPECT_EQ(exited.code, 11);
  EXPECT_EQ(exited.errors, "oops\n");
  const Completed signalled = run(shell("kill -SEGV $$"));
  EXPECT_EQ(signalled.ending, Ending::signalled);
  EXPECT_EQ(signalled.code, SIGSEGV);
}

TEST(Run, TakesArgumentsFolderAndEnvironmentAsTheyAre) {
  const Completed completed =
      run({.arguments = {"sh", "-c", R"(echo "$0|$HOME|$PWD")", "a b; $(c)"},
           .environment = {"HOME=elsewhere"},
           .folder = "/"});
  EXPECT_EQ(completed.output, "a b; $(c)|elsewhere|/\n");
}

TEST(Run, DropsOutputPastTheLimit) {
  EXPECT_EQ(run(shell("head -c 500000 /dev/zero"), {.output_limit = 10}).output.size(), 10u);
}

TEST(Run, NamesAProgramThatCannotStartAndLeavesNoZombie) {
  EXPECT_THROW(run({.arguments = {"cldelta-no-such-program"}}), std::runtime_error);
  EXPECT_THROW(run({.arguments = {"/etc/passwd"}}), std::runtime_error);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

TEST(Run, EndsTheWholeGroupAtTheTimeoutAndAtTheExit) {
  EXPECT_EQ(run(shell("sleep 600 & sleep 600"), {.timeout = std::chrono::milliseconds(200)}).ending,
            Ending::timed_out);
  EXPECT_EQ(run(shell("sleep 600 & echo done")).output, "done\n");
  EXPECT_TRUE(eventually([] { return processes_marked(mark).empty(); }));
}

TEST(Run, IsCancelled) {
  Cancellation cancellation;
  std::jthread canceller([&] {
    eventually([] { return !processes_marked(mark).empty(); });
    cancellation.cancel();
  });
  EXPECT_THROW(run(shell("sleep 600"), {.cancellation = &cancellation}), Cancelled);
}

TEST(Run, SeesEachExitFromManyThreads) {
  std::vector<std::jthread> threads;
  for (int status = 0; status < 6; ++status)
    threads.emplace_back([status] {
      for (int round = 0; round < 25; ++round) {
        const Completed completed = run(shell("exit " + std::to_string(status)));
        EXPECT_EQ(completed.ending, Ending::exited);
        EXPECT_EQ(completed.code, status);
      }
    });
}

TEST(Run, PassesOnNoDescriptorButTheStreams) {
  const Descriptor stray(fcntl(STDERR_FILENO, F_DUPFD, 40));
  const std::string is_open = "test -e /proc/self/fd/" + std::to_string(stray.get());
  EXPECT_EQ(run(shell(is_open)).code, 1);
  EXPECT_TRUE(
      ForegroundProgram(shell(is_open), false).wait(Cancellation().descriptor(), {}).succeeded());
}

TEST(Run, AnExitInterruptsNoReadOfTheCallers) {
  const Child sleeper(shell("sleep 0.1"), Child::Group::dies_with_us);
  const Pipe pipe = make_pipe();
  const std::jthread writer([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    write_all(pipe.writer.get(), "x");
  });
  char byte = 0;
  EXPECT_EQ(read(pipe.reader.get(), &byte, 1), 1);
}

TEST(Child, AnswersInTurnAndIsNotWokenByTheExitsOfOthers) {
  Child echo({.arguments = {"cat"}}, Child::Group::dies_with_us);
  echo.send("one ");
  echo.send("two");
  while (echo.output() != "one two") ASSERT_TRUE(echo.wait(Deadline::max()));
  while (echo.read_pending()) continue;
  run({.arguments = {"true"}});
  EXPECT_FALSE(echo.wait(std::chrono::steady_clock::now() + std::chrono::milliseconds(100)));
  echo.ask_to_exit(std::chrono::minutes(1));
  EXPECT_TRUE(echo.finish().succeeded());
}

TEST(Foreground, ServesWhileItWaitsAndPassesOnASignal) {
  const Pipe pipe = make_pipe();
  write_all(pipe.writer.get(), "request");
  std::string served;
  ForegroundProgram program({.arguments = {"sleep", "600"}}, false);
  const Exit exit = program.wait(pipe.reader.get(), [&] {
    read_some(pipe.reader.get(), served);
    kill(getpid(), SIGTERM);
  });
  EXPECT_EQ(served, "request");
  EXPECT_EQ(exit.signal, SIGTERM);
}

TEST(Files, APipeIsWrittenToAndNotReplaced) {
  const ScratchFolder scratch;
  const std::string pipe = scratch.path() + "/pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const Descriptor reader(open(pipe.c_str(), O_RDONLY | O_NONBLOCK));
  OutputFiles().write(pipe, "text", [](std::string_view) { return false; });
  std::string text;
  read_some(reader.get(), text);
  EXPECT_EQ(text, "text");
  EXPECT_TRUE(std::filesystem::is_fifo(pipe));
}

TEST(Run, NoGrandchildOrScratchFolderOutlivesASigkill) {
  const ScratchFolder temporary;
  const int victim = fork();
  if (victim == 0) {
    setenv("TMPDIR", temporary.path().c_str(), 1);
    const ScratchFolder scratch;
    write_file(scratch.path() + "/candidate.cl", "text");
    run(shell("sleep 600 & sleep 600 & wait"));
    _exit(0);
  }
  EXPECT_TRUE(eventually([] { return processes_marked(mark).size() == 3; }));
  EXPECT_FALSE(std::filesystem::is_empty(temporary.path()));
  kill(victim, SIGKILL);
  waitpid(victim, nullptr, 0);
  EXPECT_TRUE(eventually([] { return processes_marked(mark).empty(); }));
  EXPECT_TRUE(eventually([&] { return std::filesystem::is_empty(temporary.path()); }));
}

}  // namespace
}  // namespace cldelta::process

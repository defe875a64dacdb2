#include <fmt/ranges.h>

#include <csignal>

#include "cli/program.h"
#include "device/pool.h"
#include "device/select.h"
#include "launch/protocol.h"
#include "process/child.h"
#include "support/processes.h"

namespace cldelta::tests {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Words = std::vector<std::string>;

/// The device is told to compile `break` as `continue`, so that it alone never ends this.
constexpr const char* endless_case =
    "/* cldelta\nglobal = 1\nargs.p.count = 1\n*/\n"
    "kernel void spin(volatile global int *p) { for (;;) if (*p == 0) break; }\n";

/// PoCL behind bubblewrap, in a root where only the temporary folder can be written.
class WorkerCommand : public ProgramTest {
 protected:
  void SetUp() override {
    create_directory(temporary_);
    environment = {"TMPDIR=" + temporary_.string()};
    write("spin.cl", endless_case);
    use_command(in_root({"{worker}"}));
    Words trial = in_root({"--unshare-pid", "--proc", "/proc", "true"});
    trial.insert(trial.begin(), "env");
    if (const process::Completed done = process::run({trial}); !done.succeeded())
      GTEST_SKIP() << "bubblewrap is missing, or may make no namespace here: " << done.errors;
  }

  Words in_root(const Words& rest) const {
    Words words = {"bwrap", "--ro-bind", "/",        "/",       "--dev",
                   "/dev",  "--bind",    temporary_, temporary_};
    words.insert(words.end(), rest.begin(), rest.end());
    return words;
  }

  /// As a chroot leaves it, and with process ids of its own, as a container has.
  std::vector<Words> both_kinds_of_root() const {
    return {in_root({"{worker}"}), in_root({"--unshare-pid", "--proc", "/proc", "{worker}"})};
  }

  void use_command(const Words& words) const {
    write("devices.toml",
          fmt::format("[[device]]\nname = 'boxed'\nselector = 'pocl'\ncommand = ['{}']\n"
                      "environment.POCL_EXTRA_BUILD_FLAGS = '-Dbreak=continue'\n",
                      fmt::join(words, "', '")));
  }

  /// PoCL makes a folder with the kernel's name when it is launched.
  bool is_spinning() const try {
    return std::ranges::any_of(fs::recursive_directory_iterator(temporary_),
                               [](const fs::path& entry) { return entry.filename() == "spin"; });
  } catch (const fs::filesystem_error&) {
    return false;
  }

  bool nothing_is_left() const {
    return processes_marked(environment.front()).empty() && fs::is_empty(temporary_);
  }

  /// Sends the signal to cldelta's process group, as a terminal does, while the kernel runs.
  process::Exit end_by(int signal) const {
    process::Command shell = command(check_);
    shell.arguments.insert(shell.arguments.begin(),
                           {"sh", "-c", "echo $$ >pid; exec \"$@\"", "sh"});
    process::Child child(shell, process::Child::Group::dies_with_us);
    EXPECT_TRUE(eventually([&] { return is_spinning(); }));
    kill(-getpgid(std::stoi(process::read_file(path("pid")))), signal);
    const auto deadline = std::chrono::steady_clock::now() + 30s;
    while (!child.has_exited() && child.wait(deadline)) continue;
    EXPECT_TRUE(child.has_exited());
    return child.finish();
  }

  /// That it exits 2, and says each of these once.
  void expect_one_message(const Words& phrases) const {
    const process::Completed done = cldelta(check_);
    EXPECT_EQ(done.code, 2);
    for (const std::string& phrase : phrases) {
      EXPECT_NE(done.errors.find(phrase), std::string::npos) << done.errors;
      EXPECT_EQ(done.errors.find(phrase), done.errors.rfind(phrase)) << done.errors;
    }
    EXPECT_TRUE(eventually([&] { return nothing_is_left(); }));
  }

  const fs::path temporary_ = path("tmp");
  const Words check_ = {"check", "spin.cl", "--device-file", "devices.toml", "--timeout", "10m"};
};

TEST_F(WorkerCommand, RunsADriverInItsRootBesideTheSystems) {
  write("os-release", "PRETTY_NAME=\"Another system\"\n");
  use_command(
      in_root({"--ro-bind", path("os-release"), fs::canonical("/etc/os-release"), "{worker}"}));
  const report::Json devices =
      json({"devices", "--device", "pocl", "--device-file", "devices.toml"})["devices"];
  ASSERT_EQ(devices.size(), 2u);
  for (const report::Json& device : devices) {
    EXPECT_TRUE(device["usable"].get<bool>());
    EXPECT_EQ(device["operating_system"].get<std::string>().starts_with("Another system"),
              device["id"] == "boxed");
  }
  EXPECT_TRUE(nothing_is_left());
}

TEST_F(WorkerCommand, EndsALaunchAtItsTimeout) {
  Words words = in_root({"{worker}"});
  words.insert(words.begin(), {"env", environment.front()});
  use_command(words);
  device::Pool pool;
  const device::Device boxed = device::select_devices(pool, {.file = path("devices.toml")}).at(0);
  const launch::Launch spin{
      .kernel = "spin", .global = {1}, .arguments = {launch::Buffer{launch::Bytes(4)}}};
  const device::Response response =
      pool.run(boxed, {.source = endless_case, .launches = {spin}, .launch_timeout = 2s});
  EXPECT_EQ(response.launches[0].status, launch::Status::timed_out);
  EXPECT_TRUE(nothing_is_left());
}

TEST_F(WorkerCommand, LeavesNothingAfterCtrlC) {
  for (const Words& root : both_kinds_of_root()) {
    use_command(root);
    EXPECT_EQ(end_by(SIGINT).status, 130);
    EXPECT_TRUE(eventually([&] { return nothing_is_left(); }));
  }
}

TEST_F(WorkerCommand, LeavesNothingAfterCldeltaIsKilled) {
  for (const Words& root : both_kinds_of_root()) {
    use_command(root);
    EXPECT_EQ(end_by(SIGKILL).signal, SIGKILL);
    EXPECT_TRUE(eventually([&] { return nothing_is_left(); }));
  }
}

TEST_F(WorkerCommand, KeepsTheSandbox) {
  const fs::path outside = temporary_ / "outside";
  const auto deeds_allowed = [&](const Words& words) {
    create_directory(outside);
    process::write_file(outside / "old", "text");
    const launch::DriverReport report =
        device::Pool().inspect({.library = binary_path("lib/libtrespasser.so"),
                                .environment = {"TRESPASSER_FOLDER=" + outside.string()},
                                .command = words});
    return std::pair(report.outcome.diagnostics, report.missing_sandbox);
  };
  const auto ordinary = deeds_allowed({});
  ASSERT_NE(ordinary.first.find("dump core: denied"), std::string::npos);
  // The root lets it write outside, so that the sandbox alone has to prevent that.
  EXPECT_EQ(deeds_allowed(
                {"bwrap", "--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "{worker}"}),
            ordinary);
}

TEST_F(WorkerCommand, ThatDoesNotStartGetsOneMessage) {
  use_command({"cldelta-no-such-program", "{worker}"});
  expect_one_message({"boxed", "cldelta-no-such-program", "not on PATH"});
  use_command(in_root({"--ro-bind", "/cldelta-no-such-root", "/usr", "{worker}"}));
  expect_one_message({"boxed", "bwrap: ", "No such file"});
}

TEST_F(WorkerCommand, WithARootThatLacksTheWorkerGetsOneMessage) {
  use_command(in_root({"--tmpfs", binary_path("bin"), "{worker}"}));
  expect_one_message({"boxed", "bwrap: execvp", "the command must run cldelta-worker"});
}

}  // namespace
}  // namespace cldelta::tests

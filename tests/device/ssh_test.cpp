#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <csignal>
#include <optional>

#include "device/requests.h"
#include "process/child.h"
#include "process/descriptor.h"
#include "process/files.h"
#include "process/run.h"
#include "process/scratch.h"
#include "support/drivers.h"
#include "support/paths.h"
#include "support/processes.h"

namespace cldelta::device {
namespace {

std::string free_loopback_port() {
  const process::Descriptor probe(socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  EXPECT_EQ(bind(probe.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  getsockname(probe.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return std::to_string(ntohs(address.sin_port));
}

/// An sshd of its own on loopback, known to ssh as "board".
class Ssh : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists("/usr/sbin/sshd"))
      GTEST_SKIP() << "openssh-server is not installed";
    for (const char* key : {"/host", "/user"})
      ASSERT_TRUE(process::run({{"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", here_ + key}})
                      .succeeded());
    if (geteuid() == 0) std::filesystem::create_directory("/run/sshd");
    server_.emplace(
        process::Command{{"/usr/sbin/sshd", "-D", "-e", "-f", "/dev/null", "-h", here_ + "/host",
                          "-p", port_, "-oListenAddress=127.0.0.1",
                          "-oAuthorizedKeysFile=" + here_ + "/user.pub", "-oStrictModes=no",
                          "-oPasswordAuthentication=no", "-oPidFile=none"}},
        process::Child::Group::dies_with_us);
    const std::string& log = server_->errors();
    ASSERT_TRUE(tests::eventually([&] {
      server_->read_pending();
      return log.find("listening") != log.npos;
    })) << log;

    process::write_file(
        here_ + "/config",
        "Host board\nHostName 127.0.0.1\nPort " + port_ + "\nHost *\nIdentityFile " + here_ +
            "/user\nIdentitiesOnly yes\nStrictHostKeyChecking accept-new\nUserKnownHostsFile " +
            here_ + "/known\n");
    setenv("CLDELTA_SSH_CONFIG", (here_ + "/config").c_str(), 1);
    std::filesystem::create_directory(here_ + "/tmp");
    install_worker("echo 'Welcome to the board'\nTMPDIR=" + here_ + "/tmp exec '" +
                   tests::binary_path("bin/cldelta-worker").string() + "'");
  }
  void TearDown() override {
    unsetenv("CLDELTA_SSH_CONFIG");
    unsetenv("CLDELTA_REMOTE_WORKER");
  }

  void install_worker(const std::string& script) const {
    const std::filesystem::path path = here_ + "/the board's worker";
    process::write_file(path, "#!/bin/sh\n" + script + "\n");
    permissions(path, std::filesystem::perms::owner_all);
    setenv("CLDELTA_REMOTE_WORKER", path.c_str(), 1);
  }
  void drop_connections() const {
    for (const int client : tests::processes_marked("CLDELTA_SSH_CONFIG=" + here_ + "/config"))
      kill(client, SIGKILL);
  }
  bool is_remote_clean() const {
    return tests::processes_marked("TMPDIR=" + here_ + "/tmp").empty() &&
           std::filesystem::is_empty(here_ + "/tmp");
  }

  const process::ScratchFolder folder_;
  const std::string here_ = folder_.path();
  const std::string port_ = free_loopback_port();
  std::optional<process::Child> server_;
};

TEST_F(Ssh, ARemoteCrashIsACrash) {
  Pool pool;
  const Device device = only_device(pool, "ssh:127.0.0.1:" + port_ + "/pocl");
  const auto outcomes =
      pool.run(device,
               {.source =
                    "kernel void k(global int *p) { *(volatile global int *)(size_t)p[0] = 1; }",
                .launches = {launch_of("k", {64})}})
          .launches;
  EXPECT_EQ(describe(outcomes[0]), "SIGSEGV in the launch");
}

TEST_F(Ssh, ADroppedConnectionIsMadeAgainAndIsNoCrash) {
  Pool pool;
  const Device device = only_device(pool, "ssh:board/" + tests::quick_driver());
  EXPECT_EQ(device.id, tests::quick_driver() + "@board");
  EXPECT_EQ(device.selector, "ssh:board/" + tests::quick_driver());
  drop_connections();
  EXPECT_EQ(ints_in(pool.run(device, seven_request()).launches[0]), Ints{7});

  const std::uint64_t builds = pool.statistics().builds;
  std::jthread outage([&] {
    tests::eventually([&] { return pool.statistics().builds > builds; });
    server_.reset();
    drop_connections();
  });
  const Response response = pool.run(
      device, {.source = "kernel void k(volatile global int *p) { while (p[0] == 0) continue; }",
               .launches = {launch_of("k")}});
  EXPECT_EQ(response.launches[0].status, launch::Status::lost);
  EXPECT_TRUE(tests::eventually([&] { return is_remote_clean(); }));
}

TEST_F(Ssh, AMissingOrMismatchedWorkerIsNamed) {
  install_worker("exec cldelta-absent-worker");
  EXPECT_NE(refusal_of({{"ssh:board"}}).find("not found"), std::string::npos);
  install_worker("echo cldelta-worker protocol 999; cat");
  EXPECT_NE(refusal_of({{"ssh:board"}}).find("on board speaks protocol 999"), std::string::npos);
}

TEST_F(Ssh, AHostNameIsNeverAnOptionOrACommand) {
  for (const std::string host :
       {"", "-V", "user@-V", "board;true", "$(true)", "board true", "`true`"})
    EXPECT_NE(refusal_of({{"ssh:" + host}}).find("is not a host name"), std::string::npos) << host;
}

}  // namespace
}  // namespace cldelta::device

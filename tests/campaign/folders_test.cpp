// Campaign folders that were copied, merged in any order, or lie on a file system without locks.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "campaign/journal.h"
#include "campaign/merge.h"
#include "report/campaign.h"
#include "support/files.h"

namespace cldelta::campaign {
namespace {

using namespace std::chrono_literals;

class CampaignFolders : public testing::Test {
 protected:
  static finding::Finding found(const std::string& fingerprint, std::uint64_t tokens = 100) {
    return {.verdict = oracle::Verdict::wrong_result,
            .device = {.id = "pocl", .family = "pocl"},
            .case_text = "/* cldelta\nversion = 1\nglobal = [1]\n*/\n// " + fingerprint + " in " +
                         std::to_string(tokens),
            .fingerprint = fingerprint,
            .tokens_after = tokens,
            .features = {generator::Feature("only-in-" + fingerprint)}};
  }
  static std::string id_of(const std::string& fingerprint) {
    return "pocl-wrong-result-" + fingerprint;
  }

  /// One run of the campaign in a folder.
  void run(const std::string& folder, const std::function<void(Ledger&)>& work) const {
    const Settings settings{.folder = files.path(folder)};
    Journal journal(settings, Stopwatch());
    work(journal.ledger());
    journal.close({}, true);
  }
  void find(const std::string& folder, const std::string& fingerprint) const {
    run(folder, [&](Ledger& ledger) { ledger.add(found(fingerprint), true); });
  }
  void reduce(const std::string& folder, const std::string& from, const std::string& to) const {
    run(folder, [&](Ledger& ledger) { ledger.conclude(id_of(from), found(to, 9)); });
  }
  void copy(const std::string& from, const std::string& to) const {
    std::filesystem::copy(files.path(from), files.path(to),
                          std::filesystem::copy_options::recursive);
  }

  history::Campaign merged(std::vector<std::string> folders, const std::string& into) const {
    for (std::string& folder : folders) folder = files.path(folder);
    return merge(folders, files.path(into));
  }
  /// Each finding's fingerprint, with its hits.
  static history::Counts hits_in(const history::Campaign& campaign) {
    history::Counts hits;
    for (const auto& [id, entry] : campaign.entries)
      hits[entry.finding.fingerprint] += hits_of(entry);
    return hits;
  }

  tests::Files files;
};

TEST_F(CampaignFolders, TwoCopiesThatWentOnGiveTheFindingsOfBoth) {
  find("u", "aaaaaa");
  copy("u", "v");
  find("u", "bbbbbb");
  find("v", "cccccc");
  reduce("v", "aaaaaa", "111111");
  const history::Counts all = {{"111111", 1}, {"bbbbbb", 1}, {"cccccc", 1}};
  EXPECT_EQ(hits_in(merged({"u", "v"}, "at-once")), all);
  merged({"u"}, "u-first");
  EXPECT_EQ(hits_in(merged({"v"}, "u-first")), all);
  merged({"v"}, "v-first");
  EXPECT_EQ(hits_in(merged({"u"}, "v-first")), all);
  // Each copy becomes the longer one in turn.
  for (const char* folder : {"u", "v", "u"}) {
    run(folder, [](Ledger&) { std::this_thread::sleep_for(300ms); });
    EXPECT_EQ(hits_in(merged({folder}, "at-once")), all) << folder;
    EXPECT_EQ(hits_in(merged({"v", "u"}, "at-once")), all) << folder;
  }
}

TEST_F(CampaignFolders, AnOldCopyDoesNotBringBackWhatWasJoined) {
  find("u", "aaaaaa");
  find("u", "bbbbbb");
  copy("u", "old");
  merged({"u"}, "followed");
  reduce("u", "aaaaaa", "111111");
  reduce("u", "bbbbbb", "111111");
  const history::Counts one = {{"111111", 2}};
  EXPECT_EQ(hits_in(merged({"old", "u"}, "all")), one);
  EXPECT_EQ(hits_in(merged({"u"}, "followed")), one);
}

TEST_F(CampaignFolders, TheOrderOfAMergeDoesNotMatter) {
  find("u", "aaaaaa");
  reduce("u", "aaaaaa", "111111");
  find("v", "bbbbbb");
  reduce("v", "bbbbbb", "111111");
  EXPECT_EQ(report::to_json(merged({"u", "v"}, "uv"), "").dump(),
            report::to_json(merged({"v", "u"}, "vu"), "").dump());
}

TEST_F(CampaignFolders, AnOlderStoreKeepsTheReducedCaseThatItLacks) {
  find("u", "aaaaaa");
  const std::string backup = process::read_file(files.path("u/campaign.sqlite"));
  find("u", "bbbbbb");
  reduce("u", "bbbbbb", "111111");
  files.write("u/campaign.sqlite", backup);
  find("u", "bbbbbb");
  EXPECT_CONTAINS(
      process::read_file(files.path("u/findings/" + id_of("bbbbbb") + "/kept-1/reduced.cl")),
      "111111 in 9");
}

TEST_F(CampaignFolders, ASeedInTheWayIsKept) {
  find("u", "aaaaaa");
  const std::string folder = files.path("u/findings/" + id_of("aaaaaa"));
  const Settings settings{.folder = files.path("u"),
                          .seeds = {{.files = {folder + "/reduced.cl"}}}};
  Journal journal(settings, Stopwatch());
  journal.ledger().conclude(id_of("aaaaaa"), found("111111", 9));
  journal.close({}, true);
  EXPECT_CONTAINS(process::read_file(folder + "/reduced.kept-1.cl"), "aaaaaa in 100");
  EXPECT_CONTAINS(process::read_file(folder + "/reduced.cl"), "111111 in 9");
}

/// Runs it in a thread where every file lock fails as on Lustre without `flock`.
void without_locks(const std::function<void()>& work) {
  std::thread([&] {
    sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_fcntl, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[1])),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, F_GETLK, 0, 2),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, F_SETLKW, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const sock_fprog program{std::size(filter), filter};
    ASSERT_EQ(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
    ASSERT_EQ(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), 0);
    EXPECT_EQ(tests::failure_of(work), "");
  }).join();
}

TEST_F(CampaignFolders, WorkWithoutLocks) {
  without_locks([&] {
    find("u", "aaaaaa");
    run("u", [&](Ledger& ledger) {
      ledger.add(found("bbbbbb"), true);
      EXPECT_CONTAINS(tests::failure_of([&] { Store second(files.path("u")); }), "is in use");
      EXPECT_EQ(read_campaign(files.path("u")).entries.size(), 1);
    });
    EXPECT_EQ(merged({"u"}, "all").entries.size(), 2);
    EXPECT_FALSE(std::filesystem::exists(files.path("u/campaign.lease")));
  });
}

TEST_F(CampaignFolders, AReaderWithoutLocksNeitherSeesNorUndoesHalfASave) {
  find("u", "aaaaaa");
  without_locks([&] {
    Database writer(files.path("u/campaign.sqlite"), Database::Locking::none);
    writer.query("PRAGMA cache_size = 1");
    writer.transaction([&] {
      writer.query("DELETE FROM entries");
      writer.query("INSERT INTO steering VALUES (?)", {std::string(1 << 20, ' ')});
      ASSERT_GT(std::filesystem::file_size(files.path("u/campaign.sqlite")), 1 << 19);
      EXPECT_EQ(read_campaign(files.path("u")).entries.size(), 1);
    });
    EXPECT_EQ(read_campaign(files.path("u")).entries.size(), 0);
  });
}

TEST_F(CampaignFolders, ADeadWritersLeaseIsTakenOverAndALostOneIsNoticed) {
  files.write("u/campaign.lease", "of a process that was killed");
  const FolderLock lock(files.path("u"), 150ms);
  EXPECT_TRUE(lock.is_lease());
  lock.confirm();

  without_locks([&] {
    const FolderLock suspended(files.path("v"), 1h);
    const FolderLock impatient(files.path("v"), 150ms);
    EXPECT_CONTAINS(tests::failure_of([&] { suspended.confirm(); }), "taken over");
  });
}

}  // namespace
}  // namespace cldelta::campaign

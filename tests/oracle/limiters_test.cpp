#include "oracle/limiters.h"

#include <gtest/gtest.h>

#include <set>
#include <sstream>

#include "case/load.h"
#include "case/source.h"
#include "case/write.h"
#include "device/pool.h"
#include "lang/validate.h"
#include "oracle/counted_loops.h"
#include "oracle/oracle.h"
#include "process/files.h"
#include "simulated/device.h"

namespace cldelta::oracle {
namespace {

cases::Case loop_case(const std::string& name) {
  return cases::load_case(tests::source_path("tests/oracle/loops/" + name));
}

/// Runs `body` with an int `n` and a float `x` that is 225.
Examined looping(int n, const std::string& body) {
  return examine(cases::parse_case(
      "/* cldelta\nglobal = [1]\n[args]\nout = { count = 1 }\nx = 225.0\nn = " + std::to_string(n) +
          "\n*/\nkernel void k(global int *out, float x, int n) {" + body + "}",
      "looping"));
}

TEST(Limiters, GoOnJustTheLoopsThatAreNotPlainlyCounted) {
  for (const std::string name : {"counted.cl", "uncounted.cl"}) {
    std::set<std::uint32_t> marked, found;
    std::istringstream text(process::read_file(tests::source_path("tests/oracle/loops/" + name)));
    std::uint32_t number = 1;
    for (std::string line; std::getline(text, line); ++number)
      if (line.ends_with("// uncounted")) marked.insert(number);
    const cases::Case test = loop_case(name);
    ASSERT_FALSE(test.rejection) << test.rejection->message;
    for (const lang::Node* loop : uncounted_loops(test)) found.insert(loop->line);
    EXPECT_EQ(found, marked) << name;
  }
  const Examined counted = examine(loop_case("counted.cl"));
  EXPECT_EQ(with_limiters(counted, {}).value().test.source, counted.test.source);
}

TEST(Limiters, LeaveAValidKernelWithTheSameResultsThatNeedsNoMore) {
  const Examined before = examine(loop_case("uncounted.cl"));
  ASSERT_TRUE(is_beyond_doubt(before));
  const Examined limited = with_limiters(before, {}).value();
  EXPECT_TRUE(lang::validate(limited.test.program).empty());
  const Examined after = examine(cases::parse_case(cases::case_text(limited.test), "limited"));
  ASSERT_TRUE(is_beyond_doubt(after)) << cases::case_text(limited.test);
  EXPECT_TRUE(uncounted_loops(after.test).empty());
  EXPECT_EQ(after.run.results[cases::BufferId{0}], before.run.results[cases::BufferId{0}]);
  EXPECT_EQ(after.run.results[cases::BufferId{1}], launch::Bytes(4));
}

TEST(Limiters, LeaveRoomForEveryInputAndEveryPathThroughAFork) {
  const std::string sum = "for (int i = 0; i < n; i++) out[0]++;";
  Examined few = looping(1, sum), many = looping(5000, sum);
  const std::vector<Examined> limited = with_limiters(std::vector{few, many}, {}).value();
  EXPECT_EQ(limited[0].test.program.declarations, limited[1].test.program.declarations);
  EXPECT_EQ(limited[1].run.results[cases::BufferId{0}], many.run.results[cases::BufferId{0}]);

  const Examined forking = looping(5000, "if (sqrt(x) < 15.0f) {" + sum + "}");
  ASSERT_GT(forking.run.forks, 0);
  const Examined safe = with_limiters(forking, {}).value();
  EXPECT_EQ(reference::judge(safe.test, safe.run, limited[1].run.results).agreement,
            reference::Agreement::permitted);
}

TEST(Limiters, TurnARealHangOfPoclIntoAWrongResult) {
  device::Pool pool;
  device::Device gpu = simulated::find_device_on_pocl(pool, "wrong-hadd");
  gpu.type = device::Type::gpu;
  Oracle oracle(pool, {.timeout = std::chrono::seconds(10)});
  const Examined open = oracle.examine(loop_case("miscompiled.cl"), gpu);
  const DeviceResult spent = oracle.run(with_limiters(open, {.target = gpu.target}).value(), gpu);
  ASSERT_EQ(spent.verdict, Verdict::wrong_result) << spent.message;
  EXPECT_NE(spent.message.find("spent"), std::string::npos) << spent.message;

  const DeviceResult hung = oracle.run(open, gpu);
  EXPECT_EQ(hung.verdict, Verdict::hang) << hung.message;
  EXPECT_TRUE(hung.seen_once);
  EXPECT_EQ(oracle.counts().launches, 2);
}

}  // namespace
}  // namespace cldelta::oracle

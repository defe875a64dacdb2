// Whole reductions, on the simulated driver.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "case/load.h"
#include "case/source.h"
#include "case/write.h"
#include "device/pool.h"
#include "process/cancellation.h"
#include "process/files.h"
#include "reducer/search/device_test.h"
#include "reducer/trigger.h"
#include "simulated/device.h"

namespace cldelta::reducer {
namespace {

using oracle::Verdict;

/// One of a cycle of statements, all of which feed the buffer `noise`.
std::string noise_line(int line) {
  const int a = line % 4, b = (line + 1) % 4;
  switch (line % 7) {
    case 0: return fmt::format("h[{}] = mix_bits(h[{}], {}u);", a, b, line * 7919);
    case 1:
      return fmt::format("if (h[{}] & {}) h[{}] += h[{}] >> 3; else h[{}] ^= 0x5bd1e995u;", a, line,
                         b, a, b);
    case 2:
      return fmt::format("for (uint r = 0; r < (h[{}] & 3); r++) h[{}] = h[{}] * 33 + r;", a, b, b);
    case 3: return fmt::format("tally.total += h[{}] % {}u;", a, line + 2);
    case 4: return fmt::format("h[{}] = max(h[{}], tally.total) - primes[h[{}] & 3];", a, a, b);
    case 5: return fmt::format("count_odd(&tally, h[{}]);", b);
    default: return fmt::format("noise[get_global_id(0)] += h[{}] ^ tally.odd;", a);
  }
}

/// A seed with 100 lines of live code between the statements of its kernel.
cases::Case buried(const std::string& seed) {
  std::istringstream lines(process::read_file(tests::source_path("seeds/" + seed + ".cl")));
  std::string text;
  int buried_lines = -1;
  bool is_between_statements = false;
  for (std::string line; std::getline(lines, line);) {
    if (line == "}" && buried_lines >= 0)
      while (buried_lines < 100) text += noise_line(buried_lines++) + '\n';
    for (int n = 0; is_between_statements && n < 9 && buried_lines < 91 && line[2] != ' '; ++n)
      text += noise_line(buried_lines++) + '\n';
    if (line.starts_with("kernel ")) {
      text +=
          "constant uint primes[4] = {2, 3, 5, 7};\n"
          "typedef struct { uint total, odd; } Tally;\n"
          "uint mix_bits(uint x, uint y) { x ^= y + (x << 6); return x * 2654435761u; }\n"
          "void count_odd(Tally *t, uint x) { if (x & 1) t->odd++; }\n";
      line.replace(line.rfind(')'), 3,
                   ", global uint *noise) {\nuint h[4] = {1, 2, 3, get_global_id(0)};\nTally tally "
                   "= {0, 0};");
      buried_lines = 0;
    }
    is_between_statements = buried_lines >= 0 && (line.ends_with(';'));
    text += line + (line == "[args]" ? "\nnoise = { count = 128 }\n" : "\n");
  }
  return cases::parse_case(text, seed);
}

cases::Case kernel_with(const std::string& statement) {
  return cases::parse_case(
      "/* cldelta\nglobal = [4]\n[args]\nout = { count = 8, range = [3, 5] }\n*/\n"
      "kernel void k(global int *out) {\n  int me = get_global_id(0), x = out[me] * 3;\n"
      "  if (x > 1) x -= me;\n  " +
          statement + "\n  out[me + 4] = x + 1;\n}\n",
      "test");
}

class Reduce : public testing::Test {
 protected:
  Failure pin(const cases::Case& test, const std::string& faults, unsigned tries = 1) {
    devices_ = {simulated::find_device(pool_, faults)};
    return pin_failure(oracle_, test, devices_, tries).value();
  }

  static std::string text_of(const Reduction& reduction) {
    return cases::case_text(reduction.reduced.examined.test);
  }

  device::Pool pool_{{.jobs = 3}};
  oracle::Oracle oracle_{pool_};
  std::vector<device::Device> devices_;
};

struct Seed {
  std::string name;
  Verdict verdict;
  std::vector<std::string> triggers;
};

void PrintTo(const Seed& seed, std::ostream* out) { *out << seed.name; }

class ReduceSeed : public Reduce, public testing::WithParamInterface<Seed> {};

TEST_P(ReduceSeed, ComesBackFromUnderLiveCodeWithItsTriggers) {
  const Seed& seed = GetParam();
  const Failure failure = pin(buried(seed.name), "seeds");
  ASSERT_EQ(failure.result.verdict, seed.verdict);
  const Reduction reduction = reduce(oracle_, failure);
  const cases::Case& reduced = reduction.reduced.examined.test;
  SCOPED_TRACE(text_of(reduction));
  const std::size_t seed_tokens =
      cases::count_tokens(cases::load_case(tests::source_path("seeds/" + seed.name + ".cl")));
  EXPECT_GT(reduction.tokens_before, seed_tokens + 1500);
  EXPECT_LE(reduction.tokens_after, seed_tokens);
  EXPECT_EQ(
      oracle_.check(cases::parse_case(cases::case_text(reduced), "reduced"), devices_).verdict,
      seed.verdict);

  std::string found;
  for (const Trigger& trigger : find_triggers(oracle_, reduction, &failure))
    found += trigger.description + (trigger.is_workaround ? ", a workaround\n" : "\n");
  for (const std::string& trigger : seed.triggers)
    EXPECT_NE(found.find(trigger), std::string::npos) << trigger << " not in\n" << found;
}

INSTANTIATE_TEST_SUITE_P(
    All, ReduceSeed,
    testing::Values(Seed{"float-atomic-add",
                         Verdict::runtime_error,
                         {"fails from offset 131,072", "scattered addresses"}},
                    Seed{"struct-argument", Verdict::wrong_result, {"passes without the loop"}},
                    Seed{"volatile-atom-dec",
                         Verdict::build_failure,
                         {"passes without `volatile`, a workaround",
                          "`atomic_dec` in place of `atom_dec`, a workaround"}},
                    Seed{"wide-product",
                         Verdict::wrong_result,
                         {"is not a literal, a workaround", "fails up to 4,294,967,294",
                          "the right result is then 429"}},
                    Seed{"triangle-sqrt",
                         Verdict::permitted,
                         {"`-cl-fp32-correctly-rounded-divide-sqrt`, a workaround"}}));

TEST_F(Reduce, GivesTheSameCaseWhateverTheJobs) {
  const Failure failure = pin(buried("wide-product"), "seeds");
  const Reduction alone = reduce(oracle_, failure, {.jobs = 1});
  const Reduction together = reduce(oracle_, failure, {.jobs = 3});
  EXPECT_EQ(text_of(alone), text_of(together));
  EXPECT_EQ(alone.statistics.kernels_compiled, together.statistics.kernels_compiled);
}

TEST_F(Reduce, SavesAnotherFailureAndDoesNotFollowIt) {
  const Failure failure =
      pin(kernel_with("out[me] = hadd(x, 7); if (x < 0) x = lgamma((float)hadd(x, 9));"), "simple");
  ASSERT_EQ(failure.result.verdict, Verdict::compiler_crash);
  const Reduction reduction = reduce(oracle_, failure);
  EXPECT_TRUE(oracle::same_failure(reduction.reduced.result, failure.result));
  EXPECT_EQ(text_of(reduction).find("hadd"), std::string::npos);

  const Deadline none({});
  FailureTester tester(oracle_, failure, none);
  SlipGuard guard(oracle_, tester, none);
  DeviceTest interesting(tester, guard, failure, nullptr, 1);
  const oracle::Examined wrong = oracle::examine(kernel_with("x = hadd(x, 7);"));
  const oracle::Examined* asked[] = {&wrong};
  EXPECT_FALSE(interesting.ask(asked).at(0).fails);
  ASSERT_EQ(interesting.others.size(), 1u);
  EXPECT_EQ(interesting.others[0].result.verdict, Verdict::wrong_result);
}

TEST_F(Reduce, NoticesASlipToAnotherWrongResult) {
  const Failure first =
      pin(kernel_with("x = hadd(x, 7) + ((long)out[0] * 5 >> 32);"), "wrong-hadd,narrow-product");
  const auto failure_with = [&](const std::string& statement) {
    return pin_failure(oracle_, kernel_with(statement), devices_).value();
  };
  const Failure same = failure_with("x = hadd(x, 1);");
  const Failure other = failure_with("x = (long)(x + 70000) * 0x12345 >> 32;");
  const Deadline none({});
  FailureTester tester(oracle_, first, none);
  SlipGuard guard(oracle_, tester, none);
  EXPECT_EQ(guard.find_slip(std::vector{first, same}, 1), std::nullopt);
  EXPECT_FALSE(guard.is_other_bug(other));
  EXPECT_EQ(guard.find_slip(std::vector{first, other}, 1), 0u);
  EXPECT_TRUE(guard.is_other_bug(other));
  EXPECT_FALSE(guard.is_other_bug(same));
}

TEST_F(Reduce, RepeatsForAFailureThatComesAndGoes) {
  const Failure failure = pin(kernel_with("x = popcount(x);"), "flaky-popcount", 100);
  // One reduction in 16 sees it fail in all of its first four runs, takes it for steady, and may
  // stop early. So the test gets five reductions.
  bool was_reduced_as_unsteady = false;
  for (int tries = 0; tries < 5 && !was_reduced_as_unsteady; ++tries) {
    const Reduction reduction = reduce(oracle_, failure);
    EXPECT_NE(text_of(reduction).find("popcount"), std::string::npos);
    was_reduced_as_unsteady = reduction.failures > 0 && reduction.failures < reduction.runs &&
                              reduction.tokens_after < reduction.tokens_before / 2;
  }
  EXPECT_TRUE(was_reduced_as_unsteady);
}

TEST_F(Reduce, KeepsTheFaultOfAnInvalidKernel) {
  for (const auto& [statement, kind, remains] :
       {std::tuple("x += out[me + 6];", "out-of-bounds", "out["),
        {"x *= 0x7000000 * (me + 9);", "signed-overflow", "*"},
        {"out[7] = me;", "data-race", "out"},
        {"x += missing;", "ill-formed", "missing"}}) {
    const Reduction reduction =
        reduce(oracle_, pin_failure(oracle_, kernel_with(statement), {}).value());
    const std::string text = text_of(reduction);
    const oracle::CaseResult checked = oracle_.check(cases::parse_case(text, "reduced"), {});
    ASSERT_TRUE(checked.fault) << text;
    EXPECT_EQ(reference::name_of(checked.fault->kind), kind);
    EXPECT_NE(text.find(remains), std::string::npos) << text;
    EXPECT_LE(reduction.tokens_after, 22u) << text;
    EXPECT_EQ(reduction.statistics.builds, 0u);
  }
}

TEST_F(Reduce, HeedsTheUsersTest) {
  const Failure failure = pin(kernel_with("x = hadd(x, 7);"), "simple");
  EXPECT_NE(text_of(reduce(oracle_, failure, {.test_command = "grep -q get_global_id"}))
                .find("get_global_id"),
            std::string::npos);
  EXPECT_EQ(
      text_of(reduce(oracle_, failure, {.test_command = "test -s \"$1\""})).find("get_global_id"),
      std::string::npos);
  EXPECT_THROW(reduce(oracle_, failure, {.test_command = "false"}), std::runtime_error);
}

TEST_F(Reduce, ReturnsTheBestSoFarWhenStopped) {
  const Failure failure = pin(buried("wide-product"), "seeds");
  process::Cancellation stop;
  std::string last;
  const Reduction interrupted =
      reduce(oracle_, failure, {.cancellation = &stop, .on_checkpoint = [&](const Failure& best) {
                                  last = cases::case_text(best.examined.test);
                                  if (cases::count_tokens(best.examined.test) < 1000) stop.cancel();
                                }});
  EXPECT_EQ(interrupted.ending, Ending::interrupted);
  EXPECT_EQ(text_of(interrupted), last);
  EXPECT_LT(interrupted.tokens_after, 1000u);

  const Reduction late = reduce(oracle_, failure, {.budget = std::chrono::milliseconds(0)});
  EXPECT_EQ(late.ending, Ending::out_of_time);
  EXPECT_EQ(late.tokens_after, late.tokens_before);
  EXPECT_GT(late.failures, 0u);
}

TEST_F(Reduce, TriggersExplainTheSameBugAndNoOther) {
  const Failure failure = pin(kernel_with("x = hadd(x, 7);"), "all");
  const std::vector<Trigger> triggers = find_triggers(oracle_, reduce(oracle_, failure), &failure);
  const auto explained = [&](const cases::Case& test) {
    return explains(oracle_, triggers, pin_failure(oracle_, test, devices_).value());
  };
  EXPECT_TRUE(explained(kernel_with("for (int i = 0; i < 2; i++) x += hadd((short)i, (short)x);")));
  const std::uint64_t builds = oracle_.counts().builds;
  EXPECT_TRUE(explains(oracle_, triggers, failure));
  const std::uint64_t builds_to_explain = oracle_.counts().builds - builds;
  EXPECT_FALSE(explains(oracle_, triggers, failure, {.budget = std::chrono::seconds(0)}));
  EXPECT_EQ(oracle_.counts().builds, builds + builds_to_explain);
  EXPECT_FALSE(explained(buried("wide-product")));
  EXPECT_FALSE(explained(kernel_with("x = hadd(x, 7) ^ ((long)(x + 70000) * 0x12345) >> 32;")));
  EXPECT_FALSE(without_trigger(triggers.at(0), kernel_with(""), {}));
}

}  // namespace
}  // namespace cldelta::reducer

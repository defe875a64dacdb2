// The engine under conditions that need no device.

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "case/load.h"
#include "case/source.h"
#include "case/write.h"
#include "oracle/counted_loops.h"
#include "oracle/limiters.h"
#include "reducer/editing/resize.h"
#include "reducer/editing/subject.h"
#include "reducer/search/engine.h"
#include "reducer/search/validity.h"
#include "support/paths.h"

namespace cldelta::reducer {
namespace {

class Predicate final : public InterestingnessTest {
 public:
  explicit Predicate(std::function<bool(const oracle::Examined&)> holds)
      : holds_(std::move(holds)) {}

  std::vector<Answer> ask(std::span<const oracle::Examined* const> cases) override {
    std::vector<Answer> answers;
    for (const oracle::Examined* examined : cases) {
      answers.push_back({holds_(*examined)});
      ++questions;
    }
    return answers;
  }

  std::optional<oracle::Examined> made_safe(oracle::Examined examined,
                                            const reference::Settings& settings) override {
    return is_on_gpu ? oracle::with_limiters(std::move(examined), settings) : examined;
  }

  std::size_t questions = 0;
  bool is_on_gpu = false;

 private:
  std::function<bool(const oracle::Examined&)> holds_;
};

struct Taken {
  std::string file;
  Size size;
  bool is_rewording;
};

std::vector<Taken> steps_of(const cases::Case& test, InterestingnessTest& interesting,
                            const reference::Settings& settings = {}) {
  std::vector<Taken> steps;
  Statistics statistics;
  minimize(
      oracle::examine(test, settings), {true}, interesting,
      {.reference = settings,
       .on_step =
           [&](const Improvement& step) {
             steps.push_back({cases::case_text(step.examined.test), step.size, step.is_rewording});
           },
       .on_work = [](std::string_view) {}},
      statistics);
  return steps;
}

/// The operators, builtins and kinds of loop in a case.
std::set<std::string> operations_in(const cases::Case& test) {
  std::set<std::string> found;
  lang::walk(test.program, [&](const Node& node) {
    if (const auto* call = node.get_if<lang::BuiltinCall>()) found.insert(call->name);
    if (const auto* binary = node.get_if<lang::Binary>()) found.emplace(lang::spelling(binary->op));
    if (lang::is_loop(node)) found.insert("loop");
  });
  return found;
}

std::set<std::string> builtins_in(const cases::Case& test) {
  std::set<std::string> found = operations_in(test);
  std::erase_if(found, [](const std::string& name) { return !lang::find_builtin(name); });
  return found;
}

/// A planted bug that needs two of the case's operations, chosen by the seed.
Predicate needing_some_of(const cases::Case& test, unsigned seed) {
  const std::set<std::string> all = operations_in(test);
  std::set<std::string> needed;
  for (const unsigned stride : {7u, 31u})
    needed.insert(*std::next(
        all.begin(), static_cast<std::ptrdiff_t>((seed * stride + stride / 2) % all.size())));
  return Predicate([needed](const oracle::Examined& examined) {
    const std::set<std::string> present = operations_in(examined.test);
    return std::includes(present.begin(), present.end(), needed.begin(), needed.end());
  });
}

cases::Case load(const std::string& relative) {
  return cases::load_case(tests::source_path(relative));
}

class EngineProperties : public testing::TestWithParam<unsigned> {};

TEST_P(EngineProperties, EachStepIsValidAndSmaller) {
  const char* files[] = {"bench/reduce/session-kdf.cl",     "bench/reduce/particle-bins.cl",
                         "seeds/float-atomic-add.cl",       "seeds/struct-argument.cl",
                         "tests/cases/goto-out-of-nest.cl", "tests/cases/barrier-guard-return.cl"};
  const cases::Case test = load(files[GetParam() % std::size(files)]);
  Predicate interesting = needing_some_of(test, GetParam());
  const std::vector<Taken> steps = steps_of(test, interesting);
  const std::set<std::string> builtins = builtins_in(test);

  ASSERT_GT(steps.size(), 2u);
  for (std::size_t at = 1; at < steps.size(); ++at) {
    SCOPED_TRACE(steps[at].file);
    if (steps[at].is_rewording)
      EXPECT_LE(steps[at].size.tokens, steps[at - 1].size.tokens);
    else
      EXPECT_LT(steps[at].size, steps[at - 1].size);
    const cases::Case step = cases::parse_case(steps[at].file, "step");
    EXPECT_TRUE(oracle::is_beyond_doubt(oracle::examine(step)));
    const std::set<std::string> kept = builtins_in(step);
    EXPECT_TRUE(std::includes(builtins.begin(), builtins.end(), kept.begin(), kept.end()));
  }
  EXPECT_LE(steps.back().size.tokens, 60u) << steps.back().file;

  // A fixed point: a second reduction finds nothing to do.
  const std::vector<Taken> again =
      steps_of(cases::parse_case(steps.back().file, "reduced"), interesting);
  EXPECT_EQ(again.back().file, steps.back().file);
}

INSTANTIATE_TEST_SUITE_P(Seeds, EngineProperties, testing::Range(0u, 12u));

/// A planted bug that needs some text, and what must be gone from the reduced case.
struct Need {
  std::string text;
  std::vector<std::string> gone;
  std::uint64_t tokens;
};

void PrintTo(const Need& need, std::ostream* out) { *out << need.text; }

class NewerConstructs : public testing::TestWithParam<Need> {};

TEST_P(NewerConstructs, GoUnlessTheFailureNeedsThem) {
  const reference::Settings settings{
      .target = {.opencl_version = 200, .extensions = {"cl_khr_fp16", "cl_khr_subgroups"}}};
  const cases::Case test =
      cases::load_case(tests::source_path("tests/reducer/constructs.cl"), settings.target);
  ASSERT_TRUE(oracle::is_beyond_doubt(oracle::examine(test, settings)));
  Predicate interesting([](const oracle::Examined& examined) {
    const cases::Step& launch = examined.test.launch();
    return GetParam().text == "uneven"
               ? has_uneven_groups(launch) && launch.global > launch.local
               : cases::case_text(examined.test).find(GetParam().text) != std::string::npos;
  });
  const std::vector<Taken> steps = steps_of(test, interesting, settings);
  for (const Taken& step : steps) {
    const cases::Case saved = cases::parse_case(step.file, "step", settings.target);
    cases::check_sizes(saved);
    EXPECT_TRUE(oracle::is_beyond_doubt(oracle::examine(saved, settings))) << step.file;
  }
  const Taken& last = steps.at(steps.size() - 1);
  EXPECT_LE(last.size.tokens, GetParam().tokens) << last.file;
  for (const std::string& text : GetParam().gone)
    EXPECT_EQ(last.file.find(text), std::string::npos) << text << " in\n" << last.file;
}

INSTANTIATE_TEST_SUITE_P(
    All, NewerConstructs,
    testing::Values(
        Need{"read_imagef", {"array", "layers", "sampler", "unorm", "width = 10", "CL2.0"}, 30},
        Need{"CLK_ADDRESS_CLAMP_TO_EDGE", {"atomic", "half", "printf"}, 30},
        Need{"write_imagef", {"read_", "half", "width = 10"}, 30},
        Need{"memory_order_release", {"image", "memory_scope", "seen"}, 30},
        Need{"sub_group_broadcast", {"image", "work_group", "atomic"}, 30},
        Need{"%d", {"item", "%u", "group"}, 20},
        Need{"uneven", {"global = [10]", "local = [4]"}, 10}));

TEST(ValidityCheck, ACandidateGainsNothingThatItsLanguageForbids) {
  const lang::Target target{.opencl_version = 200};
  const auto with = [&](const std::string& opening, const std::string& body) {
    return cases::parse_case(
        "/* cldelta\nglobal = [1]\noptions = \"-cl-std=CL2.0\"\nargs.out = [0]\n*/\n" + opening +
            "kernel void k(global atomic_int *out) { " + body + " }",
        "test", target);
  };
  const std::string fp64 = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";
  const std::string base = "#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable\n";
  const ValidityCheck validity(oracle::examine(with("", ""), {.target = target}));
  for (const auto& [good, bad] :
       {std::pair(with(fp64, "double x;"), with("", "double x;")),
        {with(base, "atom_inc((global int *)out);"), with("", "atom_inc((global int *)out);")},
        {with("", "atomic_load_explicit(out, memory_order_relaxed);"),
         with("", "atomic_load_explicit(out, 0);")},
        {with("constant sampler_t s = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;", ""),
         with("constant sampler_t s = 16;", "")}}) {
    ASSERT_FALSE(bad.rejection) << bad.rejection->message;
    EXPECT_TRUE(validity.admits_text(good)) << *good.source;
    EXPECT_FALSE(validity.admits_text(bad)) << *bad.source;
  }
  const auto run_of = [&](const cases::Case& test) {
    return oracle::examine(test, {.target = target}).run;
  };
  EXPECT_TRUE(validity.admits_run(run_of(with("", "int x;"))));
  EXPECT_FALSE(validity.admits_run(run_of(with("", "int __x;"))));
}

TEST(Engine, DropsTheVersionBesideAnOptionThatNeedsNone) {
  const lang::Target target{.opencl_version = 200, .language_version = 200};
  const cases::Case test = cases::parse_case(
      "/* cldelta\nglobal = [1]\noptions = \"-cl-std=CL2.0 -g\"\n*/\nkernel void k(void) {}",
      "test", target);
  Predicate debugs(
      [](const oracle::Examined& examined) { return examined.test.options.ends_with("-g"); });
  const std::string reduced = steps_of(test, debugs, {.target = target}).back().file;
  EXPECT_NE(reduced.find("options = \"-g\""), std::string::npos) << reduced;
}

TEST(Engine, KeepsTheVersionThatOtherDevicesNeedToBeTold) {
  const lang::Target target{.opencl_version = 200, .language_version = 200};
  const cases::Case test = cases::parse_case(
      "/* cldelta\nglobal = [1]\noptions = \"-cl-std=CL2.0\"\nargs.out = [0]\n*/\n"
      "kernel void k(global int *out) { *out = ctz(*out) + clz(*out); }",
      "test", target);
  for (const std::string name : {"ctz", "clz"}) {
    Predicate calls([&](const oracle::Examined& examined) {
      return operations_in(examined.test).contains(name);
    });
    const std::string reduced = steps_of(test, calls, {.target = target}).back().file;
    EXPECT_EQ(reduced.find("-cl-std") != std::string::npos, name == "ctz") << reduced;
  }
}

TEST(Engine, OneBugReducesToOneText) {
  const auto reduced = [](const char* file) {
    Predicate has_barrier([](const oracle::Examined& examined) {
      return operations_in(examined.test).contains("barrier");
    });
    return steps_of(load(file), has_barrier).back().file;
  };
  const std::string text = reduced("bench/reduce/session-kdf.cl");
  EXPECT_NE(text.find("kernel void k(void) {\n  barrier(CLK_LOCAL_MEM_FENCE);\n}"),
            std::string::npos)
      << text;
  EXPECT_EQ(reduced("bench/reduce/clip-filter.cl"), text);
}

TEST(ValidityCheck, ACandidateGainsNoCallThatOtherTargetsFindAmbiguous) {
  const auto calling = [](const std::string& call) {
    return cases::parse_case(
        "/* cldelta\nglobal = [1]\n[args]\nout = { count = 1 }\n*/\n"
        "kernel void k(global float *out) { *out = " +
            call + "; }",
        "test");
  };
  const ValidityCheck validity(oracle::examine(calling("step(0.5f, *out)")));
  EXPECT_TRUE(validity.admits_text(calling("step(0.0f, *out)")));
  EXPECT_FALSE(validity.admits_text(calling("step(0, *out)")));
}

TEST(ValidityCheck, KeepsTheNamesOfFenceFlags) {
  const auto with_flags = [](const std::string& flags) {
    return cases::parse_case(
        "/* cldelta\nglobal = [1]\n*/\nkernel void k(void) { barrier(" + flags + "); }", "test");
  };
  const ValidityCheck validity(
      oracle::examine(with_flags("CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE")));
  EXPECT_TRUE(validity.admits_text(with_flags("CLK_LOCAL_MEM_FENCE")));
  EXPECT_FALSE(validity.admits_text(with_flags("1")));
}

TEST(Engine, FindsANeedleInFewQuestions) {
  std::string text =
      "/* cldelta\nglobal = [1]\n[args]\nout = { count = 1000 }\n*/\nkernel void k(global int "
      "*out) {\n";
  for (int line = 0; line < 1000; ++line)
    text +=
        "out[" + std::to_string(line) + (line == 617 ? "] = clz(out[0]);\n" : "] = out[0] + 1;\n");
  Predicate has_needle([](const oracle::Examined& examined) {
    return operations_in(examined.test).contains("clz");
  });
  EXPECT_LE(steps_of(cases::parse_case(text + "}", "haystack"), has_needle).back().size.tokens,
            20u);
  EXPECT_LE(has_needle.questions, 100u);
}

TEST(Engine, KeepsDeadCodeThatTheFailureNeeds) {
  Predicate has_struct_parameter([](const oracle::Examined& examined) {
    const auto parameters = lang::parameters_of(*cases::kernel_of(examined.test));
    return std::any_of(parameters.begin(), parameters.end(),
                       [](const NodePtr& p) { return p->type.is_record(); });
  });
  const std::string text =
      steps_of(load("seeds/struct-argument.cl"), has_struct_parameter).back().file;
  EXPECT_EQ(text.find("out"), std::string::npos) << text;
}

TEST(Engine, SendsAGpuNoLoopThatOnlyItsDataEnds) {
  const cases::Case test = cases::parse_case(R"(/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
kernel void k(global int *out) {
  for (int i = 0; i < 4; i++)
    if (clz(out[i]) > 3) break;
  while (out[1]) out[1]--;
})",
                                             "test");
  for (const bool is_on_gpu : {false, true}) {
    std::size_t open_loops = 0;
    Predicate has_loop([&](const oracle::Examined& examined) {
      open_loops += oracle::uncounted_loops(examined.test).size();
      const std::set<std::string> operations = operations_in(examined.test);
      return operations.contains("loop") && operations.contains("clz");
    });
    has_loop.is_on_gpu = is_on_gpu;
    EXPECT_FALSE(steps_of(test, has_loop).empty());
    EXPECT_EQ(open_loops == 0, is_on_gpu);
  }
}

TEST(Engine, FallsBackOnTextWherePrintingLosesTheFailure) {
  Predicate has_parentheses([](const oracle::Examined& examined) {
    return examined.test.source->find("((7))") != std::string::npos;
  });
  const cases::Case test = cases::parse_case(R"(/* cldelta
global = [4]
[args]
out = { count = 4 }
n = 3
*/
#define TWICE(x) ((x) + (x))
int helper(int a) { return TWICE(a); } // Doubles.
kernel void k(global int *out, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) { sum += helper(i) * ((7)); }
  out[get_global_id(0)] = sum;
})",
                                             "parentheses");
  const Taken last = steps_of(test, has_parentheses).back();
  EXPECT_LE(last.size.tokens, 13u) << last.file;
  EXPECT_TRUE(oracle::is_beyond_doubt(oracle::examine(cases::parse_case(last.file, "reduced"))));
}

}  // namespace
}  // namespace cldelta::reducer

#include "interop/import.h"

#include <gtest/gtest.h>

#include <random>

#include "case/arguments.h"
#include "case/data.h"
#include "case/write.h"
#include "fuzz/parsers.h"
#include "interop/load.h"
#include "reference/reference.h"
#include "support/files.h"
#include "support/paths.h"

namespace cldelta::interop {
namespace {

using Sizes = std::vector<std::uint64_t>;
using Texts = std::vector<std::string>;
using cases::Allowed;

Texts argument_texts(const cases::Case& test) {
  Texts texts;
  for (std::uint32_t i = 0; i < test.launch().arguments.size(); ++i)
    texts.push_back(cases::argument_text(test, i));
  return texts;
}

std::vector<Loaded> load_text(std::string_view text, const cases::Overrides& overrides = {},
                              std::string_view name = "k.cl") {
  const tests::Files files;
  return load_cases(files.write(name, text), {}, overrides);
}

TEST(Piglit, GivesACaseForEachTest) {
  const std::string path = tests::source_path("tests/fuzz/piglit/everything.cl");
  const std::vector<Loaded> loaded = load_cases(path);
  ASSERT_EQ(loaded.size(), 3u);
  const cases::Case& first = loaded[0].test;
  EXPECT_EQ(first.options, "-D SCALE=2");
  EXPECT_EQ(first.launch().global, (Sizes{2, 1}));
  EXPECT_EQ(first.launch().local, (Sizes{1, 1}));
  EXPECT_EQ(argument_texts(first),
            (Texts{"{ count = 2, uninitialized = true }", "{ count = 4, values = [-1, 8, -1, 8] }",
                   "[-1, 2]", "{ count = 4 }"}));
  using enum Allowed::Kind;
  const std::vector<Allowed>& floats = first.expectations[0].cells;
  EXPECT_EQ(floats[0],
            (Allowed{.kind = range, .nominal = 0x3f800000, .low = 0x3f7ffffc, .high = 0x3f800002}));
  EXPECT_EQ(floats[2].kind, nan);
  EXPECT_EQ(floats[3], Allowed{.nominal = 0xff800000});
  EXPECT_EQ(first.expectations[1].cells[0],
            (Allowed{.kind = range, .nominal = 0x7fffffff, .low = 0x7ffffffe, .high = 0x7fffffff}));
  EXPECT_EQ(load_cases(path, {}, {}, PiglitRules::as_piglit)[0].test.expectations[0].cells[2].kind,
            any);

  const cases::Case& second = loaded[1].test;
  EXPECT_TRUE(second.launch().local.empty());
  EXPECT_EQ(argument_texts(second),
            (Texts{"{ count = 1, uninitialized = true }", "\"null\"", "[-1, 2]", "{ size = 4 }"}));
  EXPECT_EQ(second.expectations[0].cells[0], Allowed{.nominal = 0x80000000});
  EXPECT_EQ(cases::image_at(loaded[2].test, 0)->bytes, (launch::Bytes{1, 2, 3, 4}));
  EXPECT_EQ(
      load_cases(path, {}, {.global = Sizes{4, 4}, .kernel = "sample"}).at(0).test.launch().global,
      (Sizes{4, 4}));
}

TEST(Piglit, ReadsBareDescriptionsAndSaysWhereOneIsWrong) {
  const auto load = [](const std::string& line) {
    return load_text("[config]\nkernel_name: k\n[test]\n" + line +
                         "\n[program source]\nkernel void k(int n) {}\n",
                     {}, "k.program_test");
  };
  EXPECT_EQ(load("arg_in: 0 int 3").at(0).test.program.declarations[0]->line, 6u);
  for (const auto& [line, message] :
       {std::pair{"arg_in: 0 long 3", ":4: this does not fit the type of the parameter n"},
        {"arg_in: 1 int 3", ":4: k has 1 parameters"},
        {"arg_in: 0 int 3 4", ":4: 1 values are needed, and 2 are given"},
        {"arg_inn: 0 int 3", ":4: piglit has no key 'arg_inn'"},
        {"", ":3: this test has no arg_in for parameter 0, n"}})
    EXPECT_CONTAINS(tests::failure_of([&, text = line] { load(text); }), message);
}

TEST(Sim, GivesItsLaunch) {
  const cases::Case test =
      load_cases(tests::source_path("tests/fuzz/sim/everything.sim")).at(0).test;
  EXPECT_EQ(test.launch().global, (Sizes{4, 1, 1}));
  EXPECT_EQ(
      argument_texts(test),
      (Texts{"{ count = 4, uninitialized = true }", "{ count = 4, values = [1.0, 2.0, 3.0, 0.0] }",
             "{ count = 3, values = [10, 5, 0] }", "10", "{ count = 64 }", "\"null\"",
             "{ count = 3, values = [255, 255, 255] }"}));
  const std::string elsewhere = tests::source_path("tests/fuzz/sim/scale.cl");
  EXPECT_CONTAINS(
      tests::failure_of([&] { load_text(elsewhere + " scale 1 1 1 1 1 1", {}, "k.sim"); }),
      "k.sim:1: cannot read");
}

TEST(Clsmith, GivesTheBuffersInTheKernelsOrder) {
  const cases::Case test =
      load_text(
          "// --atomics 3 ---atomic_reductions ---fake_divergence ---inter_thread_comm ---emi -g "
          "6,2,1 -l 3,2,1\n"
          "kernel void entry(global ulong *result, global uint *a, global uint *b, global int "
          "*reduction,"
          "                  global int *emi, global int *sequence, global long *comm) {}")
          .at(0)
          .test;
  EXPECT_EQ(test.launch().local, (Sizes{3, 2, 1}));
  EXPECT_EQ(argument_texts(test),
            (Texts{"{ count = 12 }", "{ count = 6 }", "{ count = 6 }", "{ count = 2 }",
                   "{ count = 1024, range = [1024, -1] }", "{ count = 6, range = [10, 1] }",
                   "{ count = 12, fill = 1 }"}));
}

TEST(Inference, FitsBuffersToWhatTheKernelUses) {
  const Loaded loaded =
      load_text(
          "kernel void k(global int *out, global const int *in, local int *t, int width) {"
          "  t[get_local_id(0) + 8 * get_local_id(1)] = in[2 * (get_global_id(1) * width + "
          "get_global_id(0))];"
          "  barrier(CLK_LOCAL_MEM_FENCE);"
          "  out[get_global_id(1) * width + get_global_id(0)] = t[0]; }")
          .at(0);
  ASSERT_EQ(loaded.assumptions.size(), 6u);
  EXPECT_EQ(loaded.assumptions[0], "--global 16,16");
  EXPECT_EQ(loaded.assumptions[2], "--arg 'out={count=256,fill=-77}'");
  EXPECT_CONTAINS(loaded.assumptions[3], "--arg 'in={count=511,repeat=");
  EXPECT_EQ(loaded.assumptions[4], "--arg 't={count=64}'");
  EXPECT_EQ(reference::run(loaded.test).status, reference::Status::ran);
}

TEST(Inference, TakesHintsFromTheKernelAndTheFlags) {
  EXPECT_EQ(load_text("kernel void k(global int *out) { out[0] = 1; }")[0].test.launch().global,
            Sizes{1});
  const char* copy =
      "kernel void k(global int *out, global int *in) { out[get_global_id(0)] = "
      "in[get_global_id(0)]; }";
  EXPECT_EQ(load_text(copy, {.arguments = {"in=[1,2,3]"}})[0].test.launch().global, Sizes{3});
  EXPECT_EQ(load_text(std::string("__attribute__((reqd_work_group_size(5, 1, 1)))") + copy)[0]
                .test.launch()
                .local,
            Sizes{5});
  const std::string two = std::string(copy) + "kernel void other(int n) {}";
  EXPECT_EQ(load_text(two).size(), 2u);
  EXPECT_EQ(load_text(two, {.arguments = {"n=1"}}).at(0).test.launch().kernel, "other");
}

TEST(Inference, WorksOnSourceThatNeedsAnExtension) {
  const Loaded loaded = load_text(
                            "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void k(global "
                            "half *x) { *x += *x; }")
                            .at(0);
  EXPECT_FALSE(loaded.test.rejection);
  EXPECT_EQ(loaded.test.launch().arguments.size(), 1u);
}

TEST(Inference, BlamesAGuessOnlyWhereOneMayBeAtFault) {
  const auto excuse = [](const std::string& body, const cases::Overrides& overrides = {}) {
    const Loaded loaded =
        load_text("kernel void k(global int *out, int n) { int i = get_global_id(0);" + body + "}",
                  overrides)
            .at(0);
    EXPECT_TRUE(reference::run(loaded.test).fault) << body;
    return loaded.guessed_fault.value_or("");
  };
  EXPECT_CONTAINS(excuse("out[i] = n * 1000000000;"), "set --arg 'n=...'");
  EXPECT_CONTAINS(excuse("out[i] *= 1000000000;"), "--arg 'out=...'");
  EXPECT_CONTAINS(excuse("out[0] = i;"), "set --global");
  EXPECT_CONTAINS(excuse("out[i + 100000000] = 0;"), "set --arg 'out={count=N}'");
  EXPECT_EQ(excuse("out[0] = i;", {.global = Sizes{4}}), "");
  EXPECT_EQ(excuse("int a[2] = {0}, j = 2; out[i] = a[j];"), "");
}

TEST(Import, KnowsAnExtensionInAnyLetterCase) {
  const tests::Files files;
  const std::string kernel = "kernel void k(global int *out) { out[get_global_id(0)] = 1; }\n";
  files.write("K.CL", kernel);
  files.write("K.SIM", "K.CL\nk\n3 1 1\n1 1 1\n<size=12 fill=0>\n");
  files.write("K.Program_Test",
              "[config]\nprogram_source_file: K.CL\n[test]\nkernel_name: k\nglobal_size: 5 0 "
              "0\narg_out: 0 buffer int[5] repeat 1\n");
  const Texts found = case_files(files.path(""));
  ASSERT_EQ(found.size(), 3u);
  EXPECT_EQ(load_cases(found[1]).at(0).test.launch().global, Sizes{5});
  EXPECT_EQ(load_cases(found[2]).at(0).test.launch().global, (Sizes{3, 1, 1}));
}

TEST(Import, ReplacesNoFile) {
  const tests::Files files;
  const std::vector<Loaded> loaded =
      load_cases(tests::source_path("tests/fuzz/piglit/everything.cl"));
  const std::string taken = files.write("everything-1.cl", "mine");
  const std::string saved = save_imported(loaded[0].test, files.path(""));
  EXPECT_EQ(saved, files.path("everything-1.2.cl"));
  EXPECT_EQ(save_imported(loaded[0].test, files.path("")), saved);
  EXPECT_EQ(cases::read_text(taken), "mine");
  EXPECT_EQ(cases::load_case(saved).expectations, loaded[0].test.expectations);
}

TEST(Parsers, DamagedFilesAreRefusedOrReadConsistently) {
  const Texts splinters = {"0",
                           "-1",
                           "99999999999999999999",
                           "18446744073709551615",
                           "1e400",
                           "nan",
                           "\"",
                           "[",
                           "]",
                           "{",
                           "}",
                           "\\\n",
                           "\n",
                           " ",
                           "<",
                           ">",
                           "null",
                           "\xff",
                           "*/",
                           "=",
                           "0x"};
  std::mt19937 random(1);
  for (const auto& [file, exercise] : {std::pair{"case/everything.cl", &tests::exercise_case},
                                       {"piglit/everything.cl", &tests::exercise_piglit},
                                       {"sim/everything.sim", &tests::exercise_sim}}) {
    const std::string original =
        cases::read_text(tests::source_path(std::string("tests/fuzz/") + file));
    EXPECT_TRUE(exercise(original)) << file;
    int accepted = 0;
    constexpr int rounds = 2000;
    for (int round = 0; round < rounds; ++round) {
      std::string text = original;
      const std::size_t place = random() % text.size(), length = random() % 4,
                        from = random() % text.size();
      text.replace(place, length,
                   round % 2 ? splinters[random() % splinters.size()]
                             : original.substr(from, random() % 12));
      accepted += exercise(text);
    }
    EXPECT_GT(accepted, rounds / 50) << file;
    EXPECT_LT(accepted, rounds) << file;
  }
}

TEST(Source, SurvivesDamage) {
  std::mt19937 random(1);
  for (const char* file : {"everything.cl", "string.cl"}) {
    const std::string path = tests::source_path(std::string("tests/fuzz/source/") + file);
    EXPECT_FALSE(load_cases(path).at(0).test.rejection) << file;
    const std::string original = process::read_file(path);
    constexpr int rounds = 150;
    int accepted = 0;
    for (int round = 0; round < rounds; ++round) {
      std::string text = original;
      const std::size_t place = random() % text.size(), length = random() % 4,
                        from = random() % text.size();
      accepted +=
          tests::exercise_source(text.replace(place, length, original, from, random() % 12));
    }
    EXPECT_GT(accepted, rounds / 2) << file;
  }
}

TEST(Sim, AnEmptyBufferIsOneThatNothingMayTouch) {
  const tests::Files files;
  const std::string program = files.write(
      "k.cl", "kernel void k(global int *none, local int *nor, int n) { if (n) *none = 1; }");
  for (const int n : {0, 1}) {
    const std::string path = files.write(
        "k.sim", "k.cl k 1 1 1 1 1 1 <size=0 fill=0> <size=0> <size=4> " + std::to_string(n));
    const cases::Case test = load_cases(path).at(0).test;
    EXPECT_EQ(reference::run(test).fault.has_value(), n == 1);
    EXPECT_EQ(test.files, (Texts{path, std::filesystem::canonical(program)}));
  }
  EXPECT_CONTAINS(
      tests::failure_of([&] { load_cases(files.write("k.sim", "k.cl k 1 1 1 1 1 1 <fill=0>")); }),
      "none needs size=BYTES");
}

TEST(BareKernels, OfOneFileShareOneParse) {
  const std::vector<Loaded> loaded = load_text(
      "kernel void a(global int *p) { *p = 1; }\nkernel void b(global int *q) { *q = 2; }");
  ASSERT_EQ(loaded.size(), 2u);
  EXPECT_EQ(loaded[1].test.launch().kernel, "b");
  EXPECT_EQ(loaded[0].test.source, loaded[1].test.source);
  EXPECT_EQ(loaded[0].test.program.declarations, loaded[1].test.program.declarations);
}

}  // namespace
}  // namespace cldelta::interop

#include "interop/export.h"

#include <gtest/gtest.h>

#include "case/arguments.h"
#include "case/source.h"
#include "interop/load.h"
#include "process/run.h"
#include "support/files.h"
#include "support/paths.h"

namespace cldelta::interop {
namespace {

const ExportSettings on_pocl{.description = "ends */ a comment \\\n?\?/ and \"\"\"",
                             .device = "pocl"};

cases::Case answered(std::string_view file) {
  return with_right_answer(cases::load_case(tests::source_path(file)));
}

cases::Case one_liner(const std::string& body) {
  return cases::parse_case(
      "/* cldelta\nglobal = 1\nargs.out = [0]\n*/ kernel void k(volatile global int *out) {" +
          body + "}",
      "k");
}

/// Exported programs, on PoCL.
class Exported : public testing::Test {
 protected:
  process::Completed start(std::vector<std::string> arguments) const {
    return process::run({std::move(arguments), {"POCL_CACHE_DIR=" + files_.path("cache")}},
                        {.timeout = std::chrono::minutes(5)});
  }

  process::Completed run_c(const cases::Case& test,
                           const ExportSettings& settings = on_pocl) const {
    const std::string source = files_.write("repro.c", export_c(test, settings));
    const process::Completed built = start({"cc", "-std=c99", "-Wall", "-Wextra", "-Werror", source,
                                            "-lOpenCL", "-o", files_.path("repro")});
    EXPECT_TRUE(built.succeeded()) << built.errors;
    return start({files_.path("repro")});
  }

  process::Completed run_python(const cases::Case& test,
                                const ExportSettings& settings = on_pocl) const {
    return start({"/usr/bin/python3", files_.write("repro.py", export_pyopencl(test, settings))});
  }

  /// The right answer passes; with one cell of each kind made wrong, exactly those are reported.
  template <class Run>
  void expect_judging(Run run) const {
    for (const char* file :
         {"tests/interop/files/image.cl", "tests/interop/files/every-argument.cl"}) {
      const process::Completed right = run(answered(file));
      EXPECT_EQ(right.code, 0) << right.output << right.errors;
    }
    cases::Case test = answered("tests/interop/files/every-argument.cl");
    std::vector<cases::Allowed>& out = test.expectations.at(0).cells;
    out[0].nominal = -4;
    out[2].low = out[2].high;
    out[3] = {.nominal = 1};
    out[4] = {.nominal = 0};
    test.expectations.at(1).cells[0] = test.expectations.at(1).cells[1];
    const process::Completed wrong = run(test);
    EXPECT_EQ(wrong.code, 1);
    EXPECT_CONTAINS(wrong.output, "out[0]: expected -4, actual -3");
    EXPECT_CONTAINS(wrong.output, "out: 4 scalars are wrong");
    EXPECT_CONTAINS(
        wrong.output.substr(std::min(wrong.output.find("tickets["), wrong.output.size())),
        "<-- wrong");
  }

  template <class Run>
  void expect_new_constructs(Run run) const {
    cases::Case images = answered("tests/interop/files/every-image.cl");
    const process::Completed right = run(images);
    EXPECT_EQ(right.code, 0) << right.output << right.errors;
    images.expectations.at(0).cells.at(23).nominal = 8;
    EXPECT_CONTAINS(run(images).output, "rows[23]: expected 8, actual 7");
    images.options = "-cl-std=CL3.1";
    EXPECT_EQ(run(images).code, 2);

    cases::Case printing =
        one_liner(R"(printf("item %d\n%.3f\n", (int)get_global_id(0), 1.5f + *out);)");
    printing.launch().global = {2};
    printing = with_right_answer(printing);
    auto& texts = printing.expected_printout.value().work_items;
    std::swap(texts.at(0), texts.at(1));
    texts[0].at(1) = {{cases::PrintedPiece::Kind::number, "1.4", 1.4, 1.6}};
    const process::Completed allowed = run(printing);
    EXPECT_EQ(allowed.code, 0) << allowed.output << allowed.errors;
    texts[0].at(0) = {{.text = "item 7"}};
    const process::Completed wrong = run(printing);
    EXPECT_EQ(wrong.code, 1);
    EXPECT_CONTAINS(wrong.output, "item 7");
  }

  tests::Files files_;
};

TEST_F(Exported, CHoldsImagesAtomicsAndPrintedText) {
  expect_new_constructs([&](const cases::Case& test) { return run_c(test); });
}

TEST_F(Exported, PythonHoldsImagesAtomicsAndPrintedText) {
  if (!std::filesystem::exists("/usr/lib/python3/dist-packages/pyopencl"))
    GTEST_SKIP() << "python3-pyopencl is not installed";
  expect_new_constructs([&](const cases::Case& test) { return run_python(test); });
}

// No device makes sub-groups of 3 for one work-item.
TEST_F(Exported, CSkipsADeviceWithOtherSubGroups) {
  cases::Case test = with_right_answer(one_liner("*out = 1;"));
  test.expectations.at(0).cells.at(0).nominal = 2;
  EXPECT_EQ(run_c(test).code, 1);
  test.expected_sub_groups = launch::SubGroups{3};
  const process::Completed skipped = run_c(test);
  EXPECT_EQ(skipped.code, 2);
  EXPECT_CONTAINS(skipped.output, "sub-groups of up to 3");
}

TEST(Export, SpellsImageOrdersAsOpenClDoes) {
  for (const char* order : {"sRGBA", "sBGRA", "sRGBx", "ABGR", "Rx"}) {
    const cases::Case test = cases::parse_case(
        std::string(
            "/* cldelta\nglobal = 1\nargs.i = { width = 1, type = 'unorm_int8', order = '") +
            order + "' }\n*/ kernel void k(image1d_t i) {}",
        "k");
    EXPECT_CONTAINS(export_c(test), std::string("{CL_") + order + ", CL_UNORM_INT8}");
  }
}

TEST(Export, PiglitRefusesWhatItsTesterCannotSay) {
  EXPECT_CONTAINS(export_piglit(answered("tests/interop/files/image.cl")),
                  "arg_out: 0 image uchar4");
  EXPECT_CONTAINS(
      tests::failure_of([] { export_piglit(answered("tests/interop/files/every-image.cl")); }),
      "its images are 2D");
  cases::Case half_written = cases::load_case(tests::source_path("tests/interop/files/image.cl"));
  half_written.launch().global = {1};
  half_written.expectations.clear();
  EXPECT_CONTAINS(tests::failure_of([&] { export_piglit(with_right_answer(half_written)); }),
                  "leaves as they were");
}

TEST_F(Exported, CJudgesByTheAllowedResults) {
  expect_judging([&](const cases::Case& test) { return run_c(test); });
}

TEST_F(Exported, PythonJudgesByTheAllowedResults) {
  if (!std::filesystem::exists("/usr/lib/python3/dist-packages/pyopencl"))
    GTEST_SKIP() << "python3-pyopencl is not installed";
  expect_judging([&](const cases::Case& test) { return run_python(test); });
  EXPECT_EQ(run_python(one_liner("out[1] = 1;")).code, 1);
}

TEST_F(Exported, PythonNeedsNoImageConstructor) {
  if (!std::filesystem::exists("/usr/lib/python3/dist-packages/pyopencl"))
    GTEST_SKIP() << "python3-pyopencl is not installed";
  std::string script = export_pyopencl(answered("tests/interop/files/image.cl"), on_pocl);
  // Whichever PyOpenCL is installed, it then acts as one that has only the function.
  const std::string_view import = "    import pyopencl as cl\n";
  script.insert(script.find(import) + import.size(),
                "    import types\n"
                "    names = dict({'create_image': cl.Image}, **vars(cl))\n"
                "    cl = types.SimpleNamespace(**dict(names, Image=None))\n");
  const process::Completed done = start({"/usr/bin/python3", files_.write("repro.py", script)});
  EXPECT_EQ(done.code, 0) << done.output << done.errors;
}

TEST(Export, HidesNoGpuThatMesaOffersByItself) {
  const std::string program = export_c(one_liner("*out = 1;"), on_pocl);
  const std::size_t start = program.find("RUSTICL_ENABLE");
  const std::string line = program.substr(start, program.find('\n', start) - start);
  for (const char* driver : {"asahi", "freedreno", "panfrost", "radeonsi"})
    EXPECT_CONTAINS(line, driver);
}

// These kernels are at fault themselves, and stand in for a driver that is.
TEST_F(Exported, CFailsOnARefusalACrashAStrayWriteAndAHang) {
  const std::pair<const char*, const char*> failures[] = {
      {"void undefined(void); undefined();", "FAILED"},
      {"*(volatile global int *)(size_t)(out[0] + 8) = 1;", "the driver ended the process"},
      {"out[1] = 1;", "actual write at byte 4"},
      {"while (!out[0]) {}", "hung"}};
  for (const auto& [body, message] : failures) {
    const process::Completed failed =
        run_c(one_liner(body),
              {.device = "pocl", .timeout_seconds = message == std::string("hung") ? 5u : 120u});
    EXPECT_EQ(failed.code, 1);
    EXPECT_CONTAINS(failed.output, message);
  }
  EXPECT_EQ(run_c(one_liner("ill formed;")).code, 0);
  EXPECT_EQ(run_c(one_liner(""), {.device = "no such device"}).code, 2);
}

TEST_F(Exported, PiglitReadsBackAsTheSameCase) {
  for (const char* file : {"seeds/wide-product.cl", "seeds/float-atomic-add.cl",
                           "tests/cases/byval-tail-padding.cl", "tests/cases/fract-neg-inf.cl"}) {
    cases::Case test = answered(file);
    test = cases::with_source(test, *test.source + "/* !*/").value();
    const std::string text = export_piglit(test, on_pocl);
    EXPECT_EQ(text.find("!*/"), text.rfind("!*/"));
    const cases::Case again = load_cases(files_.write("piglit.cl", text)).at(0).test;
    EXPECT_TRUE(cases::same_launch(again, test)) << file;
    EXPECT_EQ(again.expectations, test.expectations) << file;
  }
  EXPECT_CONTAINS(export_piglit(answered("seeds/struct-argument.cl")),
                  "repeat 7.0 9.0 6.0 8.0 tolerance 3 ulp");
  EXPECT_CONTAINS(tests::failure_of([] { export_piglit(answered("seeds/volatile-atom-dec.cl")); }),
                  "cannot hold results of tickets in any order");
}

TEST(RightAnswer, AnInvalidKernelHasNone) {
  EXPECT_CONTAINS(tests::failure_of([] { with_right_answer(one_liner("out[1] = 1;")); }),
                  "the kernel is invalid");
}

}  // namespace
}  // namespace cldelta::interop

#include "frontend/frontend.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "lang/printer.h"
#include "support/processes.h"

namespace cldelta::frontend {
namespace {

using Names = std::vector<std::string>;

lang::Program parsed(std::string_view source, std::string_view options = "",
                     const lang::Target& target = {}) {
  Parsed result = parse(source, options, target);
  EXPECT_EQ(result.error.value_or(Diagnostic{}).message, "");
  return result.program;
}

/// The initializer of the last declaration.
lang::NodePtr initializer(const std::string& type, const std::string& value,
                          std::string_view options = "", const lang::Target& target = {}) {
  const lang::Program program =
      parsed("void f(bool b, int4 v) { " + type + " x = " + value + "; }", options, target);
  return lang::body_of(*program.declarations.back()).child(0).children.at(0);
}

std::string times(std::string_view text, std::size_t count) {
  std::string repeated;
  while (count--) repeated += text;
  return repeated;
}

TEST(Frontend, KeepsTheLanguagesMacrosAsLiterals) {
  const auto literal = initializer("int", "INT_MIN")->as<lang::Literal>();
  EXPECT_EQ(literal.spelling, "INT_MIN");
  EXPECT_EQ(literal.bits, 0xffffffff80000000);
  EXPECT_EQ(initializer("float", "INFINITY")->as<lang::Literal>().bits, 0x7f800000u);
  EXPECT_EQ(initializer("float", "NAN")->as<lang::Literal>().spelling, "NAN");
  EXPECT_EQ(initializer("float", "as_float(INT_MAX)")->as<lang::BuiltinCall>().name, "as_float");
}

TEST(Frontend, MakesConversionsAndReadsExplicit) {
  const lang::NodePtr widened = initializer("long", "v.x");
  EXPECT_TRUE(widened->as<lang::Cast>().implicit);
  EXPECT_TRUE(widened->child(0).is<lang::Load>());
  EXPECT_TRUE(initializer("int2", "v.xx")->is<lang::Load>());
  EXPECT_EQ(initializer("int4", "(int4)b")->child(0).type.scalar, lang::Scalar::boolean);
  EXPECT_EQ(initializer("int4", "(int4)(b)")->child(0).type.scalar, lang::Scalar::i32);
}

TEST(Frontend, FollowsTheTargetAndTheOptions) {
  EXPECT_EQ(initializer("size_t", "sizeof(int)", "", {.address_bits = 32})->type.scalar,
            lang::Scalar::u32);
  EXPECT_EQ(initializer("float", "0.1", "-cl-single-precision-constant")->as<lang::Literal>().bits,
            0x3dcccccdu);
  EXPECT_EQ(initializer("float", "0.1", "", {.extensions = {}})->as<lang::Literal>().bits,
            0x3dcccccdu);
  EXPECT_EQ(initializer("int", "N", "-D N=3")->as<lang::Literal>().bits, 3u);
  EXPECT_EQ(initializer("int", "N", "", {.macros = {"N=4"}})->as<lang::Literal>().bits, 4u);
  EXPECT_TRUE(parse("kernel void k(double x) {}", "", {.extensions = {}}).error);

  EXPECT_TRUE(parse("", "-cl-std=x.1", {}).error);

  const char* generic =
      "int first(int *p) { return *p; } kernel void k(global int *p) { first(p); }";
  EXPECT_TRUE(parse(generic, "", {}).error);
  EXPECT_FALSE(parse(generic, "-cl-std=CL2.0", {}).error);
  EXPECT_TRUE(
      parse(generic, "-cl-std=CL3.0", {.extensions = {"cl_khr_fp64", "__opencl_c_pipes"}}).error);
  EXPECT_FALSE(
      parse(generic, "-cl-std=CL3.0", {.extensions = {"__opencl_c_generic_address_space"}}).error);
}

TEST(Frontend, GivesTheFirstErrorWithItsLine) {
  const Parsed result = parse("void f(void) {\n\n  x = 1;\n  y = 2;\n}", "", {});
  ASSERT_TRUE(result.error);
  EXPECT_EQ(result.error->line, 3u);
  EXPECT_EQ(result.error->message, "use of undeclared identifier 'x'");
}

TEST(Frontend, NamesWhatTheTreeCannotHold) {
  for (const char* source :
       {"void f(void) { __asm__(\"nop\"); }", "long long wide(void);",
        "kernel void k() { _Complex float z; }", "#pragma pack(1)\nstruct s { char c; int i; };"})
    EXPECT_FALSE(lang::is_printable(parsed(source))) << source;
}

TEST(Frontend, ListsOnlyMacrosThatADriverMightDefine) {
  const char* source =
      "#ifndef SIZE\n#define SIZE 4\n#endif\n#define NEW_ENOUGH (VENDOR_VERSION > 2)\n"
      "#if defined(__clang__) || NEW_ENOUGH || defined cl_khr_fp16 || GIVEN || "
      "defined(M_PI)\n#endif\n"
      "#ifdef FP_FAST_FMAF\n#endif\n";
  EXPECT_EQ(parse(source, "-DGIVEN=0", {}).open_macros,
            (Names{"FP_FAST_FMAF", "VENDOR_VERSION", "__clang__"}));
}

TEST(Frontend, ReadsNoFileAndObeysNoDebugPragma) {
  EXPECT_TRUE(
      parse("#include \"" __FILE__ "\"", "-I/", {}).error->message.ends_with("file not found"));
  EXPECT_FALSE(
      parse("#pragma clang __debug parser_crash\nvoid f(void) {}", "", {}, Origin::foreign).error);
}

TEST(Frontend, PrintsNothingForADebugPragma) {
  const std::string source = "#pragma clang __debug crash\n_Pragma(\"clang __debug macro NAN\")\n";
  testing::internal::CaptureStderr();
  const lang::Program program = parsed(source);
  const std::string text = preprocess(source, "", {}).value().text;
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_TRUE(lang::print(program).starts_with("#pragma clang __debug crash\n"));
  EXPECT_TRUE(text.starts_with("#pragma clang __debug crash\n")) << text;
}

/// The helpers of this process that are alive.
std::vector<int> live_helpers() {
  std::vector<int> found;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    int pid = 0, parent = 0;
    std::string name, state;
    std::ifstream(entry.path() / "stat") >> pid >> name >> state >> parent;
    if (parent == getpid() && name == "(cldelta-guard)" && state != "Z") found.push_back(pid);
  }
  return found;
}

bool parses_as_foreign() { return !parse("void f(void) {}", "", {}, Origin::foreign).error; }

TEST(Guard, KeepsItsHelperWarm) {
  ASSERT_TRUE(parses_as_foreign());
  const std::vector<int> helpers = live_helpers();
  ASSERT_FALSE(helpers.empty());
  EXPECT_TRUE(parses_as_foreign());
  EXPECT_TRUE(preprocess("int x;", "", {}, Origin::foreign));
  EXPECT_EQ(live_helpers(), helpers);
}

TEST(Guard, DoesNotBlameTheSourceForAHelperThatDiedWhileIdle) {
  ASSERT_TRUE(parses_as_foreign());
  for (const int helper : live_helpers()) kill(helper, SIGKILL);
  ASSERT_TRUE(tests::eventually([] { return live_helpers().empty(); }));
  EXPECT_TRUE(parses_as_foreign());
}

TEST(Guard, TellsOfSourceThatCrashesClangAndCarriesOn) {
  // Each operator takes a frame of the preprocessor's stack, and nothing else.
  const std::string source = "#if " + std::string(max_source_bytes - 20, '~') + "0\n#endif\n";
  const Parsed crashed = parse(source, "", {}, Origin::foreign);
  ASSERT_TRUE(crashed.error);
  EXPECT_TRUE(crashed.error->crashed_clang) << crashed.error->message;
  EXPECT_TRUE(parses_as_foreign());
}

TEST(Frontend, CountsAnArmOfAnElseIfChainAsOneLevel) {
  const lang::Program chain = parsed(
      "int f(int x) {" + times("if (x) --x; else ", max_tree_depth - 10) + "++x; return x; }");
  const std::string printed = lang::print(chain);
  EXPECT_LT(printed.size(), 50 * max_tree_depth);
  EXPECT_EQ(lang::print(parsed(printed)), printed);
}

TEST(Frontend, RefusesSourcePastItsLimits) {
  const auto sum = [](std::size_t terms) {
    return "int f(int x) { return x" + times(" + x", terms) + "; }";
  };
  const lang::Program deepest = parsed(sum(max_tree_depth - 10));
  EXPECT_FALSE(parse(lang::print(deepest), "", {}).error);
  EXPECT_THROW(parse(sum(20'000), "", {}, Origin::foreign), std::runtime_error);
  EXPECT_THROW(
      parse("int f(int x) { return " + times("~", 5'000) + "x; }", "", {}, Origin::foreign),
      std::runtime_error);
  EXPECT_THROW(parse("constant int x = " + times("(", 300), "", {}, Origin::foreign),
               std::runtime_error);
  EXPECT_THROW(parse(std::string(max_source_bytes + 1, ' '), "", {}), std::runtime_error);
}

TEST(Frontend, ParsesOnSeveralThreadsWhileOthersUseHelpers) {
  std::vector<std::string> printed(4);
  {
    std::vector<std::jthread> threads;
    for (std::size_t i = 0; i < printed.size(); ++i)
      threads.emplace_back([&, i] {
        for (int round = 0; round < 5; ++round)
          printed[i] = lang::print(parse("constant int n = N;", "-DN=" + std::to_string(i), {},
                                         i % 2 ? Origin::foreign : Origin::printed)
                                       .program);
      });
  }
  for (std::size_t i = 0; i < printed.size(); ++i)
    EXPECT_EQ(printed[i], "constant int n = " + std::to_string(i) + ";\n");
}

TEST(Preprocess, ExpandsOnlyTheSourcesOwnMacros) {
  const auto result = preprocess(
      "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#define TWICE(x) x + x /* no */\n#if INT_MAX "
      "> 0\n"
      "int a = TWICE(INT_MIN) + as_int(NAN);\n#endif\n#pragma unroll N\n",
      "-DN=2", {});
  EXPECT_EQ(result->text,
            "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\nint a = INT_MIN + INT_MIN + as_int ( "
            "NAN ) ;\n#pragma unroll 2\n");
  EXPECT_EQ(result->tokens, 7u + 12 + 4);
}

}  // namespace
}  // namespace cldelta::frontend

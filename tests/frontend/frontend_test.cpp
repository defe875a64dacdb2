#include "frontend/frontend.h"

#include <gtest/gtest.h>
#include <pthread.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <thread>

#include "lang/printer.h"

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
        "kernel void k(image3d_t volume) {}", "#pragma pack(1)\nstruct s { char c; int i; };"})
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

/// Makes the next children stop for good once they have worked a little, as on an inherited lock.
/// With `at_once`, they die as if their alarm had already noticed.
struct Stalls {
  static inline int left = 0;
  static inline bool at_once = false;

  static void plant(int count, bool hurry) {
    static const int error = pthread_atfork(
        nullptr, [] { --left; }, in_child);
    ASSERT_EQ(error, 0);
    left = count;
    at_once = hurry;
  }

  static void in_child() {
    if (left <= 0) return;
    if (at_once) std::raise(SIGALRM);
    std::signal(SIGVTALRM, [](int) {
      for (;;) pause();
    });
    const itimerval soon{.it_value = {.tv_usec = 1}};
    setitimer(ITIMER_VIRTUAL, &soon, nullptr);
  }
};

TEST(Frontend, TriesAgainWhenItsChildStalls) {
  const std::string source = "void f(int x) {" + times("x += 1;", 20'000) + "}";
  const auto handler = std::signal(SIGALRM, SIG_IGN);
  Stalls::plant(1, false);
  EXPECT_FALSE(parse(source, "", {}, Origin::foreign).error);
  EXPECT_LT(Stalls::left, 0);
  std::signal(SIGALRM, handler);

  Stalls::plant(1000, true);
  EXPECT_THROW(parse(source, "", {}, Origin::foreign), std::runtime_error);
  Stalls::plant(0, false);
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

TEST(Frontend, ParsesOnSeveralThreadsWhileOthersFork) {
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

#include <fmt/core.h>

#include "cli/program.h"

namespace cldelta::tests {
namespace {

using namespace std::chrono_literals;

class Interrupt : public ProgramTest {
 protected:
  /// Sends one SIGINT after two seconds. `to_group` is how a terminal does it.
  void expect_prompt_end(const std::string& words, bool to_group) const {
    process::Command shell = command({});
    shell.arguments = {"sh", "-c",
                       fmt::format("mkfifo -m 600 silent 2>/dev/null; exec 3<>silent; "
                                   "exec timeout {} --preserve-status -s INT 2 \"$0\" {} <&3",
                                   to_group ? "" : "--foreground", words),
                       binary_path("bin/cldelta")};
    const auto start = std::chrono::steady_clock::now();
    const process::Completed done = process::run(shell, {.timeout = 60s});
    EXPECT_EQ(done.code, 130) << words << '\n' << done.errors;
    EXPECT_LT(std::chrono::steady_clock::now() - start, 8s) << words;
    // timeout signals the program and then its group, and a second signal leaves it no last word.
    if (!to_group) {
      EXPECT_EQ(done.errors, "cldelta: interrupted\n") << words;
    }
  }

  void expect_prompt_end(const std::string& file) const {
    for (const bool to_group : {false, true})
      expect_prompt_end("check --device none --step-limit 99000000000 " + file, to_group);
    expect_prompt_end("reduce -o out --device none --step-limit 99000000000 " + file, false);
  }
};

TEST_F(Interrupt, EndsTheReference) {
  write("k.cl",
        "/* cldelta\nglobal = 1000\nargs.out.count = 1000\n*/\n"
        "kernel void k(global uint *out) {\n  uint x = 1;\n"
        "  for (int i = 0; i < 10000000; ++i) x = x * 3 + i;\n  out[get_global_id(0)] = x;\n}\n");
  expect_prompt_end("k.cl");
}

TEST_F(Interrupt, EndsClang) {
  std::string source = "#define M0\n";
  for (int i = 1; i <= 40; ++i) source += fmt::format("#define M{} M{} M{}\n", i, i - 1, i - 1);
  write("k.cl", source + "kernel void k(void) { M40 }\n");
  expect_prompt_end("k.cl");
}

TEST_F(Interrupt, EndsAReadOfStandardInput) { expect_prompt_end("/dev/stdin"); }

}  // namespace
}  // namespace cldelta::tests

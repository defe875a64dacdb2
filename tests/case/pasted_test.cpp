#include <gtest/gtest.h>

#include "case/load.h"
#include "case/write.h"
#include "support/files.h"

namespace cldelta::cases {
namespace {

using namespace std::string_literals;

class Pasted : public testing::Test {
 protected:
  Case load(const std::string& text) const { return load_case(files.write("k.cl", text)); }
  std::string failure(const std::string& text) const {
    return tests::failure_of([&] { load(text); });
  }

  /// That it has the clean file's launch, options and answer, with its kernel in that line.
  void expect_clean(const std::string& text, std::uint32_t line = 0) const {
    ASSERT_EQ(failure(text), "") << text;
    const Case test = load(text);
    ASSERT_FALSE(test.rejection) << text << test.rejection->message;
    const auto header_of = [](const Case& one) {
      return case_text(one).substr(0, case_text(one).find("*/"));
    };
    EXPECT_EQ(header_of(test), header_of(load(clean))) << text;
    if (line) {
      EXPECT_EQ(test.program.declarations.back()->line, line) << text;
    }
  }

  static std::string each_line(std::string_view before, std::string_view text,
                               std::string_view after = "") {
    std::string marked;
    for (std::size_t end = 0; !text.empty(); text.remove_prefix(end + 1)) {
      end = text.find('\n');
      if (end > 0) ((marked += before) += text.substr(0, end)) += after;
      marked += '\n';
    }
    return marked;
  }

  const std::string settings =
      "global = [2]\noptions = '-DSTEP=3'\n\n[args]\nsum = [1, -2]\n\nn = 4\n\n[expect]\n"
      "sum = [13,\n\n10]\n";
  const std::string kernel =
      "kernel void add(global int *sum, int n) {\n  sum[get_global_id(0)] += n * STEP;\n}\n";
  const std::string header = "/* cldelta\n" + settings + "*/\n";
  const std::string clean = header + kernel;
  const tests::Files files{};
};

TEST_F(Pasted, AHeaderThatIsNearlyRightIsRead) {
  ASSERT_EQ(load(clean).expectations.size(), 1u);
  for (const char* opening :
       {"/*! cldelta", "/* CLDelta", "/* cldelta header", "/** cldelta: my launch", "/* cl-delta",
        "/* cldelat", "/* @cldelta", "/* [cldelta]", "/* == cldelta =="})
    expect_clean(opening + ('\n' + settings) + "*/\n" + kernel, 15);
  expect_clean("/* Copyright\n *\n * cldelta\n" + each_line(" * ", settings) + " */\n" + kernel);
  for (const char* mark : {"// ", "//! ", "/// "})
    expect_clean(each_line(mark, "cldelta\n" + settings + "\nsum = sum + n, in place\n") + kernel,
                 16);
}

TEST_F(Pasted, ProseIsNoHeader) {
  expect_clean("/* cldelta found this with\nglobal = [64]\n*/\n" + clean);
  EXPECT_FALSE(has_header("// cldelta reduced this\n// from a larger one\n"));
  EXPECT_FALSE(has_header("// global = 64, local = 8\n"));
}

TEST_F(Pasted, SettingsAreNeverDroppedInSilence) {
  EXPECT_CONTAINS(failure("/*\n" + settings + "*/\n" + kernel),
                  "k.cl:5: this comment looks like a header");
  EXPECT_CONTAINS(failure(header + "// [expect]\n// sum = [0, 0]\n" + kernel),
                  "k.cl:15: this table stands outside the header");
  EXPECT_CONTAINS(failure("/* CLDelta\nglobal: 2\n*/\n" + kernel), "k.cl:2: this is not TOML");
  EXPECT_CONTAINS(failure("/* CLDelta\nglobl = 2\n[args]\n*/\n" + kernel), "did you mean 'global'");
  EXPECT_CONTAINS(failure("cldelta\n" + settings + kernel), "a header that is in no comment");
}

TEST_F(Pasted, ASavedCaseMayKeepAHeaderThatWasNotRead) {
  expect_clean("/* cldelta\nversion = 1\n" + settings + "*/\n/* CLDelta\nglobal = 8\n[args]\n*/\n" +
               kernel);
}

TEST_F(Pasted, AMarkdownFenceIsTakenOff) {
  expect_clean("```c\n" + clean + "```\n", 16);
  expect_clean("It's wrong, see https://example.org\n\n~~~\n" + clean + "~~~\nThanks!", 18);
  expect_clean(header + "```opencl\n" + kernel + "```", 16);
  expect_clean(clean + "```\n", 15);
  expect_clean("/* Use:\n```\nadd();\n```\n*/\n" + clean, 20);
  EXPECT_CONTAINS(failure("```\n" + clean + "```\nprints\n```\n13 11\n```\n"),
                  "several blocks of code (the fences are in lines 1, 19, 21, 23)");
}

TEST_F(Pasted, AHostProgramsStringIsRead) {
  expect_clean("const char *source =\n" + each_line("  \"", clean, "\\n\"") + ";\n", 16);
  expect_clean(
      header + "static const char *lines[] = {\n" + each_line("\"", kernel, "\\n\",") + "};", 16);
  expect_clean(header + "#define SOURCE \\\n" + each_line("\"", kernel, "\" \\") + "\"\"\n", 16);
  expect_clean("R\"(\n" + clean + ")\"\n", 16);
  expect_clean("const std::string source = R\"CL(" + clean + ")CL\";", 15);
  expect_clean("source = \"\"\"\n" + clean + "\"\"\"\n", 16);
  const Case text = load("/* cldelta\nbuild_only = true\n*/\nconstant char s[] = \"kernel void\";");
  EXPECT_EQ(lang::name_of(*text.program.declarations.at(0)), "s");
}

TEST_F(Pasted, TheNulOfAStringIsDropped) {
  expect_clean(clean + '\0');
  expect_clean(clean + "\0\0\r\n"s);
  EXPECT_CONTAINS(failure(header + '\0' + kernel), "not UTF-8 text");
}

TEST_F(Pasted, TypographicMarksAreReadInAHeader) {
  expect_clean(
      "/* cldelta\nglobal = [2]\noptions = \u201c\u2013DSTEP=3\u201d # it\u2019s odd\n[args]\n"
      "sum = [1, \u22122]\nn = \u20184\u2019\n[expect]\nsum = [13, 10]\n*/\n" +
      kernel);
  EXPECT_EQ(load("/* cldelta\nbuild_only = true\noptions = \"-DS=\u201c\"\n*/").options,
            "-DS=\u201c");
}

TEST_F(Pasted, WhatCopyingDidToTheSourceIsNamed) {
  const auto with_body = [&](const std::string& body) {
    return header + "kernel void add(global int *sum, int n) {\n" + body + "\n}\n";
  };
  const std::pair<std::string, std::string> mishaps[] = {
      {with_body("printf(\u201chello\u201d);"),
       "line 16 holds a typographic quote, \u201c; write \""},
      {with_body("*sum = n \u2013 1;"), "line 16 holds an en dash"},
      {with_body("#define LESS(x) (x \u2212 1)\n*sum = LESS(n);"),
       "line 16 holds a typographic minus"},
      {with_body("*sum = n\u200b;"), "line 16 holds a zero-width space"},
      {with_body("if (n &lt; 2) return;"), "line 16 holds an HTML escape, &lt;; write <"},
      {"#include \u201ca.h\u201d\n" + clean, "line 1 holds a typographic quote"},
      {each_line("\033[32m", kernel, "\033[0m"), "colour codes"},
      {each_line("> ", kernel), "quoted with >"},
      {each_line("12  ", kernel), "start with their numbers"},
      {"--- a/k.cl\n+++ b/k.cl\n" + each_line("+", kernel), "this is a patch"},
      {"<!DOCTYPE html>\n<pre>" + kernel, "a web page"},
      {"STRINGIFY(\n" + kernel + ")\n", "the argument of a host program's macro"},
      {"#include <CL/cl.h>\nint main() { clCreateProgramWithSource(); }", "cldelta capture"},
      {"#include <string>\nauto s = \"kernel void k() {}\";", "in a string among other code"},
      {"\x03\x02\x23\x07\0\0\1\0"s, "this is a SPIR-V module"},
      {"BC\xc0\xde\x35\x14\0\0"s, "this is LLVM bitcode"},
      {"; ModuleID = 'k.cl'\n", "this is LLVM assembly"}};
  for (const auto& [text, cause] : mishaps) EXPECT_CONTAINS(failure(text), cause) << text;
  // An error of the kernel's own stays one, whatever its comments and strings hold.
  EXPECT_TRUE(load(with_body("printf(\"\u201c\", missing); // \u2013")).rejection);
}

}  // namespace
}  // namespace cldelta::cases

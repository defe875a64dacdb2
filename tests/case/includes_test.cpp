#include "frontend/includes.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "case/load.h"
#include "case/source.h"
#include "case/write.h"
#include "frontend/lexer.h"
#include "support/files.h"

namespace cldelta::cases {
namespace {

using tests::failure_of;

std::string with_header(std::string_view header, std::string_view source) {
  return fmt::format("/* cldelta\n{}\n*/\n{}", header, source);
}

TEST(Includes, AreInlinedAndKeepTheCasesLines) {
  const tests::Files files{};
  files.write("case/a.h", "#pragma once\n#include \"more/b.h\"\nconstant int a = b;");
  files.write("case/more/b.h",
              "#ifndef B\n#define B\n#include \"../a.h\"\nconstant int b = 1;\n#endif\n");
  files.write("library/c.h", "\n\nconstant int c = 3;\n");
  const std::string path = files.write(
      "case/k.cl",
      with_header("global = 1",
                  "#include \"a.h\"\n#if 0\n#include \"a.h\"\n#include <absent.h>\n#endif\n"
                  "# include <c.h> // remark\n/*\n#include \"a.h\"\n*/\n#include \"a.h\"\nkernel "
                  "void k(void) {}"));
  const Case test = load_case(path, {}, {.options = "-I " + files.path("library")});
  ASSERT_FALSE(test.rejection) << test.rejection->message;
  std::vector<std::uint32_t> lines;
  for (const lang::NodePtr& declaration : test.program.declarations)
    lines.push_back(declaration->line);
  EXPECT_EQ(lines, (std::vector<std::uint32_t>{4, 4, 9, 14}));
  EXPECT_EQ(test.options, "");
  EXPECT_EQ(parse_case(case_text(test), "alone").program.declarations.size(), 4u);
  EXPECT_CONTAINS(failure_of([&] { load_case(path); }), "line 9: cannot include <c.h>");
}

TEST(Includes, ACaseReadsNothingOutsideItsFolder) {
  const tests::Files files{};
  const std::string outside = files.write("outside.h", "constant int outside = 1;\n");
  files.write("case/k.cl", "");
  std::filesystem::create_symlink(outside, files.path("case/link.h"));
  const auto failure = [&](const std::string& header, const std::string& line) {
    return failure_of([&] {
      load_case(files.write("case/k.cl", with_header("global = 1\n" + header,
                                                     line + "\nkernel void k(global char *p) {}")));
    });
  };
  const std::string argument = "args.p.count = 1\n";
  for (const std::string& line : std::vector<std::string>{
           "#include \"../outside.h\"", "#include \"" + outside + '"', "#include \"link.h\"",
           "%:include \"../outside.h\"", "#/**/inc\\\nlude \"../outside.h\"",
           "#define F \"../outside.h\"\n#include F", "#include <outside.h>"})
    EXPECT_CONTAINS(failure(argument + "options = \"-I..\"", line), "cannot include") << line;
  for (const char* name : {"../outside.h", "link.h"})
    EXPECT_CONTAINS(failure(fmt::format("args.p.file = \"{}\"", name), ""),
                    "in the case's own folder");
  for (const char* options : {"-include ../outside.h", "-Xclang -load", "-fplugin=x.so", "@more"})
    EXPECT_CONTAINS(failure(fmt::format("{}options = \"{}\"", argument, options), ""),
                    "could read a file or load code");
}

/// A folder with a case whose source starts in line 4, and that only declares things.
class IncludingCase : public testing::Test {
 protected:
  Case load(const std::string& source, const std::string& options = "") const {
    return load_case(files.write("k.cl", with_header("build_only = true", source)), {},
                     {.options = options});
  }
  std::string failure(const std::string& source) const {
    return failure_of([&] { load(source); });
  }

  /// "name@line" for each declaration that a device with these macros sees; or its error.
  static std::string seen_by(const Case& test, std::vector<std::string> macros = {}) {
    const Case view = retarget(test, {.macros = std::move(macros)});
    if (view.rejection) return view.rejection->message;
    std::string names;
    for (const lang::NodePtr& declaration : view.program.declarations)
      names += fmt::format("{}{}@{}", names.empty() ? "" : " ", lang::name_of(*declaration),
                           declaration->line);
    return names;
  }

  static bool asks_for_a_file(const Case& test) {
    const std::vector<frontend::Directive> directives = frontend::directives_in(*test.source);
    return std::any_of(directives.begin(), directives.end(), [](const frontend::Directive& line) {
      return line.includes() || std::any_of(line.words.begin(), line.words.end(), [](auto& word) {
               return word.text.starts_with("__has_include") || word.text == "__has_embed";
             });
    });
  }

  void write_header(const std::string& name) const {
    files.write(name + ".h", fmt::format("constant int {} = 1;\n", name));
  }
  void write_guarded(const std::string& name, const std::string& includes = "") const {
    files.write(
        name + ".h",
        fmt::format("// Licence\n#ifndef GUARD_{0}\n#define GUARD_{0}\n{1}constant int {0} = 1;\n"
                    "/*{2:1000}*/\n#endif\n",
                    name, includes, ""));
  }

  const tests::Files files{};
};

TEST_F(IncludingCase, MacrosMayNameTheFile) {
  write_header("a");
  write_header("b");
  EXPECT_EQ(seen_by(load("#define A \"a.h\"\n#include A\n#define TEXT(x) #x\n"
                         "#define HEADER(x) TEXT(x.h)\n#include HEADER(b)\nconstant int z = 1;")),
            "a@5 b@8 z@9");
  const std::string with_default = "#ifndef H\n#define H <a.h>\n#endif\n#include H\n";
  EXPECT_EQ(seen_by(load(with_default)), "a@7");
  EXPECT_EQ(seen_by(load(with_default, "-DH=<b.h>")), "b@7");
  files.write("each.h", "#include NEXT\n#undef NEXT\n");
  EXPECT_EQ(seen_by(load("#define NEXT \"a.h\"\n#include \"each.h\"\n#define NEXT \"b.h\"\n"
                         "#include \"each.h\"\n")),
            "a@5 b@7");
  EXPECT_CONTAINS(failure("#include NOTHING\n"), "line 4: cannot include NOTHING; no macro gives");
}

TEST_F(IncludingCase, EachDeviceGetsTheFileThatItsMacrosName) {
  write_header("a");
  write_header("b");
  const Case plain = load(
      "#ifdef VENDOR\n#define H \"a.h\"\n#else\n#define H \"b.h\"\n#endif\nconstant int y = 1;\n"
      "#include H\nconstant int z = 1;");
  EXPECT_EQ(seen_by(plain), "y@9 b@10 z@11");
  EXPECT_EQ(seen_by(plain, {"VENDOR"}), "y@9 a@10 z@11");
  EXPECT_EQ(plain.open_macros, std::vector<std::string>{"VENDOR"});
  EXPECT_CONTAINS(seen_by(parse_case(case_text(plain), "saved"), {"VENDOR"}), " a@");

  const Case built = load(
      "#ifdef VENDOR\n#define N a\n#else\n#define N b\n#endif\n#define TEXT(x) #x\n"
      "#define HEADER(x) TEXT(x.h)\n#include HEADER(N)\n");
  EXPECT_EQ(seen_by(built), "b@11");
  EXPECT_CONTAINS(seen_by(built, {"VENDOR"}), "its macros differ between devices");
}

TEST_F(IncludingCase, BranchesOfOtherDevicesAreResolvedToo) {
  write_guarded("a");
  write_guarded("b", "#include \"a.h\"\n");
  files.write("c.h", "#pragma once\nconstant int c = 1;\n");
  const Case test = load(
      "#ifdef VENDOR\n#include \"b.h\"\n#else\n#include \"c.h\"\n#endif\n#include \"a.h\"\n"
      "#include \"c.h\"\nconstant int z = 1;");
  EXPECT_EQ(seen_by(test), "c@7 a@9 z@11");
  EXPECT_EQ(seen_by(test, {"VENDOR"}), "a@5 b@5 c@10 z@11");
  EXPECT_FALSE(asks_for_a_file(test));
  EXPECT_EQ(test.files.size(), 4u);
}

TEST_F(IncludingCase, AGuardThatOthersSetOrClearIsHeeded) {
  write_guarded("a");
  write_guarded("b", "#include \"a.h\"\n");
  EXPECT_EQ(
      seen_by(load("#ifdef VENDOR\n#define GUARD_b\n#endif\n#include \"b.h\"\n#include \"a.h\"\n"),
              {"VENDOR"}),
      "a@8");
  EXPECT_EQ(seen_by(load("#include \"a.h\"\n#undef GUARD_a\n#define a again\n#include \"a.h\"\n")),
            "a@4 again@7");
}

TEST_F(IncludingCase, HeadersThatIncludeEachOtherStaySmall) {
  constexpr int count = 30;
  for (const char* form :
       {"#include \"h{}.h\"\n", "#ifndef GUARD_h{0}\n#include \"h{0}.h\"\n#endif\n",
        "#ifndef WITHOUT_{0}\n#include \"h{0}.h\"\n#endif\n"}) {
    std::string earlier;
    for (int i = 0; i < count; ++i) {
      write_guarded(fmt::format("h{}", i), earlier);
      earlier.insert(0, fmt::format(fmt::runtime(form), i));
    }
    const Case test = load(earlier);
    EXPECT_EQ(test.program.declarations.size(), count) << form;
    const bool is_optional = earlier.find("WITHOUT") != earlier.npos;
    EXPECT_LT(test.source->size(), is_optional ? 4'000'000 : 100'000) << form;
  }
}

TEST_F(IncludingCase, AFileMayIncludeItselfAsOftenAsItsMacrosSay) {
  files.write("twice.h",
              "#ifndef SECOND\n#define SECOND\nconstant int first = 1;\n#include __FILE__\n#else\n"
              "constant int second = 1;\n#endif\n");
  EXPECT_EQ(seen_by(load("#include \"twice.h\"\n")), "first@4 second@4");
  files.write("endless.h", "#include \"endless.h\"\n#include \"endless.h\"\n");
  EXPECT_CONTAINS(failure("#include \"endless.h\"\n"), "it includes itself without end");
}

TEST_F(IncludingCase, IncludeNextGoesOnWithTheNextFolder) {
  files.write("one/a.h", "constant int one = 1;\n#include_next <a.h>\n");
  files.write("two/a.h", "constant int two = 1;\n");
  EXPECT_EQ(seen_by(load("#include <a.h>\n",
                         fmt::format("-I{} -I{}", files.path("one"), files.path("two")))),
            "one@4 two@4");
}

TEST_F(IncludingCase, HasIncludeIsAnsweredForEveryDevice) {
  write_header("a");
  const tests::Files elsewhere;
  const std::string outside = elsewhere.write("outside.h", "");
  const std::pair<std::string, bool> questions[] = {
      {"#if __has_include(\"a.h\")", true},
      {"#if __has_include(<a.h>) && !__has_include(\"absent.h\")", true},
      {"#if __has_include(\"" + outside + "\")", false},
      {"#if defined(__has_include) && __has_\\\ninclude ( \"a.h\" )", true},
      {"#define A \"a.h\"\n#if __has_include(A)", true},
      {"#define HAS(x) __has_include(x)\n#if HAS(\"a.h\") && !HAS(<absent.h>)", true},
      {"#if 0\n#elif __has_embed(\"" + outside + "\")", false}};
  for (const auto& [question, answer] : questions) {
    const Case test =
        load(question + "\nconstant int yes = 1;\n#else\nconstant int no = 1;\n#endif\n");
    const auto line = std::count(question.begin(), question.end(), '\n') + (answer ? 5 : 7);
    EXPECT_EQ(seen_by(test), fmt::format("{}@{}", answer ? "yes" : "no", line)) << question;
    EXPECT_FALSE(asks_for_a_file(test)) << *test.source;
    EXPECT_TRUE(test.open_macros.empty()) << question;
  }
  EXPECT_CONTAINS(failure("#define JOIN(a, b) a##b\n#if JOIN(__has_, include)(\"a.h\")\n#endif\n"),
                  "write __has_include out");
}

TEST_F(IncludingCase, NoCommentHidesAnIncludeFromAllButTheDriver) {
  write_header("a");
  for (const char* splice : {"// c \\ \n", "// c \\\t\n", "// c ?\?/\n"})
    EXPECT_EQ(seen_by(load(splice + std::string("/*\n#include \"a.h\"\n// */\n"))), "a@6");
  const Case warned = load("#warning /*\n#include \"a.h\"\n// */\nconstant int z = 1;\n");
  EXPECT_EQ(seen_by(warned), "z@7");
  EXPECT_EQ(warned.source->find("a.h"), std::string::npos);
  files.write("open.h", "/* never closed\n");
  EXPECT_CONTAINS(failure("#include \"open.h\"\n// */\n"), "it ends inside a comment");
  EXPECT_CONTAINS(failure("#embed \"a.h\"\n"), "OpenCL C has no #embed");
}

TEST_F(IncludingCase, TheUsersTextStays) {
  const std::string alone = "#define  N /* two */ 2\n/*\n#include \"a.h\"\n*/\nconstant int z = N;";
  EXPECT_EQ(*load(alone).source, "\n\n\n" + alone);
  files.write("a.h", "\xef\xbb\xbf// Remark\r\n#define  A(x) \\\r\n  (x)\r\n");
  EXPECT_EQ(frontend::without_line_marks(*load("#include \"a.h\"\n" + alone).source),
            "\n\n\n// Remark\n#define  A(x) \\\n  (x)\n\n\n" + alone);
}

TEST_F(IncludingCase, WhatIsNoSourceIsAnErrorOnlyIfIncluded) {
  files.write("data.h", std::string("a\0b", 3));
  EXPECT_CONTAINS(failure("#include \"data.h\"\n"), "not UTF-8 text (line 1 of data.h)");
  EXPECT_EQ(failure("#if 0\n#include \"data.h\"\n#endif\n"), "");
  files.write("large.h", std::string(frontend::max_source_bytes / 2, '\n'));
  EXPECT_CONTAINS(failure("#include \"large.h\"\n#include \"large.h\"\n"), "limit of 16 MiB");
}

TEST_F(IncludingCase, KnowsEveryFileThatItWasReadFrom) {
  write_header("a");
  files.write("in.bin", "1234");
  files.write("out.bin", "1234");
  const std::string path = files.write(
      "k.cl", with_header("global = 1\nargs.p.file = \"in.bin\"\nexpect.p.file = \"out.bin\"",
                          "#include \"a.h\"\nkernel void k(global char *p) {}"));
  std::vector<std::string> names;
  for (const std::string& file : load_case(path).files)
    names.push_back(std::filesystem::path(file).filename());
  EXPECT_EQ(names, (std::vector<std::string>{"k.cl", "a.h", "in.bin", "out.bin"}));
}

}  // namespace
}  // namespace cldelta::cases

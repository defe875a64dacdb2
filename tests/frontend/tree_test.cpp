// Printing, comparing and validating trees, which all need the front end to be tested.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>
#include <set>
#include <sstream>

#include "case/load.h"
#include "case/source.h"
#include "lang/build_options.h"
#include "lang/edit.h"
#include "lang/printer.h"
#include "lang/same_tree.h"
#include "lang/validate.h"
#include "support/paths.h"

namespace cldelta::lang {
namespace {

Program tree_of(const std::string& source, std::string_view options = "") {
  const frontend::Parsed result = frontend::parse(source, options, {});
  if (result.error)
    ADD_FAILURE() << result.error->line << ": " << result.error->message << '\n' << source;
  return result.program;
}

void expect_round_trip(const Program& program, std::string_view options = "") {
  const std::string printed = print(program);
  const Program again = tree_of(printed, options);
  EXPECT_EQ(tree_difference(program, again).value_or(""), "") << printed;
  EXPECT_EQ(print(again), printed);
}

template <class F>
const Node& first(const Program& program, std::size_t skipped = 0) {
  std::vector<const Node*> found;
  walk(program, [&](const Node& node) {
    if (node.is<F>()) found.push_back(&node);
  });
  return *found.at(skipped);
}

Program edited(const Program& program, const std::vector<Edit>& edits) {
  return apply(program, std::span(edits));
}

/// Source with every parenthesis and brace, so that only the printer decides which are needed.
class RandomSource {
 public:
  explicit RandomSource(unsigned seed) : random_(seed) {}

  std::string function() {
    std::string body;
    for (int i = 0; i < 6; ++i) body += statement(3);
    return "struct s { int f; int4 v; }; void f(int a, int b, int4 v, int *p, struct s *r) {" +
           body + "}";
  }

 private:
  /// In a form, I stands for an int, L for an int l-value, V for an int4 and S for a statement.
  std::string expand(const std::vector<std::string_view>& forms, std::size_t leaves, int depth) {
    std::string text;
    for (const char part : forms[random_() % (depth > 0 ? forms.size() : leaves)])
      text += part == 'I' ? '(' + integer(depth - 1) + ')'
              : part == 'L'
                  ? '(' +
                        expand({"a", "b", "*p", "r->f", "v.x", "p[I]", "*(p + I)", "(r + I)->v.y"},
                               5, depth - 1) +
                        ')'
              : part == 'V' ? '(' +
                                  expand({"v", "r->v", "(int4)(I)", "(int4)(I, V.xy, I)", "V + V",
                                          "-V", "V << I", "V.wzyx"},
                                         2, depth - 1) +
                                  ')'
              : part == 'S' ? '{' + statement(depth - 1) + '}'
                            : std::string(1, part);
    return text;
  }

  std::string integer(int depth) {
    return expand({"a",
                   "7",
                   "0xe",
                   "I + I",
                   "I - I",
                   "I * I",
                   "I / I",
                   "I % I",
                   "I << I",
                   "I >> I",
                   "I < I",
                   "I >= I",
                   "I == I",
                   "I != I",
                   "I & I",
                   "I | I",
                   "I ^ I",
                   "I && I",
                   "I || I",
                   "I, I",
                   "-I",
                   "+I",
                   "~I",
                   "!I",
                   "--L",
                   "++L",
                   "L--",
                   "L++",
                   "L = I",
                   "L -= I",
                   "L",
                   "V.z",
                   "*&b",
                   "min(I, I)",
                   "I ? I : I",
                   "(int)(char)I",
                   "(int)sizeof(a)"},
                  3, depth);
  }

  std::string statement(int depth) {
    const std::string wanted =
        expand({"a = X;", "int a = X; b = a;", "", "if (X) S", "if (X) S else S", "while (X) S",
                "for (; X;) S", "do S while (X);", "S S", "switch (X) { case 1: S default: ; }"},
               3, depth);
    const std::size_t hole = wanted.find('X');
    return '{' +
           (hole == wanted.npos ? wanted
                                : std::string(wanted).replace(hole, 1, '(' + integer(4) + ')')) +
           '}';
  }

  std::mt19937 random_;
};

TEST(Printer, KernelsParseBackTheSame) {
  for (const char* folder : {"seeds", "tests/cases", "tests/frontend"})
    for (const auto& path : tests::kernels_in(folder)) {
      SCOPED_TRACE(path);
      const std::string text = cases::read_text(path);
      const cases::Case test = cases::has_header(text)
                                   ? cases::load_case(path)
                                   : cases::read_program(text, path, "", {}, {});
      ASSERT_FALSE(test.rejection) << test.rejection->message;
      expect_round_trip(test.program, test.options);
    }
}

TEST(Printer, RandomProgramsParseBackTheSame) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    expect_round_trip(tree_of(RandomSource(seed).function()));
  }
}

TEST(Printer, WritesAsAPersonWould) {
  const std::string source =
      "typedef struct {\n  int a[2];\n} pair;\n\n"
      "kernel void k(global const pair *in, global uint *out) {\n"
      "  for (int i = 0; i < 2; i++)\n"
      "    if (in->a[i] > 0 && i != 1)\n"
      "      out[i] = (in->a[i] + 1) * 0xffu + UINT_MAX;\n"
      "    else if (i)\n"
      "      return;\n"
      "}\n";
  EXPECT_EQ(print(tree_of(source)), source);
}

TEST(Printer, PrefixedProgramsShareABuild) {
  const Program program = tree_of(
      "enum e { one }; struct s { int x; }; typedef int t; constant t c = one;"
      "t f(struct s v) { return v.x + c; } kernel void k(global t *out) { *out = f((struct s){1}); "
      "}");
  const Program both = tree_of(print(program, {"a_"}) + print(program, {"b_"}));
  EXPECT_TRUE(find_function(both, "a_k") && find_function(both, "b_k"));
}

TEST(Printer, RenamesWhatAnEditWouldCapture) {
  const Program program = tree_of(
      "constant int g = 1; kernel void k(global int *out) { int x = 2; { int y = 3; *out = x + y + "
      "g + abs(1); } }");
  const Node& inner = first<Variable>(program, 2);
  for (const char* name : {"x", "g", "out", "abs"})
    expect_round_trip(edited(program, {replace(inner, with_form(inner, Variable{name}))}));
}

TEST(Printer, SpellsLiteralsThatHaveNoSpelling) {
  const Program program = tree_of(
      "constant float a = 1e-45f, b = 16777216.0f; constant double c = 1e300; constant ulong d = "
      "0xffffffffffffffff; constant long e = 1L; constant uint f = 1u;");
  std::vector<Edit> edits;
  walk(program, [&](const Node& node) {
    if (node.is<Literal>())
      edits.push_back(replace(node, with_form(node, Literal{node.as<Literal>().bits})));
  });
  expect_round_trip(edited(program, edits));
}

TEST(SameTree, IgnoresNamesButNothingThatMatters) {
  const auto program = [](std::string_view parameters, std::string_view value) {
    return tree_of(fmt::format("int f({}) {{ return {}; }}", parameters, value));
  };
  const Program original = program("int a, int b", "a - b + 1");
  EXPECT_TRUE(same_tree(original, program("int x, int y", "(x - y) + 0x1")));
  for (const char* value : {"b - a + 1", "a + b + 1", "a - b + 2", "a - b + 1u", "a - (b + 1)"})
    EXPECT_FALSE(same_tree(original, program("int a, int b", value))) << value;
  EXPECT_FALSE(same_tree(original, program("volatile int a, int b", "a - b + 1")));
}

// A line that is at fault ends with a comment that names the kind.
// Clang 23 refuses it, and Clang 19 takes it.
TEST(Validate, FindsAnArrayOfNoElementsUnlessClangDoes) {
  const frontend::Parsed parsed = frontend::parse("kernel void k() { int none[0]; }", "", {});
  if (parsed.error)
    EXPECT_NE(parsed.error->message.find("zero-length"), std::string::npos);
  else
    EXPECT_EQ(validate(parsed.program).size(), 1u);
}

TEST(Validate, FindsExactlyWhatTheFilesMark) {
  for (const auto& path : tests::kernels_in("tests/frontend/violations")) {
    const std::string text = cases::read_text(path);
    std::set<std::string> marked;
    std::istringstream lines(text);
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number)
      if (const std::size_t at = line.find("// "); at != line.npos)
        marked.insert(fmt::format("{} {}", number, line.substr(at + 3)));
    std::set<std::string> found;
    constexpr const char* kinds[] = {"ill-formed", "recursion", "extension", "unportable"};
    for (const Violation& violation : validate(tree_of(text)))
      found.insert(fmt::format("{} {}", violation.line, kinds[static_cast<int>(violation.kind)]));
    EXPECT_EQ(found, marked) << path;
  }
}

TEST(Validate, FindsWhatEditsBreak) {
  const Program program = tree_of(
      "struct s { int f; }; int g(int n) { return n; }"
      "kernel void k(global int *out, int n) { local int shared; struct s v;"
      "  while (n) { break; } switch (n) { case 1: goto end; } v.f = g(n); end:; }");
  ASSERT_TRUE(validate(program).empty());
  const Node& loop = first<While>(program);
  const Node& selection = first<Switch>(program);
  const Node& label = first<CaseLabel>(program);
  const Node& shared = first<Variable>(program);
  const Node& parameter = first<Parameter>(program, 2);
  const NodeId fresh = next_free_id(program);
  const std::vector<Edit> breaking = {
      remove(first<Variable>(program, 1)),
      remove(first<Label>(program)),
      remove(first<Field>(program)),
      remove(first<Record>(program)),
      remove(first<Function>(program)),
      remove(first<Call>(program).child(0)),
      remove(first<Return>(program).child(0)),
      replace(loop, loop.children[1]),
      replace(selection, selection.children[1]),
      insert_after(label, {make_node(fresh, label.form)}),
      replace(shared, make_node(fresh, Block{}, {}, {shared.shared_from_this()})),
      replace(parameter, with_type(parameter, size_type(program))),
  };
  for (std::size_t i = 0; i < breaking.size(); ++i) {
    const std::vector<Violation> violations = validate(edited(program, {breaking[i]}));
    EXPECT_TRUE(std::any_of(violations.begin(), violations.end(), [](const Violation& violation) {
      return violation.kind == Violation::Kind::ill_formed;
    })) << i;
  }
}

TEST(BuildOptions, FillsInWhatIsImplied) {
  const BuildOptions options = parse_build_options(
      "-cl-fast-relaxed-math  -D A=1 -DB -I \"my folder\" -cl-std=CL3.0 -w -cl-nv-verbose");
  EXPECT_TRUE(options.mad_enable && options.finite_math_only && options.denorms_are_zero);
  EXPECT_FALSE(options.opt_disable);
  EXPECT_EQ(options.language_version, 300u);
  EXPECT_EQ(options.defines, (std::vector<std::string>{"A=1", "B"}));
  EXPECT_EQ(options.include_folders, std::vector<std::string>{"my folder"});
  EXPECT_EQ(options.unknown, std::vector<std::string>{"-cl-nv-verbose"});
  EXPECT_EQ(without_include_folders("-I a -DX -I\"b c\" -w"), "-DX -w");
}

}  // namespace
}  // namespace cldelta::lang

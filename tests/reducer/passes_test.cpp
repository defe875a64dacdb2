// Each pass has a kernel in passes/, whose comments say what the candidates of its single moves
// hold:
//   gives: TEXT   some candidate has it        never: TEXT   none has it
//   drops: TEXT   some candidate lacks it      keeps: TEXT   all have it
//   wrong: N      cell N of the first argument is taken to be wrong
//   needs: NAME   the target has OpenCL 2.0, with this extension
// Texts are compared token by token, with the header of the case file among them.

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "case/arguments.h"
#include "case/data.h"
#include "case/load.h"
#include "case/source.h"
#include "case/write.h"
#include "process/files.h"
#include "reducer/editing/refit.h"
#include "reducer/search/candidate.h"
#include "support/paths.h"

namespace cldelta::reducer {

void PrintTo(const Pass& pass, std::ostream* out) { *out << pass.name; }

namespace {

class Unasked final : public InterestingnessTest {
  std::vector<Answer> ask(std::span<const oracle::Examined* const>) override { return {}; }
};

std::string spaced(std::string_view text) {
  std::string result = " ";
  for (const Token& token : tokenize(text))
    if (token.text.starts_with("/* cldelta"))
      result += spaced(token.text.substr(2)).substr(1);
    else if (!token.is_comment())
      result.append(token.text) += ' ';
  return result;
}

std::vector<std::string> notes_in(const std::string& text, const std::string& kind) {
  std::vector<std::string> notes;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
    if (line.starts_with("// " + kind + ": ")) notes.push_back(line.substr(kind.size() + 5));
  return notes;
}

Answer answer_with_wrong_cell(const oracle::Examined& examined, std::uint64_t cell) {
  cases::Results results = examined.run.results;
  results[cases::BufferId{0}].at(cases::shape_of(examined.test, 0).slot(cell).offset) ^= 1;
  return {true, {.judgement = reference::judge(examined.test, examined.run, results)}};
}

class PassTest : public testing::TestWithParam<Pass> {
 protected:
  void SetUp() override {
    const Pass& pass = GetParam();
    text_ = process::read_file(tests::source_path("tests/reducer/passes") /
                               (std::string(pass.name) + ".cl"));
    const Medium medium = pass.medium == Medium::text ? Medium::text : Medium::tree;
    reference::Settings settings;
    lang::Target& target = settings.target;
    for (const std::string& extension : notes_in(text_, "needs")) {
      target.opencl_version = 200;
      target.extensions.push_back(extension);
    }
    cases::Case test = cases::parse_case(text_, "test", target);
    ASSERT_FALSE(test.rejection) << test.rejection->message;
    if (medium == Medium::tree) test = cases::reparse(test, target);

    Unasked interesting;
    Statistics statistics;
    SearchState state{.interesting = interesting, .reference = settings, .statistics = statistics};
    const auto best =
        make_rewording(state, {.examined = oracle::examine(test, settings)}, test, medium);
    ASSERT_TRUE(best && oracle::is_beyond_doubt(best->examined));
    original_ = spaced(cases::case_text(test));
    Answer answer;
    for (const std::string& cell : notes_in(text_, "wrong"))
      answer = answer_with_wrong_cell(best->examined, std::stoull(cell));

    CandidateMaker maker(state, *best, answer, medium);
    for (const Move& move : pass.find_moves(maker.subject())) {
      const Move* moves[] = {&move};
      const std::optional<Candidate> candidate = maker.make(moves, true);
      if (!candidate) continue;
      const std::string file = cases::case_text(candidate->examined.test);
      EXPECT_LT(candidate->size, best->size) << file;
      EXPECT_TRUE(oracle::is_beyond_doubt(
          oracle::examine(cases::parse_case(file, "candidate", target), settings)))
          << file;
      candidates_.push_back(spaced(file));
    }
  }

  std::size_t candidates_with(const std::string& text) const {
    return static_cast<std::size_t>(
        std::count_if(candidates_.begin(), candidates_.end(), [&](const std::string& candidate) {
          return candidate.find(spaced(text)) != std::string::npos;
        }));
  }

  std::string text_;
  std::string original_;
  std::vector<std::string> candidates_;
};

TEST_P(PassTest, AppliesAndDeclines) {
  EXPECT_FALSE(notes_in(text_, "gives").empty() && notes_in(text_, "drops").empty());
  EXPECT_FALSE(notes_in(text_, "keeps").empty() && notes_in(text_, "never").empty());
  for (const std::string& text : notes_in(text_, "gives")) {
    EXPECT_EQ(original_.find(spaced(text)), std::string::npos) << "there already: " << text;
    EXPECT_GT(candidates_with(text), 0u) << "gives: " << text;
  }
  for (const std::string& text : notes_in(text_, "drops")) {
    EXPECT_NE(original_.find(spaced(text)), std::string::npos) << "not there: " << text;
    EXPECT_LT(candidates_with(text), candidates_.size()) << "drops: " << text;
  }
  for (const std::string& text : notes_in(text_, "keeps"))
    EXPECT_EQ(candidates_with(text), candidates_.size()) << "keeps: " << text;
  for (const std::string& text : notes_in(text_, "never"))
    EXPECT_EQ(candidates_with(text), 0u) << "never: " << text;
  if (HasFailure()) ADD_FAILURE() << testing::PrintToString(candidates_);
}

INSTANTIATE_TEST_SUITE_P(All, PassTest, testing::ValuesIn(all_passes().begin(), all_passes().end()),
                         [](const auto& row) { return std::string(row.param.name); });

TEST(Tokens, CutsKeepDirectivesApartAndTokensFromMerging) {
  const std::string source = "#define A \\\n 1\nint x = a+(+b); // c\nint y;";
  const std::vector<Token> tokens = tokenize(source);
  ASSERT_EQ(tokens.size(), 18u);
  const Cut cuts[] = {{4, 5}, {9, 10}, {12, 13}, {14, 15}, {16, 17, "0"}};
  EXPECT_EQ(apply_cuts(source, tokens, cuts), "#define A 1\nx = a+ +b;\nint 0;\n");
}

TEST(Tokens, TidyingSpacesCodeAndLeavesDirectives) {
  EXPECT_EQ(
      tidied(
          "#define F( x ) x\nvoid f ( ) { int a [ 1 ] = { 0 } ; for ( ; ; ) g ( ~ a [ 0 ] ) ; }"),
      "#define F( x ) x\nvoid f() {\n  int a[1] = { 0 };\n  for (;;) g(~a[0]);\n}\n");
}

TEST(Tokens, UnfinishedTextEndsAtItsEnd) {
  for (const std::string_view text : {"/*", "/* a", "\"a\\", "'", "1e+", "a\\"}) {
    std::string joined;
    for (const Token& token : tokenize(text)) joined += token.text;
    EXPECT_EQ(joined, text);
  }
}

TEST(Refit, ARejectedCaseLosesItsArgumentsAndABufferKeepsItsLastPart) {
  cases::Case test = cases::parse_case(
      "/* cldelta\nglobal = [1]\n[args]\nout = { count = 2 }\n*/\n"
      "kernel void k(global int4 *out) { out->x = 1; }",
      "test");
  cases::bytes_at(test, 0)->resize(20);
  EXPECT_GE(std::get<launch::Buffer>(refit(test, test.program)->arguments.at(0)).bytes.size(), 20);

  cases::Case rejected = test;
  rejected.program = {};
  EXPECT_TRUE(refit(rejected, test.program)->arguments.empty());
}

TEST(Refit, DataFollowsFieldsAndTypes) {
  const cases::Case before = cases::parse_case(R"(/* cldelta
global = [1]
[args]
gone = 1
items = { values = [1, -2, 3, 4, -5, 6] }
*/
struct S { char a; long b; short c; };
kernel void k(int gone, global struct S *items) {})",
                                               "before");
  const std::string after =
      "struct S { float b; int c; };\nkernel void k(global struct S *items) {}";
  const lang::Program program = frontend::parse(after, "", {}).program;
  const std::optional<launch::Launch> launch = refit(before, program);
  ASSERT_TRUE(launch);
  ASSERT_EQ(launch->arguments.size(), 1u);
  cases::Case refitted{.program = program};
  cases::set_launch(refitted, *launch);
  const cases::Shape shape = cases::shape_of(refitted, 0);
  const auto real = [](double value) { return cases::float_bits(lang::Scalar::f32, value); };
  EXPECT_EQ(cases::to_cells(shape, *cases::bytes_of(launch->arguments[0])),
            (std::vector<std::uint64_t>{real(-2), 3, real(-5), 6}));
  EXPECT_FALSE(refit(before, frontend::parse("kernel void k(int other) {}", "", {}).program));
}

}  // namespace
}  // namespace cldelta::reducer

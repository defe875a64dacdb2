#include "reference/judge.h"

#include <gtest/gtest.h>

#include <bit>

#include "case/data.h"
#include "case/load.h"
#include "reference/explain.h"
#include "support/paths.h"

namespace cldelta::reference {
namespace {

/// A case of judged/, run, against which made-up results for its first buffer are judged.
constexpr cases::BufferId first_buffer{0};

struct Judged {
  explicit Judged(const std::string& name, std::optional<Tolerance> tolerance = {})
      : test(cases::load_case(tests::source_path("tests/reference/judged/" + name + ".cl"))),
        run(reference::run(test, {.trace = true, .tolerance = tolerance})) {}

  cases::Results results(const Bits& cells) const {
    cases::Results made_up = run.results;
    made_up[first_buffer] = cases::to_bytes(cases::shape_of(test, 0), cells);
    return made_up;
  }
  Judgement with(const Bits& cells) const { return judge(test, run, results(cells)); }
  Bits nominal() const {
    return cases::to_cells(cases::shape_of(test, 0), run.results[first_buffer]);
  }

  cases::Case test;
  reference::Run run;
};

std::uint64_t bits_of(float value) { return std::bit_cast<std::uint32_t>(value); }

testing::AssertionResult says(const Judgement& judgement, Agreement agreement,
                              std::string_view part = "") {
  if (judgement.agreement == agreement && judgement.message.find(part) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << static_cast<int>(judgement.agreement) << ": " << judgement.message;
}

TEST(Judge, HoldsARootToItsBound) {
  const Judged root("root");
  const std::uint64_t right = bits_of(1.41421356F);
  EXPECT_TRUE(says(root.with({right}), Agreement::equal));
  EXPECT_TRUE(says(root.with({right + 2}), Agreement::permitted, "`sqrt(x)` may be off by 3 ulp"));
  EXPECT_TRUE(
      says(root.with({right - 2}), Agreement::permitted, "-cl-fp32-correctly-rounded-divide-sqrt"));
  EXPECT_TRUE(
      says(root.with({right + 5}), Agreement::wrong, "off by 5 ulp, of 3 allowed on that side"));
}

TEST(Judge, HoldsTheBytesOfARootToItsBound) {
  const Judged root("root-as-bytes");  // 0x3fb504f3, and then -0x3fb504f3.
  EXPECT_TRUE(says(root.with({0xf3, 0x04, 0xb5, 0x3f, 0xf3, 0x04, 0xb5, 0xbf}), Agreement::equal));
  const Judgement near = root.with({0xf5, 0x04, 0xb5, 0x3f, 0xf1, 0x04, 0xb5, 0xbf});
  EXPECT_TRUE(says(near, Agreement::permitted, "may be off by 3 ulp"));
  EXPECT_EQ(near.judged, 8u);
  EXPECT_TRUE(says(root.with({0xf8, 0x04, 0xb5, 0x3f, 0xf3, 0x04, 0xb5, 0xbf}), Agreement::wrong));
  EXPECT_TRUE(says(root.with({0xf3, 0x04, 0xb5, 0x3f, 0xf3, 0x04, 0xb4, 0xbf}), Agreement::wrong));
  // The root of 1 may be 0x3f7fffff or 0x3f800001, whose low bytes have nothing in common.
  const Judged one("root-of-one-as-bytes");
  EXPECT_TRUE(says(one.with({0xff, 0xff, 0x7f, 0x3f}), Agreement::permitted));
  EXPECT_TRUE(says(one.with({0x01, 0x00, 0x80, 0x3f}), Agreement::permitted));
  EXPECT_TRUE(says(one.with({0x00, 0x00, 0x81, 0x3f}), Agreement::wrong));
}

TEST(Judge, PermitsContractionUnlessItIsOff) {
  const Judged fused("fused");
  const std::uint64_t residue = bits_of(1.4901161e-08F);
  EXPECT_TRUE(says(fused.with({residue, 0}), Agreement::permitted, "FP_CONTRACT OFF"));
  EXPECT_TRUE(says(fused.with({0, residue}), Agreement::permitted, "across statements"));
  EXPECT_TRUE(says(fused.with({bits_of(1e-7F), 0}), Agreement::wrong));
  EXPECT_TRUE(says(Judged("unfused").with({residue}), Agreement::wrong));
}

TEST(Judge, ExploresEachWorkItemsForksAlone) {
  const Judged forks("forks");
  EXPECT_TRUE(forks.run.doubts.empty());
  EXPECT_EQ(forks.run.forks, 20U);
  Bits cells = forks.nominal();
  cells[6] = cells[30] = 2;
  cells[7] = cells[31] = 20;
  EXPECT_TRUE(says(forks.with(cells), Agreement::permitted, "may give 2 or 3 for work-item 3"));
  cells[31] = 30;  // Each value is on some path, but no path has both.
  EXPECT_TRUE(says(forks.with(cells), Agreement::wrong, "work-item 15"));
}

TEST(Judge, ExploresACooperatingGroupTogether) {
  const Judged forks("forks-in-a-group");
  EXPECT_TRUE(says(forks.with({3, 3, 2, 2}), Agreement::permitted));
  EXPECT_TRUE(says(forks.with({3, 2, 3, 3}), Agreement::wrong));
}

TEST(Judge, ComparesTicketsAsAMultiset) {
  Judged tickets("tickets");
  EXPECT_TRUE(says(tickets.with({6, 4, 0, 2}), Agreement::equal));
  EXPECT_TRUE(says(tickets.with({6, 0, 0, 4}), Agreement::wrong));
  EXPECT_TRUE(says(tickets.with({6, 0, 2, 3}), Agreement::wrong));
  EXPECT_TRUE(says(tickets.with({4, 0, 2, 4}), Agreement::wrong, "out[0] is 4, and should be 6"));

  tickets.test.expectations = expectations_of(tickets.test, tickets.run);
  EXPECT_TRUE(
      says(judge_by_expectations(tickets.test, tickets.results({6, 4, 0, 2})), Agreement::equal));
  EXPECT_TRUE(
      says(judge_by_expectations(tickets.test, tickets.results({6, 4, 4, 2})), Agreement::wrong));
}

TEST(Judge, LetsAnyExchangeComeLast) {
  const Judged exchanges("last-writer");
  EXPECT_TRUE(says(exchanges.with({1, 5}), Agreement::permitted, "order"));
  EXPECT_TRUE(says(exchanges.with({2, 0}), Agreement::wrong));
}

TEST(Judge, IgnoresPadding) {
  const Judged padded("padding");
  cases::Results results = padded.run.results;
  results[first_buffer].at(13) = 0xff;
  EXPECT_TRUE(says(judge(padded.test, padded.run, results), Agreement::equal));
  results[first_buffer].at(9) = 1;
  EXPECT_TRUE(says(judge(padded.test, padded.run, results), Agreement::wrong, "out[0].s2 is 259"));
}

TEST(Judge, ComparesALastElementThatIsCutShort) {
  const Judged partial("partial-element");
  cases::Results results = partial.run.results;
  EXPECT_EQ(judge(partial.test, partial.run, results).cells, 6U);
  results[first_buffer].at(20) = 8;
  EXPECT_TRUE(says(judge(partial.test, partial.run, results), Agreement::wrong,
                   "out[1].s1 is 8, and should be 7"));
  EXPECT_EQ(expectations_of(partial.test, partial.run).at(0).cells.size(), 4U);
}

TEST(Judge, PermitsWhatAnImplementationChooses) {
  const Judged chosen("implementation-defined");
  EXPECT_TRUE(says(chosen.with({0x80000001, 0x80000000, 4, 8}), Agreement::permitted));
  EXPECT_TRUE(says(chosen.with({0x80000002, 0x80000000, 4, 8}), Agreement::wrong, "out[0]"));
  EXPECT_TRUE(says(chosen.with({0x80000001, 0x80000000, 4, 4}), Agreement::wrong, "out[3]"));
}

TEST(Judge, BlamesNoDeviceInDoubt) {
  const Judged division("../kernels/doubts/division-by-zero");
  EXPECT_TRUE(says(division.with({0, 0, 0, 9}), Agreement::undecided, "divided by zero"));
}

TEST(Judge, ChecksTheReferenceAgainstExpectations) {
  Judged root("root");
  root.test.expectations = {{first_buffer, {{.nominal = bits_of(1.41421356F) + 1}}}};
  EXPECT_EQ(contradiction(root.test, root.run), std::nullopt);
  root.test.expectations = {{first_buffer, {{.nominal = bits_of(1.5F)}}}};
  EXPECT_TRUE(
      contradiction(root.test, root.run)
          .value()
          .starts_with("[expect] has 1.5 for out[0], but the reference computes 1.4142135"));
}

TEST(Judge, HoldsAFastSumToTheBoundOfEveryOrder) {
  const Judged sum("fast-sum");
  EXPECT_TRUE(says(sum.with({bits_of(100)}), Agreement::permitted, "-cl-fast-relaxed-math"));
  EXPECT_TRUE(says(sum.with({bits_of(99.9F)}), Agreement::wrong));
}

TEST(Judge, IgnoresTheSignOfAChosenZeroIfTheOptionsDo) {
  EXPECT_TRUE(says(Judged("chosen-zero").with({bits_of(-0.0F)}), Agreement::permitted, "sign"));
}

TEST(Judge, BlamesNobodyPastAPlausibleBound) {
  Judged native("native");
  const std::uint64_t ten = bits_of(10);
  EXPECT_TRUE(says(native.with({bits_of(4.001F), ten, 0, 0}), Agreement::permitted, "no bound"));
  const Bits far_off{bits_of(5), ten, 0, 0};
  EXPECT_TRUE(says(native.with(far_off), Agreement::undecided, "off by 2097152 ulp (25%)"));
  EXPECT_TRUE(native.with(far_off).is_implausible);
  EXPECT_TRUE(says(native.with({bits_of(5), ten + 1, 0, 0}), Agreement::wrong, "out[1]"));

  native.test.expectations = expectations_of(native.test, native.run);
  EXPECT_TRUE(says(judge_by_expectations(native.test, native.results(far_off)), Agreement::equal));
  native.test.expectations = {{first_buffer, {{.nominal = bits_of(5)}}}};
  EXPECT_EQ(contradiction(native.test, native.run), std::nullopt);
}

TEST(Judge, AppliesTheUsersTolerance) {
  const std::uint64_t four = bits_of(4);
  const std::uint64_t ten = bits_of(10);
  Judged narrow("native", Tolerance{.ulp = 2});
  EXPECT_TRUE(says(narrow.with({four, ten - 2, 0, 0}), Agreement::permitted, "tolerance"));
  EXPECT_TRUE(says(narrow.with({four, ten + 3, 0, 0}), Agreement::wrong));
  EXPECT_TRUE(says(narrow.with({four + 3, ten, 0, 0}), Agreement::undecided, "the tolerance is"));
  for (const Tolerance wide : {Tolerance{.relative = 0.25}, {.absolute = 1}, {.ulp = UINT64_MAX}})
    EXPECT_TRUE(says(Judged("native", wide).with({bits_of(5), bits_of(9), 0, 0}),
                     Agreement::permitted, "out[0] is 5"));

  narrow.test.expectations = expectations_of(narrow.test, narrow.run);
  const cases::Results off = narrow.results({four, ten + 2, 0, 0});
  EXPECT_TRUE(says(judge_by_expectations(narrow.test, off), Agreement::equal));
  narrow.test.expectations = {{first_buffer, {{.nominal = four}, {.nominal = ten}}}};
  EXPECT_TRUE(says(judge_by_expectations(narrow.test, off, Tolerance{.ulp = 1}), Agreement::wrong));
  EXPECT_TRUE(says(judge_by_expectations(narrow.test, off, Tolerance{.ulp = 2}),
                   Agreement::permitted, "tolerance"));
  EXPECT_EQ(judge_by_expectations(narrow.test, off).largest_ulp_error, 2U);
}

TEST(Judge, SaysHowMuchItJudged) {
  const Judged native("native");
  const Judgement equal = native.with(native.nominal());
  EXPECT_EQ(equal.cells, 4U);
  EXPECT_EQ(equal.outputs, 3U);
  EXPECT_EQ(equal.judged, 2U);
  EXPECT_EQ(equal.largest_ulp_error, 0U);
  EXPECT_EQ(native.with({bits_of(4) + 7, bits_of(10), bits_of(99), 0}).largest_ulp_error, 7U);
  EXPECT_EQ(Judged("tickets").with({6, 4, 0, 2}).largest_ulp_error, std::nullopt);
}

TEST(Judge, NamesCellsAsTheKernelWould) {
  EXPECT_EQ(name_of_cell(Judged("anonymous").test, {first_buffer, 1}), "out[0].b");
  const cases::Case images = Judged("image").test;
  EXPECT_EQ(name_of_cell(images, {first_buffer, 29}), "img(3, 1).g");
  EXPECT_EQ(name_of_cell(images, {cases::BufferId{1}, 6}), "packed(2, 1)");
}

TEST(Trace, RecordsCountsAndValues) {
  const Judged forks("forks");
  const lang::Node& body = body_of(*forks.test.program.declarations.back());
  const Observation& id = *forks.run.trace.find(body.child(0).child(0).id);
  EXPECT_EQ(id.count, 20U);
  EXPECT_EQ(id.lowest, 0U);
  EXPECT_EQ(id.highest, 19U);
  EXPECT_EQ(forks.run.trace.only_value(body.child(2).id), Bits{3});
  EXPECT_TRUE(forks.run.trace.find(body.child(1).child(0).child(0).id)->uncertain);
  EXPECT_EQ(forks.run.usage[first_buffer].end, 160U);
}

}  // namespace
}  // namespace cldelta::reference

// Every tweak must keep a kernel's meaning. The reference alone shows that.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <functional>
#include <set>

#include "case/load.h"
#include "case/source.h"
#include "oracle/examine.h"
#include "reducer/workarounds/tweak.h"
#include "reference/judge.h"

namespace cldelta::reducer {
namespace {

/// Makes each tweak at all its sites, as if everything had survived. Returns their descriptions.
std::set<std::string> checked_tweaks(
    const cases::Case& test, const std::function<std::vector<Tweak>(const LocatedSource&)>& kind) {
  const reference::Run before = reference::run(test);
  EXPECT_EQ(before.status, reference::Status::ran) << (before.fault ? before.fault->message : "");
  const Provenance own = own_provenance(
      test, frontend::parse(with_a_line_for_each_token(*test.source), test.options, {}).program);
  const LocatedSource source(test, {}, own, own.of_tokens);
  std::set<std::string> made;
  for (const Tweak& tweak : kind(source)) {
    if (tweak.sites.empty() || before.status != reference::Status::ran) continue;
    const std::string text = with_edits(*test.source, edits_of(source, tweak.sites).value());
    const oracle::Examined after =
        oracle::examine(cases::with_parsed_source(test, text, {}, frontend::Origin::printed));
    EXPECT_TRUE(oracle::is_beyond_doubt(after))
        << (after.run.fault ? after.run.fault->message : "") << text;
    if (after.run.status != reference::Status::ran) continue;
    const reference::Judgement judgement = reference::judge(test, before, after.run.results);
    EXPECT_LE(judgement.agreement, reference::Agreement::permitted) << judgement.message << text;
    made.insert(tweak.description);
  }
  return made;
}

/// Stores each call's result for all triples of the values, which it has as a, b and c.
cases::Case table_of(std::string_view type, const std::vector<std::string>& values,
                     const std::vector<std::string>& calls) {
  std::string stores;
  for (std::size_t at = 0; at < calls.size(); ++at)
    stores += fmt::format("  out[{} * i + {}] = {};\n", calls.size(), at, calls[at]);
  const std::size_t items = values.size() * values.size() * values.size();
  return cases::parse_case(
      fmt::format("/* cldelta\nglobal = [{0}]\nargs.out = {{ count = {1} }}\n*/\n"
                  "kernel void k(global {2} *out) {{\n  int i = get_global_id(0);\n"
                  "  {2} values[] = {{{3}}};\n"
                  "  {2} a = values[i % {4}], b = values[i / {4} % {4}], c = values[i / {4} / "
                  "{4}];\n{5}}}\n",
                  items, items * calls.size(), type, fmt::join(values, ", "), values.size(),
                  stores),
      "table");
}

TEST(Tweaks, VectorAccessesGoElementByElement) {
  const cases::Case test = cases::parse_case(
      "/* cldelta\nglobal = [2]\nargs.out = { count = 40 }\n"
      "args.in = { count = 40, range = [1, 1] }\n*/\n"
      "kernel void k(global int *out, constant int *in) {\n  size_t i = get_global_id(0);\n"
      "  vstore16(vload16(i, in + 1), i, out);\n  vstore3(vload3(i, in), i, out + 32);\n}\n",
      "accesses");
  EXPECT_EQ(checked_tweaks(test, scalarize_calls).size(), 1u);
}

TEST(Tweaks, IntegerIdentitiesHoldAtTheEndsOfEveryType) {
  for (const lang::Scalar scalar :
       {lang::Scalar::i8, lang::Scalar::u8, lang::Scalar::i16, lang::Scalar::u16, lang::Scalar::i32,
        lang::Scalar::u32, lang::Scalar::i64, lang::Scalar::u64}) {
    const std::string_view type = lang::name_of(scalar);
    SCOPED_TRACE(type);
    const std::uint64_t top = std::uint64_t{1} << (lang::bit_width(scalar) - 1);
    std::vector<std::string> values;
    for (const std::uint64_t bits :
         {top, top - 1, top / 3, ~std::uint64_t{0}, std::uint64_t{0}, std::uint64_t{2}})
      values.push_back(fmt::format("({}){}UL", type, bits));
    const std::vector<std::string> calls = {"abs(a)",
                                            "abs_diff(a, b)",
                                            "add_sat(a, b)",
                                            "sub_sat(a, b)",
                                            "hadd(a, b)",
                                            "rhadd(a, b)",
                                            "min(a, b)",
                                            "clamp(a, min(b, c), max(b, c))",
                                            "mul_hi(a, b)",
                                            "mad_hi(a, b, c)",
                                            "mad_sat(a, b, c)",
                                            "rotate(a, b)",
                                            "bitselect(a, b, c)"};
    // With max, and without mul_hi for 64 bits.
    EXPECT_EQ(checked_tweaks(table_of(type, values, calls), respell_calls).size(),
              calls.size() + (lang::byte_size(scalar) < 8));
  }
}

TEST(Tweaks, FloatIdentitiesHoldForSpecialValues) {
  const std::vector<std::string> values = {"-0.0f", "1.0f", "-2.5f", "3e9f", "-INFINITY", "NAN"};
  const std::vector<std::string> calls = {
      "fabs(a)", "fmin(a, b)", "fmax(a, b)", "step(a, b)", "sign(a)",   "fract(a, &c)",
      "tanh(a)", "sqrt(a)",    "exp2(a)",    "rint(a)",    "pow(a, b)", "pown(a, i % 3)"};
  const std::set<std::string> made =
      checked_tweaks(table_of("float", values, calls), respell_calls);
  EXPECT_GE(made.size(), calls.size());
  EXPECT_TRUE(made.contains("compute `tanh` in `double`"));
}

TEST(Tweaks, GeometricFunctionsAreWidened) {
  const cases::Case test =
      table_of("float", {"-2.0f", "0.5f", "7.0f"}, {"length(a)", "normalize((float3)(a, b, c)).y"});
  EXPECT_EQ(
      checked_tweaks(test, respell_calls),
      (std::set<std::string>{"compute `length` in `double`", "compute `normalize` in `double`"}));
}

TEST(Tweaks, EveryKindKeepsTheResultsOfAKernelWithMacros) {
  const cases::Case test = cases::parse_case(R"(/* cldelta
global = [4]
local = [4]
args.out = { count = 4, range = [1, 3] }
*/
#define MEAN(x, y) hadd(x, y)
#define SUM a + b
typedef struct { int4 lanes; float scale; } Pair;

// Mixes.
static int4 blend(global int4 *restrict from, Pair *pair) {
  int a = (*from).y, b = pair->lanes.w;
  for (int i = 0; i < 3; i++) a += MEAN(a, i) ^ (SUM * 2);
  return max(*from % (pair->lanes + 1), a) + (int)(pair->scale * 1.5f + 1.0f);
}

kernel void k(global int4 *out) {
  Pair pair = {(int4)(1, 2, 3, get_local_id(0)), 2.0f};
  int4 sum = blend(out + get_local_id(0), &pair);
  if (get_local_size(0) > 2) {
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
  out[get_local_id(0)] = sum.x > 0 ? -sum : sum.wzyx;
})",
                                             "macros");
  for (const auto& [kind, count] : {std::pair(&respell_calls, 2u),
                                    {scalarize_calls, 1u},
                                    {scalarize_operations, 2u},
                                    {hide_arguments, 2u},
                                    {make_variables_volatile, 1u},
                                    {hint_at_loops, 2u},
                                    {hint_at_functions, 2u},
                                    {drop_restrict, 1u},
                                    {add_barriers, 1u},
                                    {forbid_contraction, 1u}})
    EXPECT_EQ(checked_tweaks(test, kind).size(), count);
}

TEST(Tweaks, HiddenOperandsAreWholeExpressions) {
  const cases::Case test = table_of("int", {"1", "2", "-3"},
                                    {"(a + b) * c", "a * (b - -c)", "((int2)(a, b)).y << 2",
                                     "a > b ? a++ : (short)c", "values[i % 2] + max(a, b)"});
  EXPECT_EQ(checked_tweaks(test, hide_operands).size(), 1u);
}

}  // namespace
}  // namespace cldelta::reducer

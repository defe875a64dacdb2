#include "lang/builder.h"

#include <cmath>

#include "case/arguments.h"
#include "case/data.h"
#include "case/load.h"
#include "fixture.h"
#include "lang/queries.h"
#include "support/paths.h"

namespace cldelta::lang {
namespace {

/// A case whose kernel stores one expression in a buffer.
cases::Case storing(Builder& build, const NodePtr& expression) {
  const NodePtr out =
      build.parameter("out", pointer_to(in_space(expression->type, AddressSpace::global)));
  const NodePtr store =
      build.assign(build.unary(UnaryOp::dereference, build.reference(*out)), expression);
  cases::Case test{.program = {{build.function({"k", true}, {}, {out}, store)}}};
  cases::set_launch(
      test, {.kernel = "k", .global = {1}, .arguments = {launch::Buffer{launch::Bytes(128)}}});
  return test;
}

TEST(Builder, LiteralsKeepTheirValueThroughTheirText) {
  for (const Scalar scalar : {Scalar::i8, Scalar::u8, Scalar::i16, Scalar::u16, Scalar::i32,
                              Scalar::u32, Scalar::i64, Scalar::u64, Scalar::f32, Scalar::f64}) {
    const std::uint64_t sign = std::uint64_t{1} << (bit_width(scalar) - 1);
    std::vector<std::uint64_t> values = {0, 1, sign, sign + 1};
    if (is_integer(scalar)) values.insert(values.end(), {sign - 1, ~std::uint64_t{0}});
    for (const double value : {-0.1, HUGE_VAL, -HUGE_VAL})
      if (is_float(scalar)) values.push_back(cases::float_bits(scalar, value));
    for (const std::uint64_t value : values)
      for (const unsigned width : {1U, 3U}) {
        std::vector<std::uint64_t> lanes(width, 0);
        lanes.back() = canonical(scalar, value);
        Builder build({});
        const cases::Case test = storing(build, build.literal(numeric_type(scalar, width), lanes));
        ASSERT_TRUE(generator::is_well_formed(test));
        const launch::Bytes stored = reference::run(test).results[cases::BufferId{0}];
        EXPECT_EQ(cases::read_scalar(stored, {(width - 1) * byte_size(scalar), scalar}),
                  lanes.back())
            << print(test.program);
      }
  }
}

TEST(Builder, NanIsWrittenAsTheMacro) {
  Builder build({});
  const cases::Case test =
      storing(build, build.literal(numeric_type(Scalar::f64), ~std::uint64_t{0}));
  EXPECT_TRUE(generator::is_well_formed(test));
  EXPECT_NE(print(test.program).find("(double)NAN"), std::string::npos);
}

TEST(Builder, OperatorsGetTheTypesThatClangGives) {
  const Type types[] = {numeric_type(Scalar::i8), numeric_type(Scalar::u16),
                        numeric_type(Scalar::u32), numeric_type(Scalar::i64),
                        numeric_type(Scalar::f32)};
  for (const Type& left : types)
    for (const Type& right : types)
      for (const BinaryOp op :
           {BinaryOp::subtract, BinaryOp::shift_left, BinaryOp::less, BinaryOp::logical_or}) {
        if (is_shift(op) && (left.is_floating() || right.is_floating())) continue;
        Builder build({});
        ASSERT_TRUE(generator::is_well_formed(
            storing(build, build.binary(op, build.number(left, 3), build.number(right, 2)))));
      }
}

TEST(Builder, ClonesBindToTheirOwnDeclarations) {
  const cases::Case test = cases::load_case(tests::source_path("tests/cases/goto-out-of-nest.cl"));
  Builder build(test.program);
  const Program copy{build.clone(test.program.declarations)};
  EXPECT_TRUE(same_tree(copy, test.program));
  const NodeIndex original(test.program);
  walk(copy, [&](const Node& node) {
    EXPECT_FALSE(original.find(node.id) || original.find(referent_of(node)));
  });
}

TEST(Queries, FindScopesReferencesAndEffects) {
  const cases::Case test = cases::load_case(tests::source_path("tests/cases/goto-out-of-nest.cl"));
  const NodeIndex index(test.program);
  const auto at = std::find_if(index.nodes().begin(), index.nodes().end(), [](const Node* node) {
    return node->is<Variable>() && name_of(*node) == "at";
  });
  std::string names;
  for (const Node* variable : variables_in_scope(test.program, index, **at))
    names += name_of(*variable) + " ";
  EXPECT_EQ(names, "out v rows cols len failed me s r c ");
  EXPECT_EQ(references_to(test.program, (*at)->id).size(), 2U);
  EXPECT_TRUE(is_pure((*at)->child(0)));
  EXPECT_FALSE(is_constant((*at)->child(0)));
  EXPECT_FALSE(is_pure(*index.parent(**at)));
}

}  // namespace
}  // namespace cldelta::lang

#include "report/mismatch_text.h"

#include <gtest/gtest.h>

#include <random>

#include "case/data.h"

namespace cldelta::report {
namespace {

using Kind = cases::Allowed::Kind;
using lang::Scalar;

TEST(MismatchText, ReadsTheValuesOfTheFirstRelease) {
  const finding::Mismatch zero =
      parse_mismatch({"out[12]", "-0.0 (0x80000000)", "0.0 (0x00000000)"});
  EXPECT_EQ(zero.buffer, "out");
  EXPECT_EQ(zero.cell, 12);
  EXPECT_EQ(zero.scalar, Scalar::f32);
  EXPECT_EQ(zero.expected, cases::Allowed{.nominal = 0x80000000});
  EXPECT_EQ(zero.actual, 0);

  EXPECT_EQ(parse_mismatch({"a[0]", "4660000 (0x0000000000471b20)", "0"}).scalar, Scalar::i64);
  EXPECT_EQ(parse_mismatch({"a[0]", "1", "-128 (0x80)"}).scalar, Scalar::i8);
  const finding::Mismatch range =
      parse_mismatch({"a[0]", "1.0 to 2.0, or NaN", "inf (0x7ff0000000000000)"});
  EXPECT_EQ(range.scalar, Scalar::f64);
  EXPECT_EQ(range.expected.high, 0x4000000000000000);
  EXPECT_TRUE(range.expected.may_be_nan);
}

TEST(MismatchText, ReadsBackWhateverItWrites) {
  std::mt19937_64 random(1);
  for (int type = 1; type <= static_cast<int>(Scalar::f64); ++type) {
    const auto scalar = static_cast<Scalar>(type);
    // Runs of ones and zeros make small numbers, subnormals, infinities and NaNs of both signs.
    const auto draw = [&] {
      const unsigned width = lang::bit_width(scalar);
      const std::uint64_t bits = (random() % 2 ? random() : ~0ULL) >> random() % 64;
      return lang::canonical(scalar, (random() % 2 ? bits : ~bits)
                                         << random() % 2 * (random() % width));
    };
    for (const Kind kind : {Kind::exact, Kind::range, Kind::nan, Kind::any, Kind::unordered})
      for (int round = 0; round < 400; ++round) {
        const MismatchText text = text_of({"out",
                                           random() % 5000,
                                           scalar,
                                           {kind, round % 2 == 0, 0, draw(), draw(), draw()},
                                           draw()});
        const finding::Mismatch read = parse_mismatch(text);
        ASSERT_EQ(text_of(read), text);
        ASSERT_EQ(read.expected.kind, kind);
        ASSERT_EQ(lang::is_float(read.scalar), lang::is_float(scalar)) << text.actual;
      }
  }
}

TEST(MismatchText, RefusesOtherText) {
  EXPECT_THROW(parse_mismatch({"out", "1", "0"}), std::runtime_error);
  EXPECT_THROW(parse_mismatch({"out[0]", "about 1", "0"}), std::runtime_error);
}

}  // namespace
}  // namespace cldelta::report

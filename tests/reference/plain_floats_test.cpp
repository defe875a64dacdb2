#include "reference/machine/plain_floats.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "reference/values/operations.h"

namespace cldelta::reference {
namespace {

std::string shown(const Lane& lane) {
  return fmt::format("{:a} ({}: {:a}, {:a})", plain_floats::to_float(lane.bits),
                     static_cast<int>(lane.certainty), plain_floats::to_float(lane.low),
                     plain_floats::to_float(lane.high));
}

TEST(PlainFloats, AgreeWithTheGeneralArithmetic) {
  constexpr lang::Scalar type = lang::Scalar::f32;
  std::mt19937_64 random(1);
  const auto fresh = [&] {
    const int exponent = random() % 16 == 0 ? static_cast<int>(random() % 270) - 150 : -20;
    const auto mantissa = static_cast<std::int64_t>(random() % (1 << 24)) - (1 << 23);
    return exact_lane(plain_floats::to_bits(
        random() % 8 == 0 ? static_cast<float>(mantissa % 3)
                          : std::ldexp(static_cast<float>(mantissa), exponent)));
  };
  std::array<Lane, 8> lanes;
  std::generate(lanes.begin(), lanes.end(), fresh);
  const lang::NodePtr node = make_node(lang::NodeId{1}, lang::Empty{}, {}, {});
  const Site site{.node = node.get()};
  int taken = 0;
  for (int round = 0; round < 50'000; ++round) {
    const Lane a = lanes[random() % lanes.size()];
    const Lane b = lanes[random() % lanes.size()];
    const auto op = static_cast<lang::BinaryOp>(random() % 3);
    Evaluation evaluation{.rules = {.flush_float = random() % 2 == 0}};
    const Lane general = arithmetic(op, type, a, type, b, evaluation);
    Lane quick;
    if (op == lang::BinaryOp::multiply
            ? plain_floats::multiply(a, b, site, quick)
            : plain_floats::add(a, b, op == lang::BinaryOp::add ? 1 : -1, site, quick)) {
      ++taken;
      SCOPED_TRACE(testing::Message()
                   << "round " << round << ": " << shown(a) << ' ' << spelling(op) << ' '
                   << shown(b) << " gives " << shown(quick) << ", not " << shown(general));
      ASSERT_EQ(quick.bits, general.bits);
      ASSERT_EQ(quick.certainty, general.certainty);
      ASSERT_EQ(extent_of(type, quick).low, extent_of(type, general).low);
      ASSERT_EQ(extent_of(type, quick).high, extent_of(type, general).high);
    }
    lanes[random() % lanes.size()] = general;
    lanes[random() % lanes.size()] = fresh();
  }
  EXPECT_GT(taken, 25'000);
}

TEST(PlainFloats, FuseAsTheLibraryDoesWhereRoundingTwiceWouldNot) {
  // The product is 1 + 2^-11 + 2^-24, midway between two floats, and a double loses the addend.
  constexpr float factor = 1 + 0x1p-12F;
  for (const float sign : {1.0F, -1.0F})
    for (const float addend : {0x1p-80F, -0x1p-80F, 0.0F})
      EXPECT_EQ(plain_floats::fused_sum(double{sign * factor} * factor, addend),
                std::fma(sign * factor, factor, addend));
}

TEST(PlainFloats, ConvertIntegersAsTheGeneralArithmeticDoes) {
  int taken = 0;
  for (const FloatRules& rules : {FloatRules{}, FloatRules{.no_signed_zeros = true},
                                  FloatRules{.unsafe = true}, FloatRules{.embedded_profile = true}})
    for (const lang::Scalar type : {lang::Scalar::i32, lang::Scalar::u32, lang::Scalar::u64})
      for (const int value : {0, 1, -1, 1 << 24, -(1 << 24), (1 << 24) + 1, -(1 << 24) - 1}) {
        const Lane integer = exact_lane(canonical(type, value));
        Lane quick;
        if (!plain_floats::from_integer(integer, type, quick)) continue;
        ++taken;
        Evaluation evaluation{.rules = rules};
        const Lane general = cast(type, lang::Scalar::f32, integer, evaluation);
        EXPECT_EQ(general.certainty, Certainty::exact) << value;
        EXPECT_EQ(general.bits, quick.bits) << value;
      }
  EXPECT_EQ(taken, 4 * (4 + 2 + 2));
}

}  // namespace
}  // namespace cldelta::reference

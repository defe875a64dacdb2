#include "reference/machine/plain_floats.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "reference/values/arithmetic.h"
#include "reference/values/operations.h"

namespace cldelta::reference {
namespace {

std::string shown(const Lane& lane) {
  return fmt::format("{:a} ({}: {:a}, {:a})", plain_floats::to_float(lane.bits),
                     static_cast<int>(lane.certainty), plain_floats::to_float(lane.low),
                     plain_floats::to_float(lane.high));
}

constexpr lang::Scalar f32 = lang::Scalar::f32;

enum class Tried : std::uint8_t { add, subtract, multiply, mad, fma, less, less_equal };

Lane generally(Tried op, const Lane& a, const Lane& b, const Lane& c, Evaluation& evaluation) {
  const values::Format& format = values::format_of(f32);
  switch (op) {
    case Tried::add: return arithmetic(lang::BinaryOp::add, f32, a, f32, b, evaluation);
    case Tried::subtract: return arithmetic(lang::BinaryOp::subtract, f32, a, f32, b, evaluation);
    case Tried::multiply: return arithmetic(lang::BinaryOp::multiply, f32, a, f32, b, evaluation);
    case Tried::mad: return values::float_mad(format, a, b, c, evaluation);
    case Tried::fma: return values::float_fma(format, a, b, c, evaluation);
    case Tried::less: return compare(lang::BinaryOp::less, f32, a, b, evaluation);
    default: return compare(lang::BinaryOp::less_equal, f32, a, b, evaluation);
  }
}

bool quickly(Tried op, const Lane& a, const Lane& b, const Lane& c, const Site& site, Lane& out) {
  switch (op) {
    case Tried::add: return plain_floats::add(a, b, 1, site, out);
    case Tried::subtract: return plain_floats::add(a, b, -1, site, out);
    case Tried::multiply: return plain_floats::multiply(a, b, site, out);
    case Tried::mad: return plain_floats::multiply_add(a, b, c, site, out);
    case Tried::fma: return plain_floats::fused_multiply_add(a, b, c, site, out);
    default: return plain_floats::is_less(a, b, op == Tried::less_equal, out);
  }
}

TEST(PlainFloats, AgreeWithTheGeneralArithmetic) {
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
    const Lane c = lanes[random() % lanes.size()];
    const auto op = static_cast<Tried>(random() % 7);
    Evaluation evaluation{.rules = {.flush_float = random() % 2 == 0}, .node = node->id};
    const Lane general = generally(op, a, b, c, evaluation);
    if (Lane quick; quickly(op, a, b, c, site, quick)) {
      ++taken;
      SCOPED_TRACE(testing::Message() << "round " << round << ": operation " << static_cast<int>(op)
                                      << " on " << shown(a) << ", " << shown(b) << ", " << shown(c)
                                      << " gives " << shown(quick) << ", not " << shown(general));
      ASSERT_EQ(quick.bits, general.bits);
      ASSERT_EQ(quick.certainty, general.certainty);
      ASSERT_EQ(extent_of(f32, quick).low, extent_of(f32, general).low);
      ASSERT_EQ(extent_of(f32, quick).high, extent_of(f32, general).high);
    }
    if (op < Tried::less) lanes[random() % lanes.size()] = general;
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
    for (const lang::Scalar from : {lang::Scalar::i32, lang::Scalar::u32, lang::Scalar::u64})
      for (const int value : {0, 1, -1, 1 << 24, -(1 << 24), (1 << 24) + 1, -(1 << 24) - 1}) {
        const Lane integer = exact_lane(canonical(from, value));
        Lane quick;
        if (!plain_floats::from_integer(integer, from, quick)) continue;
        ++taken;
        Evaluation evaluation{.rules = rules};
        const Lane general = cast(from, f32, integer, evaluation);
        EXPECT_EQ(general.certainty, Certainty::exact) << value;
        EXPECT_EQ(general.bits, quick.bits) << value;
      }
  EXPECT_EQ(taken, 4 * (4 + 2 + 2));
}

}  // namespace
}  // namespace cldelta::reference

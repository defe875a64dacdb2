#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <sstream>

#include "callables.h"
#include "reference/values/half_arithmetic.h"
#include "support/paths.h"

namespace cldelta::reference::values {
namespace {

struct TypedLanes {
  std::vector<Scalar> types;
  std::vector<Lane> lanes;
};

std::uint64_t parse_example_bits(Scalar type, const std::string& text) {
  if (is_integer(type)) return canonical(type, std::stoull(text, nullptr, 0));
  const Format& format = format_of(type);
  if (text == "snan") return format.infinity_bits + 1;
  if (text == "-nan") return encode(format, quiet_nan) | format.sign_bit;
  // "1@-2" is the second value below 1.
  const std::size_t at = text.find('@');
  const double value = round_to(format, std::strtod(text.c_str(), nullptr));
  return encode(format,
                at == text.npos ? value : stepped(format, value, std::stoi(text.substr(at + 1))));
}

Lane parse_example_lane(Scalar type, std::string text) {
  if (text == "any") return unspecified_lane(0, Cause::accuracy, {});
  const bool may_be_nan = text.ends_with("|nan");
  if (may_be_nan) text.resize(text.size() - 4);
  const std::size_t dots = text.find("..");
  const std::uint64_t low = parse_example_bits(type, text.substr(0, dots));
  if (dots == text.npos && !may_be_nan) return exact_lane(low);
  return {.bits = low,
          .certainty = is_float(type) ? Certainty::float_range : Certainty::integer_range,
          .cause = Cause::accuracy,
          .may_be_nan = may_be_nan,
          .low = low,
          .high = dots == text.npos ? low : parse_example_bits(type, text.substr(dots + 2))};
}

void append_example_literal(const std::string& word, TypedLanes& values) {
  const std::size_t colon = word.find(':');
  auto type = Scalar::boolean;
  while (type < Scalar::f64 && name_of(type) != word.substr(0, colon))
    type = static_cast<Scalar>(static_cast<int>(type) + 1);
  ASSERT_EQ(name_of(type), word.substr(0, colon));
  std::istringstream lanes(word.substr(colon + 1));
  for (std::string lane; std::getline(lanes, lane, ',');) {
    values.types.push_back(type);
    values.lanes.push_back(parse_example_lane(type, lane));
  }
}

/// Reads operands up to a closing parenthesis or the arrow, and applies `name` to them.
TypedLanes evaluate_example(std::istream& words, Evaluation& evaluation) {
  static const std::vector<Callable> operators = all_operators();
  std::string name;
  words >> name;
  TypedLanes operands;
  for (std::string word; words >> word && word != ")" && word != "->";) {
    if (word != "(") {
      append_example_literal(word, operands);
      continue;
    }
    const TypedLanes inner = evaluate_example(words, evaluation);
    operands.types.insert(operands.types.end(), inner.types.begin(), inner.types.end());
    operands.lanes.insert(operands.lanes.end(), inner.lanes.begin(), inner.lanes.end());
  }
  const lang::Builtin* const builtin = lang::find_builtin(name);
  const std::vector<Callable> overloads =
      builtin ? overloads_of(*builtin, 16) : std::vector<Callable>{};
  for (const Callable& callable : builtin ? overloads : operators)
    if (callable.name == name && callable.inputs == operands.types)
      return {callable.outputs, callable(operands.lanes, evaluation)};
  throw std::runtime_error("no " + name + " for" + shown(operands.types, operands.lanes));
}

FloatRules parse_example_rules(std::istream& words) {
  const std::map<std::string, bool FloatRules::*> flags = {
      {"contract", &FloatRules::contract},
      {"flush_float", &FloatRules::flush_float},
      {"flush_double", &FloatRules::flush_double},
      {"correctly_rounded", &FloatRules::correctly_rounded_divide_sqrt},
      {"no_signed_zeros", &FloatRules::no_signed_zeros},
      {"finite_only", &FloatRules::finite_only},
      {"unsafe", &FloatRules::unsafe},
      {"embedded_profile", &FloatRules::embedded_profile},
      {"flush_half", &FloatRules::flush_half},
      {"truncate_half", &FloatRules::truncate_half},
      {"relaxed_bounds", &FloatRules::relaxed_bounds}};
  FloatRules rules{.contract = false};
  for (std::string word; words >> word;) rules.*flags.at(word) = true;
  return rules;
}

std::string hazards_of(const Evaluation& evaluation) {
  std::string text = evaluation.broke_finite_promise ? " broken_promise" : "";
  for (const auto& [hazard, name] : {std::pair{evaluation.signed_overflow, "overflow"},
                                     std::pair{evaluation.conversion_overflow, "misfit"},
                                     std::pair{evaluation.bad_division, "bad_division"}})
    if (hazard != Hazard::none)
      text += fmt::format(" {}{}", name, hazard == Hazard::possible ? "?" : "");
  return text;
}

void assume_estimates(std::vector<Lane>& lanes) {
  for (Lane& lane : lanes) {
    EXPECT_TRUE(has_estimate(lane));
    lane = assumed(lane);
  }
}

void check_example(std::istream& words, const FloatRules& rules) {
  const std::map<std::string, Cause> causes = {{"accuracy", Cause::accuracy},
                                               {"contraction", Cause::contraction},
                                               {"denormal", Cause::denormal},
                                               {"signed_zero", Cause::signed_zero},
                                               {"nan_bits", Cause::nan_bits},
                                               {"math_option", Cause::math_option},
                                               {"open_result", Cause::open_result},
                                               {"padding", Cause::padding},
                                               {"excess_precision", Cause::excess_precision}};
  Evaluation evaluation{.rules = rules};
  TypedLanes actual = evaluate_example(words, evaluation);
  TypedLanes expected;
  std::string hazards;
  for (std::string word; words >> word;) {
    if (word.find(':') != word.npos)
      append_example_literal(word, expected);
    else if (causes.contains(word))
      EXPECT_EQ(actual.lanes.back().cause, causes.at(word));
    else if (word == "plausibly")
      assume_estimates(actual.lanes);
    else if (word == "stored")
      actual.lanes.back() = rounded_by_store(actual.lanes.back());
    else
      hazards += " " + word;
  }
  EXPECT_EQ(shown(actual.types, actual.lanes) + hazards_of(evaluation),
            shown(expected.types, expected.lanes) + hazards);
}

class Examples : public testing::TestWithParam<const char*> {};

TEST_P(Examples, Hold) {
  std::ifstream file(
      tests::source_path(fmt::format("tests/reference/values/examples/{}.txt", GetParam())));
  ASSERT_TRUE(file.is_open());
  FloatRules rules;
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line.starts_with('#')) continue;
    SCOPED_TRACE(line);
    std::string spaced;
    for (const char c : line)
      spaced += c == '(' || c == ')' ? std::string{' ', c, ' '} : std::string{c};
    std::istringstream words(line.starts_with("rules") ? line.substr(5) : spaced);
    if (line.starts_with("rules"))
      rules = parse_example_rules(words);
    else
      check_example(words, rules);
  }
}

INSTANTIATE_TEST_SUITE_P(Values, Examples,
                         testing::Values("integers", "arithmetic", "math", "conversions", "vectors",
                                         "options", "half", "unbounded"));

TEST(Lanes, ListPossibleValuesWithTheNominalFirst) {
  Lane lane = parse_example_lane(Scalar::i32, "-1..1");
  lane.bits = 1;
  EXPECT_EQ(possible_values(Scalar::i32, lane, 3), (std::vector<std::uint64_t>{1, ~0ULL, 0}));
  EXPECT_EQ(possible_values(Scalar::i32, lane, 2), std::nullopt);
  EXPECT_EQ(possible_values(Scalar::f32, parse_example_lane(Scalar::f32, "-0..0"), 2),
            (std::vector<std::uint64_t>{0x80000000, 0}));
  EXPECT_EQ(possible_values(Scalar::f32, parse_example_lane(Scalar::f32, "1|nan"), 64),
            std::nullopt);
}

TEST(Lanes, TellTheZerosApartButNotTheNans) {
  EXPECT_FALSE(allows(Scalar::f32, exact_lane(0), 0x80000000));
  EXPECT_TRUE(allows(Scalar::f32, exact_lane(0x7fc00000), 0xffc00001));
  EXPECT_FALSE(allows(Scalar::u32, exact_lane(0x7fc00000), 0xffc00001));
}

TEST(Lanes, MayBeFlushedByACopyOnlyIfSubnormal) {
  const FloatRules rules{.flush_float = true};
  EXPECT_TRUE(allows(Scalar::f32, flushable(Scalar::f32, exact_lane(5), rules, {}), 0x80000000));
  EXPECT_TRUE(flushable(Scalar::f32, exact_lane(0x00800000), rules, {}).is_certain());
  EXPECT_TRUE(flushable(Scalar::f64, exact_lane(5), rules, {}).is_certain());
}

TEST(Builtins, EveryOverloadOnValuesRuns) {
  for (const lang::Builtin& builtin : lang::all_builtins()) {
    if (!computes_values(builtin)) continue;
    for (const Callable& callable : overloads_of(builtin, 16)) {
      ASSERT_TRUE(callable.function) << builtin.name;
      Evaluation evaluation;
      const auto results = callable(std::vector(callable.inputs.size(), exact_lane(1)), evaluation);
      for (std::size_t i = 0; i < results.size(); ++i)
        ASSERT_EQ(results[i].bits, canonical(callable.outputs[i], results[i].bits)) << builtin.name;
    }
  }
}

}  // namespace
}  // namespace cldelta::reference::values

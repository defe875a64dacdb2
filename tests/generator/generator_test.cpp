#include <map>
#include <set>
#include <thread>

#include "case/arguments.h"
#include "case/data.h"
#include "case/load.h"
#include "case/source.h"
#include "case/write.h"
#include "fixture.h"
#include "generator/data.h"
#include "generator/feedback.h"
#include "generator/knowledge.h"
#include "generator/mutation.h"
#include "support/paths.h"

namespace cldelta::generator {
namespace {

Request single_launch(std::uint64_t index) {
  return {.random_seed = 1, .index = index, .without = {"sequence"}};
}

const std::vector<Variant>& sample() {
  static const std::vector<Variant> variants = [] {
    std::vector<Variant> made;
    for (std::uint64_t index = 0; index < 150; ++index)
      made.push_back(make_variant(builtin_pool(), single_launch(index)).value());
    return made;
  }();
  return variants;
}

std::string text_of(const Variant& variant) { return cases::case_text(variant.trials.back().test); }

cases::Case known_case(const std::string& name) {
  return cases::load_case(tests::source_path("tests/cases/" + name + ".cl"));
}

TEST(Variants, GiveTheSameResultsFromTheirText) {
  for (const Variant& variant : sample()) {
    const Trial& trial = variant.trials.back();
    ASSERT_TRUE(is_well_formed(trial.test));
    const reference::Run run = reference::run(cases::parse_case(text_of(variant), "variant"));
    ASSERT_EQ(run.status, reference::Status::ran) << text_of(variant);
    ASSERT_TRUE(run.doubts.empty()) << text_of(variant);
    ASSERT_TRUE(run.results == trial.run.results) << text_of(variant);
  }
}

TEST(Variants, AreMostlyValidAtOnceAndHaveSeveralInputs) {
  std::size_t at_once = 0;
  std::size_t with_other_inputs = 0;
  for (const Variant& variant : sample()) {
    at_once += variant.tries == 1 && variant.repairs == 0;
    with_other_inputs +=
        !cases::same_launch(variant.trials.front().test, variant.trials.back().test);
  }
  EXPECT_GE(at_once, sample().size() * 9 / 10);
  EXPECT_GE(with_other_inputs, sample().size() * 8 / 10);
}

TEST(Variants, DependOnlyOnSeedAndIndex) {
  std::vector<std::string> texts(4);
  {
    std::vector<std::jthread> threads;
    for (std::uint64_t index = texts.size(); index-- > 0;)
      threads.emplace_back([&, index] {
        texts[index] = text_of(make_variant(builtin_pool(), single_launch(index)).value());
      });
  }
  for (std::size_t index = 0; index < texts.size(); ++index)
    EXPECT_EQ(texts[index], text_of(sample()[index]));
  EXPECT_NE(text_of(make_variant(builtin_pool(), {.random_seed = 2}).value()), texts[0]);
  std::set<std::string> distinct;
  for (const Variant& variant : sample()) distinct.insert(text_of(variant));
  EXPECT_EQ(distinct.size(), sample().size());
}

TEST(Variants, SuitATargetWithLess) {
  const lang::Target target{.opencl_version = 110,
                            .language_version = 110,
                            .address_bits = 32,
                            .float_denormals = false,
                            .extensions = {}};
  std::vector<cases::Case> seeds = cases::builtin_seeds(target);
  const Pool pool = make_pool(seeds, target);
  for (std::uint64_t index = 0; index < 60; ++index) {
    const Variant variant = make_variant(pool, {.index = index, .inputs = 1}).value();
    ASSERT_TRUE(is_well_formed(variant.trials.front().test, target));
    EXPECT_FALSE(has_all(variant.features, {"double"}) || has_all(variant.features, {"popcount"}));
  }
}

TEST(Variants, GrowFromUsersKernels) {
  std::vector<cases::Case> seeds;
  for (const auto& file : tests::kernels_in("tests/cases")) seeds.push_back(cases::load_case(file));
  const Pool pool = make_pool(seeds, {});
  std::set<std::string> parents;
  for (std::uint64_t index = 0; index < 100; ++index) {
    const Variant variant = make_variant(pool, {.index = index, .inputs = 1}).value();
    ASSERT_TRUE(is_well_formed(variant.trials.front().test));
    parents.insert(variant.parent.name);
  }
  EXPECT_GE(parents.size(), 12U);
}

TEST(Variants, KeepTheCodeOfUsersSeedsUnlessItIsAvoided) {
  const auto percent_hollowed = [](const Pool& pool, Request request) {
    unsigned hollowed = 0;
    for (request.inputs = 1; request.index < 50; ++request.index)
      hollowed += make_variant(pool, request).value().steps.front().mutation == "hollow_kernel";
    return 2 * hollowed;
  };
  const Pool own = make_pool({known_case("rotate-idiom")}, {});
  EXPECT_LT(percent_hollowed(own, {}), 20U);
  EXPECT_EQ(percent_hollowed(own, {.avoided = {{"shift"}}}), 100U);
  EXPECT_GT(percent_hollowed(builtin_pool(), {}), 45U);
}

TEST(Data, MeetsTheConstantsOfTheCodeWithinItsBound) {
  cases::Case test = cases::load_case(tests::source_path("tests/generator/rare-values.cl"));
  const Node& kernel = *lang::find_function(test.program, test.launch().kernel);
  Knowledge knowledge;
  knowledge.facts[kernel.child(0).id] = {.is_input = true};
  knowledge.facts[kernel.child(1).id] = {.bound = {8, true}, .is_input = true};
  Random random(1);
  launch::Launch launch = cases::standalone_launch(test);
  ASSERT_TRUE(redraw_inputs(random, test.program, knowledge, launch));
  const auto cells = [&](std::uint32_t argument) {
    return cases::to_cells(cases::shape_of(test, argument),
                           *contents_of(launch.arguments[argument]));
  };
  const std::vector<std::uint64_t> wide = cells(0);
  const std::vector<std::uint64_t> narrow = cells(1);
  for (const std::uint64_t wanted : {0x12345677, 0x12345678, 0x12345679})
    EXPECT_GT(std::count(wide.begin(), wide.end(), wanted), 0) << wanted;
  EXPECT_LT(*std::max_element(narrow.begin(), narrow.end()), 256U);
}

TEST(Pool, SaysWhyASeedIsLeftOut) {
  const Pool pool = make_pool({known_case("ub-signed-overflow"), known_case("rotate-idiom")}, {});
  EXPECT_EQ(pool.seeds.size(), 1U);
  ASSERT_EQ(pool.refusals.size(), 1U);
  EXPECT_NE(pool.refusals[0].find("overflows"), std::string::npos);
  EXPECT_THROW(make_pool({known_case("ub-signed-overflow")}, {}), std::runtime_error);
}

TEST(Pool, TrimsALargeSeedUnlessThatSpoilsIt) {
  const auto seed_storing_if = [](const std::string& condition) {
    const cases::Case large = cases::parse_case(
        "/* cldelta\nglobal = [16384]\nlocal = [64]\n[args]\nout = { count = 16384 }\n*/\n"
        "kernel void k(global int *out) { int i = get_global_id(0); if (" +
            condition + ") out[i] = i; }",
        "large");
    return make_pool({large}, {}).seeds.front()->test;
  };
  const cases::Case lighter = seed_storing_if("i > 0");
  EXPECT_EQ(lighter.launch().global[0], 256U);
  EXPECT_EQ(cases::bytes_at(lighter, 0)->size(), 16384U);
  EXPECT_EQ(seed_storing_if("i > 1000").launch().global[0], 16384U);
}

TEST(Data, StaysInTheSeedsRangeWhereResultsHaveNoBound) {
  const cases::Case seed = cases::parse_case(
      "/* cldelta\nglobal = [8]\n[args]\nout = { count = 8 }\nin = { count = 8, range = [0.5, "
      "0.25] }\n*/\n"
      "kernel void k(global float *out, global float *in) {"
      "  out[get_global_id(0)] = native_sin(in[get_global_id(0)]); }",
      "native");
  launch::Launch launch = cases::standalone_launch(seed);
  Random random(1);
  ASSERT_TRUE(
      redraw_inputs(random, seed.program, make_pool({seed}, {}).seeds.front()->knowledge, launch));
  for (const std::uint64_t bits :
       cases::to_cells(cases::shape_of(seed, 1U), *contents_of(launch.arguments[1])))
    EXPECT_NEAR(cases::float_value(Scalar::f32, bits), 1.375, 0.875);
}

TEST(Features, NameWhatACaseUses) {
  EXPECT_TRUE(has_all(features_of(known_case("mad-sat-long")),
                      {"integer", "long", "mad_sat", Feature("mad_sat", Scalar::i64)}));
  EXPECT_TRUE(has_all(features_of(known_case("goto-out-of-nest")),
                      {"atomic", "barrier", "goto", "local", "loop", "return"}));
  EXPECT_TRUE(has_all(features_of(known_case("long-loop-cut-short")), {"long-loop"}));
  EXPECT_TRUE(has_all(features_of(known_case("wide-switch")), {"wide-switch"}));
  EXPECT_FALSE(has_all(features_of(known_case("goto-out-of-nest")), {"long-loop"}));
}

TEST(Features, AreParsedFromLists) {
  EXPECT_EQ(parse_features({"goto, mad_sat:long", "atomic,goto"}),
            (Features{"atomic", "goto", Feature("mad_sat", Scalar::i64)}));
  for (const char* name : {"gotos", "mad_sat:lung", "convert_int4", ":int"})
    EXPECT_THROW(parse_features({name}), std::runtime_error) << name;
  for (const Variant& variant : sample()) {
    std::vector<std::string> texts;
    for (const Feature& feature : variant.features) texts.push_back(feature_text(feature));
    EXPECT_EQ(parse_features(texts), variant.features);
    EXPECT_EQ(features_from_texts(texts), variant.features);
  }
}

TEST(Features, CanBeAskedFor) {
  for (const char* feature : {"goto", "atom_dec", "lgamma_r:double", "multiply:long", "vector3",
                              "union", "packed", "vstore_half", "async-copy", "long-loop",
                              "out-of-order", "string", "enum", "large-buffer"}) {
    const auto variant =
        make_variant(builtin_pool(), {.wanted = parse_features({feature}), .inputs = 1});
    ASSERT_TRUE(variant) << feature;
    EXPECT_TRUE(has_all(features_of(variant->trials.front().test), parse_features({feature})))
        << feature;
  }
}

TEST(Features, OfDataAndPointersGiveKernelsThatSurvivePrinting) {
  for (const char* feature : {"typedef", "compound-literal", "designated", "multi-array",
                              "record-copy", "kernel-constant", "pointer-to-pointer",
                              "pointer-compare", "pointer-cast", "alias", "sizeof"})
    for (std::uint64_t index = 0; index < 6; ++index) {
      const auto variant =
          make_variant(builtin_pool(), {.index = index, .wanted = {feature}, .inputs = 1});
      ASSERT_TRUE(variant) << feature;
      const Trial& trial = variant->trials.front();
      ASSERT_TRUE(is_well_formed(trial.test));
      const cases::Case parsed = cases::parse_case(text_of(*variant), "variant");
      EXPECT_TRUE(has_all(features_of(parsed), {feature})) << feature << text_of(*variant);
      EXPECT_TRUE(reference::run(parsed).results == trial.run.results) << text_of(*variant);
    }
}

TEST(Features, CanBeRuledOutAloneOrTogether) {
  Request request{
      .without = {"atomic", "float", "vector"}, .avoided = {{"barrier", "loop"}}, .inputs = 1};
  std::set<Feature> seen;
  for (; request.index < 60; ++request.index) {
    const Features features =
        features_of(make_variant(builtin_pool(), request).value().trials.front().test);
    EXPECT_FALSE(has_all(features, request.avoided[0]));
    seen.insert(features.begin(), features.end());
  }
  for (const Feature& feature : request.without)
    EXPECT_FALSE(seen.contains(feature)) << feature.name;
  EXPECT_TRUE(seen.contains("barrier") && seen.contains("loop"));
}

TEST(Replay, GivesTheVariantWithAllStepsAndTheParentWithNone) {
  for (const Variant& variant : sample()) {
    const std::size_t steps = variant.steps.size();
    ASSERT_EQ(
        cases::case_text(replay(variant, variant.trials.size() - 1, std::vector(steps, true))),
        text_of(variant));
    ASSERT_TRUE(lang::same_tree(replay(variant, 0, std::vector(steps, false)).program,
                                variant.parent.program));
  }
}

TEST(Replay, CanDropCodeThatLaterStepsDoNotNeed) {
  std::size_t dropped = 0;
  std::size_t usable = 0;
  for (const Variant& variant : sample())
    for (std::size_t step = 0; step + 1 < variant.steps.size(); ++step) {
      if (!variant.steps[step].mutation.starts_with("grow_")) continue;
      std::vector kept(variant.steps.size(), true);
      kept[step] = false;
      const cases::Case test = replay(variant, 0, kept);
      ++dropped;
      usable += size_of(test.program) < size_of(variant.trials.front().test.program) &&
                reference::run(test, {.step_limit = 10'000'000}).status == reference::Status::ran;
    }
  EXPECT_GE(usable, dropped * 8 / 10);
  EXPECT_GE(dropped, 50U);
}

TEST(Replay, KeepsEachAliasOnItsBuffer) {
  const auto aliased_names = [](const cases::Case& test) {
    const Node& kernel = *lang::find_function(test.program, test.launch().kernel);
    std::map<std::string, std::string> names;
    for (std::size_t position = 0; position < test.launch().arguments.size(); ++position)
      if (const auto* alias = std::get_if<cases::SharedBuffer>(&test.launch().arguments[position]))
        names[lang::name_of(kernel.child(position))] = test.buffers[alias->buffer].name;
    return names;
  };
  std::size_t compared = 0;
  for (std::uint64_t index = 0; index < 20; ++index) {
    const Variant variant =
        make_variant(builtin_pool(),
                     {.index = index, .wanted = {"alias"}, .without = {"sequence"}, .inputs = 1})
            .value();
    const auto whole = aliased_names(variant.trials.front().test);
    for (std::size_t step = 0; step < variant.steps.size(); ++step) {
      std::vector kept(variant.steps.size(), true);
      kept[step] = false;
      for (const auto& [alias, buffer] : aliased_names(replay(variant, 0, kept))) {
        EXPECT_EQ(buffer, whole.at(alias));
        ++compared;
      }
    }
  }
  EXPECT_GE(compared, 40U);
}

TEST(Feedback, KeepsOnlyWhatIsNewAndMutatesItFurther) {
  Feedback::Learned learned;
  Feedback feedback(builtin_pool(), learned);
  const auto before = feedback.pool();
  std::size_t kept = 0;
  for (const Variant& variant : sample()) kept += feedback.record(variant);
  const std::size_t reached = feedback.combinations();
  for (const Variant& variant : sample()) EXPECT_FALSE(feedback.record(variant));
  EXPECT_EQ(feedback.combinations(), reached);
  EXPECT_EQ(feedback.pool()->seeds.size(), before->seeds.size() + kept);

  std::size_t from_kept = 0;
  for (std::uint64_t index = 0; index < 60; ++index) {
    const Variant variant =
        make_variant(*feedback.pool(), {.random_seed = 9, .index = index, .inputs = 1}).value();
    ASSERT_TRUE(is_well_formed(variant.trials.front().test));
    from_kept += std::none_of(before->seeds.begin(), before->seeds.end(), [&](const auto& seed) {
      return seed->test.program.declarations == variant.parent.program.declarations;
    });
  }
  EXPECT_GT(from_kept, 5U);
}

TEST(Feedback, FavoursMutationsThatFindBugs) {
  Feedback::Learned learned;
  Feedback feedback(builtin_pool(), learned);
  for (const Variant& variant : sample()) feedback.record(variant);
  const std::size_t row = mutation_number("add_atomics");
  const unsigned before = feedback.pool()->favour[row];
  for (const Variant& variant : sample())
    if (std::any_of(variant.steps.begin(), variant.steps.end(),
                    [](const Step& step) { return step.mutation == "add_atomics"; }))
      feedback.reward(variant);
  EXPECT_GT(feedback.pool()->favour[row], before);
}

}  // namespace
}  // namespace cldelta::generator

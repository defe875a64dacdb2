// The tests that every row of the table of mutations gets, and those of repairs.

#include "case/arguments.h"
#include "case/load.h"
#include "fixture.h"
#include "generator/candidate.h"
#include "generator/grow/kernel_io.h"
#include "generator/repair.h"
#include "generator/vetting.h"
#include "support/paths.h"

namespace cldelta::generator {
namespace {

/// The built-in seeds, empty kernels, and variants, which hold more of the language.
const std::vector<Seed>& hosts() {
  static const std::vector<Seed> all = [] {
    std::vector<Seed> seeds;
    for (const auto& seed : builtin_pool().seeds) seeds.push_back(*seed);
    for (const std::string options : {"", "-cl-std=CL3.0"})
      seeds.push_back({cases::parse_case("/* cldelta\nglobal = [24]\nlocal = [8]\noptions = '" +
                                             options + "'\n*/\nkernel void k(void) {}",
                                         "empty", richest_target())});
    for (std::uint64_t index = 0; index < 40; ++index) {
      const Variant variant =
          make_variant(
              richest_pool(),
              {.random_seed = 5, .index = index, .without = {"sequence", "fast-math"}, .inputs = 1})
              .value();
      const Trial& trial = variant.trials.front();
      seeds.push_back(
          {.test = trial.test, .knowledge = *variant.knowledge, .steps = trial.run.steps});
    }
    return seeds;
  }();
  return all;
}

/// The case that one step makes of a seed; nothing if it declines.
std::optional<cases::Case> after_step(const Seed& seed, const std::function<bool(Draft&)>& change,
                                      std::uint64_t random_seed) {
  Random random(random_seed);
  const Pool& pool = richest_pool();
  const Dialect& dialect = seed.test.options.starts_with("-cl-std") ? *pool.later : pool.usual;
  const Palette palette(dialect.target, {}, {}, random);
  Candidate candidate(pool, dialect, seed, palette, random);
  if (!candidate.take_step("tested", change)) return std::nullopt;
  candidate.complete_source();
  return candidate.test();
}

reference::Run run_on_richest(const cases::Case& test) {
  return reference::run(test, {.target = richest_target(), .step_limit = 50'000'000});
}

class EachMutation : public testing::TestWithParam<std::string_view> {
 protected:
  const Mutation& mutation = all_mutations()[mutation_number(GetParam())];
};

TEST_P(EachMutation, MakesValidKernels) {
  constexpr unsigned wanted = 16;
  unsigned applied = 0;
  unsigned valid = 0;
  for (std::uint64_t draw = 0; applied < wanted && draw < 1000; ++draw) {
    const Seed& host = hosts()[draw * 7 % hosts().size()];
    const std::optional<cases::Case> mutated = after_step(host, mutation.apply, draw);
    if (!mutated) continue;
    ++applied;
    ASSERT_TRUE(is_well_formed(*mutated, richest_target()));
    const reference::Run run = run_on_richest(*mutated);
    valid += run.status == reference::Status::ran;
    if (mutation.effect != Effect::keeps) continue;
    ASSERT_EQ(run.status, reference::Status::ran)
        << (run.fault ? run.fault->message : run.reason) << lang::print(mutated->program);
    const cases::Results before = run_on_richest(host.test).results;
    ASSERT_TRUE(std::equal(before.begin(), before.end(), run.results.begin()))
        << lang::print(mutated->program);
  }
  EXPECT_EQ(applied, wanted);
  EXPECT_GE(valid, wanted * 2 / 3);
}

TEST_P(EachMutation, ChangesTheCase) {
  for (std::uint64_t draw = 0; draw < 600; ++draw) {
    const Seed& host = hosts()[draw * 7 % hosts().size()];
    const std::optional<cases::Case> mutated = after_step(host, mutation.apply, draw);
    if (mutated &&
        (!lang::same_tree(mutated->program, host.test.program) ||
         !cases::same_launch(*mutated, host.test) || mutated->options != host.test.options))
      return;
  }
  FAIL();
}

TEST_P(EachMutation, DeclinesWhereThereIsNothingToDo) {
  static const Seed seed{
      cases::load_case(tests::source_path("tests/generator/nothing-to-mutate.cl"))};
  for (std::uint64_t draw = 0; draw < 5; ++draw)
    EXPECT_FALSE(after_step(seed, mutation.apply, draw));
}

std::vector<std::string_view> mutation_names() {
  std::vector<std::string_view> names;
  for (const Mutation& mutation : all_mutations()) names.push_back(mutation.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Table, EachMutation, testing::ValuesIn(mutation_names()),
                         [](const auto& row) { return std::string(row.param); });

TEST(Table, NamesOnlyKnownFeatures) {
  for (const Mutation& mutation : all_mutations())
    EXPECT_NO_THROW(parse_features({std::string(mutation.features)})) << mutation.name;
}

TEST(Parameters, AreNeverATypedefOfSizeT) {
  const auto add_both = [](Draft& draft) {
    Type type = draft.build.size_type();
    type.alias = draft.declare(draft.build.make(lang::Typedef{"position"}, type))->id;
    add_fixed_argument(draft, type, 1);
    add_argument(draft, type, {});
    return true;
  };
  EXPECT_TRUE(is_well_formed(after_step(hosts().front(), add_both, 0).value()));
}

TEST(Repair, CuresEachKindOfFault) {
  const auto files = tests::kernels_in("tests/generator/faulty");
  ASSERT_FALSE(files.empty());
  for (const auto& file : files) {
    SCOPED_TRACE(file.string());
    Seed seed{cases::load_case(file)};
    const Vetting vetting(Pool{}, seed);
    Trial trial = vetting.run(seed.test, false);
    ASSERT_NE(vetting.objection(trial), "");
    for (int repairs = 0; repairs < 2 && !vetting.objection(trial).empty(); ++repairs) {
      const auto repaired = after_step(
          seed, [&](Draft& draft) { return repair(draft, trial.run); }, 0);
      ASSERT_TRUE(repaired) << vetting.objection(trial);
      ASSERT_TRUE(is_well_formed(*repaired));
      seed.test = *repaired;
      trial = vetting.run(seed.test, false);
    }
    EXPECT_EQ(vetting.objection(trial), "");
  }
}

TEST(Repair, LeavesOtherOperationsBare) {
  const Seed seed{cases::load_case(tests::source_path("tests/generator/faulty/sum-overflows.cl"))};
  const reference::Run run = reference::run(seed.test);
  const auto repaired = after_step(
      seed, [&](Draft& draft) { return repair(draft, run); }, 0);
  EXPECT_NE(lang::print(repaired.value().program).find("(int)((uint)(x - 1) + (uint)5)"),
            std::string::npos);
}

}  // namespace
}  // namespace cldelta::generator

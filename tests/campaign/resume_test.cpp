// What steering has learned must lead to the same choices after a resume.
#include <gtest/gtest.h>

#include "campaign/journal.h"
#include "campaign/stream.h"
#include "case/seeds.h"
#include "process/scratch.h"

namespace cldelta::campaign {
namespace {

using generator::Feature;
using generator::Features;
using oracle::Verdict;

class Resume : public testing::Test {
 protected:
  /// Ends the run, and begins the next.
  void resume() {
    journal->close({}, true);
    journal.reset();
    journal.emplace(settings, Stopwatch());
  }
  Stream open_stream() {
    return {cpu, cases::builtin_seeds(cpu.target), journal->store().seeds("cpu"),
            journal->steering().devices["cpu"]};
  }

  const process::ScratchFolder scratch;
  const Settings settings{.folder = scratch.path()};
  const device::Device cpu{.id = "cpu", .family = "cpu"};
  std::optional<Journal> journal{std::in_place, settings, Stopwatch()};
};

/// What is known of each node that shows in the source, in their order.
std::vector<std::string> knowledge_of(const generator::Seed& seed) {
  const generator::Knowledge& knowledge = seed.knowledge;
  std::vector<std::string> lines;
  lang::walk(seed.test.program, [&](const lang::Node& node) {
    const auto note = [&](const auto&... values) {
      lines.push_back(testing::PrintToString(std::tuple(static_cast<int>(node.kind()), values...)));
    };
    if (const generator::Facts* facts = knowledge.find(node.id))
      note(facts->bound.bits, facts->bound.natural, facts->bound.grade, facts->writable,
           facts->uniform, facts->is_input, facts->limit, facts->length, facts->domain.low,
           facts->domain.high);
    if (knowledge.dead.contains(node.id)) note("dead");
    if (knowledge.steering.contains(node.id)) note("steering");
    if (node.id == knowledge.item) note("item");
    if (node.id == knowledge.local_item) note("local item");
  });
  return lines;
}

TEST_F(Resume, KeepsSeedsWithTheirBoundsAndWhatFeedbackHasSeen) {
  std::vector<generator::Variant> variants;
  std::shared_ptr<const generator::Pool> before;
  {
    Stream stream = open_stream();
    for (std::uint64_t index = 0; index < 60; ++index) {
      variants.push_back(
          generator::make_variant(*stream.feedback().pool(), {.index = index, .inputs = 1})
              .value());
      if (stream.feedback().record(variants.back()))
        journal->store().add_seed("cpu", generator::kept_seed_of(variants.back()));
    }
    stream.feedback().reward(variants.back());
    before = stream.feedback().pool();
  }
  ASSERT_GT(before->seeds.size(), before->given + 10);
  resume();

  Stream stream = open_stream();
  const std::shared_ptr<const generator::Pool> after = stream.feedback().pool();
  EXPECT_EQ(after->favour, before->favour);
  EXPECT_NE(after->favour, std::vector<unsigned>(after->favour.size(), 100));
  ASSERT_EQ(after->seeds.size(), before->seeds.size());
  for (std::size_t at = before->given; at < before->seeds.size(); ++at) {
    EXPECT_EQ(after->seeds[at]->test.name, before->seeds[at]->test.name);
    EXPECT_EQ(knowledge_of(*after->seeds[at]), knowledge_of(*before->seeds[at])) << at;
  }
  for (const generator::Variant& variant : variants)
    EXPECT_FALSE(stream.feedback().record(variant));

  // New seeds join the stored ones, and do not take their places.
  std::size_t kept = 0;
  for (std::uint64_t index = 100; index < 140; ++index)
    kept += stream.feedback().record(
        generator::make_variant(*after, {.index = index, .inputs = 1}).value());
  EXPECT_GT(kept, 0);
  EXPECT_EQ(stream.feedback().pool()->seeds.size(), after->seeds.size() + kept);
}

TEST_F(Resume, ShapesTheNextBatchAsBefore) {
  const auto test_with = [](Features features, Verdict verdict) {
    return campaign::Test{.variant = std::make_shared<generator::Variant>(
                              generator::Variant{.features = std::move(features)}),
                          .result = {.verdict = verdict, .outcome = {.status = launch::Status::ok}},
                          .launch_seconds = {0.1, 0.001}};
  };
  const Feature long_product("multiply", lang::Scalar::i64);
  BatchResult result{std::vector(30, test_with({"if"}, Verdict::ok))};
  result.tests.resize(36, test_with({"if", long_product}, Verdict::wrong_result));
  const auto shape_of = [](const Batch& batch) {
    return std::tuple(batch.size, batch.request.inputs, batch.timeout.count(),
                      batch.request.avoided);
  };
  std::optional<Stream> stream(open_stream());
  const Batch untaught = stream->begin_batch(1000);
  for (int batch = 0; batch < 8; ++batch)
    stream->end_batch(result, 9, 0, std::nullopt, KnownFeatures(journal->ledger().campaign()));
  const Batch taught = stream->begin_batch(1000);
  EXPECT_NE(taught.size, untaught.size);
  EXPECT_EQ(taught.request.avoided, std::vector<Features>{{long_product}});

  stream.reset();
  resume();
  stream.emplace(open_stream());
  EXPECT_EQ(shape_of(stream->begin_batch(1000)), shape_of(taught));
  EXPECT_EQ(stream->begin_batch(1000).size, 1) << "every fourth batch is one kernel";
}

TEST_F(Resume, KeepsWhatIsKnownOfEachBugAndTheTimeThatIsRationed) {
  const auto failure = [](const char* fingerprint, Verdict verdict, const char* cure) {
    return finding::Finding{
        .verdict = verdict,
        .device = {.id = "cpu", .family = "cpu"},
        .fingerprint = fingerprint,
        .triggers = {{.kind = cure}},
        .features = verdict == Verdict::hang ? Features{"loop"} : Features{"goto", "union"}};
  };
  const finding::Finding wrong = failure("aaaaaa", Verdict::wrong_result, "loop");
  const finding::Finding crash = failure("bbbbbb", Verdict::runtime_error, "jump");
  Ledger& ledger = journal->ledger();
  journal->shard().tests = 100;
  journal->shard().features = {{"loop", 90}};
  const std::string id = ledger.conclude(ledger.add(wrong, false).id, wrong).id;
  ledger.conclude(ledger.add(crash, false).id, crash);
  const finding::Finding looping = failure("cccccc", Verdict::hang, "loop");
  const std::string common = ledger.conclude(ledger.add(looping, false).id, looping).id;
  ledger.count_hit(common, "cpu");
  for (int hit = 0; hit < 8; ++hit) {
    ledger.count_hit(id, "cpu");
    ledger.note_sighting(id, {"goto"});
  }
  const std::vector<Features> avoided = {{"goto", "union"}, {"goto"}};
  ASSERT_EQ(ledger.avoided_on("cpu"), avoided);
  journal->shard().features = {{"loop", 1}};
  const std::string waiting = ledger.add(failure("dddddd", Verdict::wrong_result, ""), false).id;
  journal->steering().entries[waiting].variant_features = Features{"switch"};
  journal->steering().entries["gone"].other_kinds = {{"cpu", Verdict::build_failure}};
  journal->steering().seconds_on_hangs = 7;
  journal->steering().devices["cpu"] = {.seconds_reducing_wrong_results = 9,
                                        .seconds_reducing_others = 10};
  resume();

  Ledger& resumed = journal->ledger();
  EXPECT_EQ(resumed.avoided_on("cpu"), avoided);
  const std::vector<KnownBug> bugs = resumed.known_bugs(kind_of(crash), "cpu");
  ASSERT_EQ(bugs.size(), 2);
  EXPECT_EQ(bugs[1].id, id);
  EXPECT_EQ(bugs[1].triggers.at(0).kind, "jump");
  EXPECT_EQ(resumed.learned_of(waiting).variant_features, Features{"switch"});
  EXPECT_TRUE(resumed.entries_of({"cpu", Verdict::build_failure}).empty());
  const Steering& steering = journal->steering();
  EXPECT_EQ(steering.seconds_on_hangs, 7);
  EXPECT_EQ(steering.devices.at("cpu").seconds_reducing_wrong_results, 9);
  EXPECT_EQ(steering.devices.at("cpu").seconds_reducing_others, 10);
}

TEST_F(Resume, NamesTheStoreIfItsSteeringIsDamaged) {
  resume();
  journal.reset();
  Database(scratch.path() + "/campaign.sqlite")
      .query(R"(UPDATE steering SET data = '{"devices": {"cpu": {}}}')");
  try {
    journal.emplace(settings, Stopwatch());
    ADD_FAILURE();
  } catch (const std::runtime_error& error) {
    EXPECT_NE(std::string(error.what()).find("campaign.sqlite is damaged"), std::string::npos);
  }
}

}  // namespace
}  // namespace cldelta::campaign

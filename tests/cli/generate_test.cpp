#include "cli/program.h"

namespace cldelta::tests {
namespace {

class Generate : public ProgramTest {
 protected:
  std::vector<std::string> generated(std::vector<std::string> words) const {
    words.insert(words.begin(), "generate");
    std::vector<std::string> texts;
    for (const std::string& file : json(std::move(words))["files"].get<std::vector<std::string>>())
      texts.push_back(process::read_file(path(file)));
    return texts;
  }
};

TEST_F(Generate, WritesCasesThatTheReferenceAgreesWith) {
  const std::vector<std::string> texts = generated({"-o", "out", "--count", "20"});
  ASSERT_EQ(texts.size(), 20U);
  for (const std::string& text : texts) EXPECT_NE(text.find("[expect]"), std::string::npos);
  EXPECT_EQ(json({"check", "out", "--device", "none"})["cases"].size(), 20U);
}

TEST_F(Generate, RepeatsItselfForARandomSeed) {
  const std::vector<std::string> first =
      generated({"-o", "a", "--count", "5", "--random-seed", "7"});
  EXPECT_EQ(generated({"-o", "b", "--count", "5", "--random-seed", "7"}), first);
  EXPECT_NE(generated({"-o", "c", "--count", "5", "--random-seed", "8"}), first);
}

TEST_F(Generate, TakesSeedsAndFeatures) {
  const std::string seed = source_path("tests/cases/rotate-idiom.cl");
  for (const std::string& text : generated({"-o", "out", "--count", "5", "--seeds", seed,
                                            "--features", "mad_sat", "--without", "barrier"})) {
    EXPECT_NE(text.find("kernel void k("), std::string::npos);
    EXPECT_NE(text.find("mad_sat("), std::string::npos);
    EXPECT_EQ(text.find("barrier("), std::string::npos);
  }
}

TEST_F(Generate, SaysWhatIsWrongWithARequest) {
  expect_error({"generate", "-o", "out"}, "--count");
  expect_error({"generate", "-o", "out", "--count", "1", "--features", "gotos"},
               "'gotos' is not a feature");
  expect_error({"generate", "-o", "out", "--count", "1", "--features", "goto", "--without", "goto"},
               "in both");
  expect_error(
      {"generate", "-o", "out", "--count", "1", "--features", "printf", "--without", "string"},
      "no more could be made");
  expect_error({"generate", "-o", "out", "--count", "1", "--seeds",
                source_path("tests/cases/ub-signed-overflow.cl")},
               "it is invalid");
}

}  // namespace
}  // namespace cldelta::tests

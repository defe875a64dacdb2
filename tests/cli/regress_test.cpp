#include "program.h"

namespace cldelta::tests {
namespace {

class RegressCommand : public ProgramTest {
 protected:
  std::vector<std::string> regress_with(const std::string& faults,
                                        std::vector<std::string> flags = {}) {
    environment = {"CLDELTA_SIMULATED_FAULTS=" + faults};
    flags.insert(flags.begin(),
                 {"regress", "--device", "icd:" + binary_path("lib/libsimulated.so").string()});
    return flags;
  }
};

TEST_F(RegressCommand, TurnsRedOnlyForWhatIsNew) {
  const report::Json added =
      json({"corpus", "add", source_path("tests/simulated/cases/wrong-hadd.cl")});
  EXPECT_EQ(added["cases"].at(0)["file"].get<std::string>(), "corpus/wrong-hadd.cl");

  const report::Json first =
      json(regress_with("wrong-hadd", {"--update", "--junit", "out/results.xml"}), 1);
  EXPECT_EQ(first["results"].at(0)["status"].get<std::string>(), "newly-failing");
  EXPECT_NE(process::read_file(path("out/results.xml")).find("<failure type=\"wrong-result\""),
            std::string::npos);
  EXPECT_EQ(json(regress_with("wrong-hadd"))["still_failing"].get<std::uint64_t>(), 1);
  EXPECT_EQ(json(regress_with("narrow-product"))["fixed"].get<std::uint64_t>(), 1);

  const std::string library = binary_path("lib/libsimulated.so");
  process::write_file(
      path("builder.toml"),
      "[[device]]\nname = 'builder'\nbuilds_only = true\nselector = 'icd:" + library + "'\n");
  const report::Json built = json({"regress", "--device-file", "builder.toml"});
  EXPECT_EQ(built["results"].at(0)["status"].get<std::string>(), "passing");
}

TEST_F(RegressCommand, FindsTheProjectsCorpusValid) {
  const report::Json result = json({"regress", source_path("corpus"), "--device", "none"});
  EXPECT_EQ(result["passing"].get<std::uint64_t>(), kernels_in("corpus").size());
}

TEST_F(RegressCommand, SaysWhatIsMissing) {
  expect_error({"regress"}, "cldelta corpus add");
  expect_error({"regress", "elsewhere"}, "elsewhere: no such corpus");
  expect_error({"corpus", "remove", "x"}, "corpus add FINDING");
  expect_error({"corpus", "add", "."}, "holds no finding");
  expect_error({"regress", source_path("tests/cases/ub-oob-select.cl"), "--device", "none"},
               "every case was skipped");
}

}  // namespace
}  // namespace cldelta::tests

#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "process/files.h"
#include "process/run.h"
#include "process/scratch.h"
#include "report/documents.h"
#include "support/paths.h"

namespace cldelta::tests {

/// Runs bin/cldelta as a user would, in an empty folder.
class ProgramTest : public testing::Test {
 protected:
  process::Command command(std::vector<std::string> words) const {
    words.insert(words.begin(), binary_path("bin/cldelta"));
    return {std::move(words), environment, scratch_.path()};
  }
  process::Completed cldelta(std::vector<std::string> words) const {
    return process::run(command(std::move(words)), {.timeout = std::chrono::minutes(10)});
  }

  /// What it prints with --json, having exited with that code.
  report::Json json(std::vector<std::string> words, int code = 0) const {
    words.emplace_back("--json");
    const process::Completed done = cldelta(std::move(words));
    EXPECT_EQ(done.code, code) << done.errors;
    return report::Json::parse(done.output);
  }

  /// That it exits 2 with a message that holds the phrase.
  void expect_error(std::vector<std::string> words, std::string_view phrase) const {
    const process::Completed done = cldelta(std::move(words));
    EXPECT_EQ(done.code, 2) << phrase;
    EXPECT_NE(done.errors.find(phrase), std::string::npos)
        << phrase << " is not in: " << done.errors;
  }

  std::filesystem::path path(const std::string& name) const {
    return std::filesystem::path(scratch_.path()) / name;
  }
  void write(const std::string& name, std::string_view text) const {
    process::write_file(path(name), text);
  }

  std::vector<std::string> environment;

 private:
  process::ScratchFolder scratch_;
};

}  // namespace cldelta::tests

#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

#include "process/files.h"
#include "process/scratch.h"

namespace cldelta::tests {

/// A scratch folder for a test's own files.
class Files {
 public:
  std::string path(std::string_view name) const { return folder_.path() + '/' + std::string(name); }

  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view contents) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    process::write_file(path(name), contents);
    return path(name);
  }

 private:
  process::ScratchFolder folder_;
};

/// The message with which an action fails; empty if it does not.
template <class Action>
std::string failure_of(Action action) {
  try {
    action();
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace cldelta::tests

#define EXPECT_CONTAINS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

#pragma once

#include <memory>
#include <string>

namespace cldelta::process {

class Child;

/// A private temporary folder. It goes, with all in it, when this object or this process does, even
/// by SIGKILL.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::unique_ptr<Child> janitor_;
};

}  // namespace cldelta::process

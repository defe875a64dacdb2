#include "process/scratch.h"

#include <cstdlib>
#include <filesystem>

#include "process/child.h"
#include "process/descriptor.h"

namespace cldelta::process {

ScratchFolder::ScratchFolder()
    : path_(absolute(std::filesystem::temp_directory_path() / "cldelta-XXXXXX")) {
  if (!mkdtemp(path_.data())) throw_errno("cannot make " + path_ + " (set TMPDIR to move it)");
  // Its input ends when this process does.
  janitor_ = std::make_unique<Child>(
      Command{.arguments = {"/bin/sh", "-c", R"(read -r _; exec rm -rf -- "$0")", path_}},
      Child::Group::outlives_us);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace cldelta::process

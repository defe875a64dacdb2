#include "interop/exported.h"

#include <string>

namespace cldelta::interop {

bool is_exported(std::string_view beginning) {
  const auto has = [&](std::string_view words) { return beginning.find(words) != beginning.npos; };
  if (beginning.starts_with("/*!\n")) return has(std::string(export_credit) + '\n');
  return (beginning.starts_with("/*\n") || beginning.starts_with("#!/usr/bin/env python3\n")) &&
         has("1 if the bug shows, 0 if it does not, 2 if no device could run the kernel\n");
}

}  // namespace cldelta::interop

#pragma once

#include <string_view>

// Whether a file that begins so is a report that cldelta wrote, in this or an earlier version.
// Users have such files, so a report whose words change must still be known by its old ones.
namespace cldelta::report {

inline bool is_markdown_report(std::string_view beginning) {
  return beginning.starts_with("# ") &&
         beginning.find("\n## Kernel\n\nThe opening comment gives the launch") != beginning.npos;
}

inline bool is_html_report(std::string_view beginning) {
  return beginning.starts_with("<!doctype html>") &&
         beginning.find("<title>cldelta campaign</title>") != beginning.npos;
}

}  // namespace cldelta::report

#include "launch/experiment.h"

namespace cldelta::launch {

std::string without_pass_log(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::size_t end = text.find('\n');
    const std::string_view line = text.substr(0, end == text.npos ? end : end + 1);
    if (!line.starts_with("BISECT: ") && !line.starts_with("OptDisable: ") &&
        !line.starts_with("skipping nir_"))
      kept += line;
    text.remove_prefix(line.size());
  }
  return kept;
}

}  // namespace cldelta::launch

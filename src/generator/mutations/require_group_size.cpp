#include "generator/grow/kernel_io.h"

namespace cldelta::generator::mutations {

/// Tells the compiler the local size, so that it can build for that alone.
bool require_group_size(Draft& draft) {
  if (!lang::attributes_of(draft.kernel).empty()) return false;
  group_size(draft);
  std::vector<std::uint64_t> sizes = draft.launch.local;
  sizes.resize(3, 1);
  lang::Function form = draft.kernel.as<lang::Function>();
  form.attributes.push_back(
      {draft.random.chance(80) ? "reqd_work_group_size" : "work_group_size_hint",
       std::move(sizes)});
  draft.replace(draft.kernel, lang::with_form(draft.kernel, std::move(form)));
  return true;
}

}  // namespace cldelta::generator::mutations

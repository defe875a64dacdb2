#include "generator/grow/kernel_io.h"

namespace cldelta::generator::mutations {

/// Tells the compiler the local size, and that of sub-groups, so that it can build for that alone.
bool require_group_size(Draft& draft) {
  if (!lang::attributes_of(draft.kernel).empty()) return false;
  group_size(draft);
  std::vector<std::uint64_t> sizes = draft.launch.local;
  sizes.resize(3, 1);
  lang::Function form = draft.kernel.as<lang::Function>();
  form.attributes.push_back(
      {draft.random.chance(80) ? "reqd_work_group_size" : "work_group_size_hint",
       std::move(sizes)});
  if (draft.random.chance(20))
    form.attributes.push_back(
        {"vec_type_hint", {}, draft.random.pick({"int", "float4", "uchar16"})});
  // Every device of Intel's has sub-groups of 16, and nearly every one those of 8 and 32.
  if (draft.dialect.target.has("cl_intel_required_subgroup_size") &&
      lang::uses_sub_groups(draft.original.program))
    form.attributes.push_back({"intel_reqd_sub_group_size", {draft.random.pick({8U, 16U, 32U})}});
  draft.replace(draft.kernel, lang::with_form(draft.kernel, std::move(form)));
  return true;
}

}  // namespace cldelta::generator::mutations

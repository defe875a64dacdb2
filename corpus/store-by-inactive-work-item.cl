/* cldelta
version = 3
global = [2]
local = [2]
options = "-cl-std=CL3.0 -cl-opt-disable"
expect_sub_groups = { size = 16 }

[args]
out = { count = 2 }

[expect]
out = [0, "any"]
*/
// The bug: A work-item that does not take a branch with `sub_group_non_uniform_all_equal` makes its store.
kernel void k(global int *out) {
  if (get_global_id(0))
    out[get_global_id(0)] = sub_group_non_uniform_all_equal(0);
}

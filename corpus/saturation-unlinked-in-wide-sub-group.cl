/* cldelta
version = 3
global = [1]
local = [1]
expect_sub_groups = { size = 32 }

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: `convert_int_sat` does not link in a kernel that requires sub-groups of 32.
__attribute__((intel_reqd_sub_group_size(32)))
kernel void k(global int *out) {
  *out = convert_int_sat(sub_group_clustered_reduce_and(0, 1));
}

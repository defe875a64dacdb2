/* cldelta
version = 3
global = [2]
local = [2]
expect_sub_groups = { size = 16 }

[args]
out = { count = 2 }

[expect]
out = [4, 4]
*/
// The bug: `sub_group_non_uniform_reduce_mul` of a constant gives the constant.
kernel void k(global int *out) {
  out[get_global_id(0)] = sub_group_non_uniform_reduce_mul(2);
}

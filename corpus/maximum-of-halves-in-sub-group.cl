/* cldelta
version = 3
global = [1]
local = [1]
options = "-cl-std=CL3.0"
expect_sub_groups = { size = 8 }

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: A kernel with `sub_group_non_uniform_reduce_max` of a `half` crashes.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global int *out) {
  *out = sub_group_non_uniform_reduce_max((half)0.0f);
}

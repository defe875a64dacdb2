/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL2.0"
[args]
out = { count = 4, range = [1, 1] }
*/
// needs: cl_khr_subgroups
// wrong: 2
// gives: int sum = x; out[i] = sum + x
// gives: int sum = 10;
// gives: + 1;
// keeps: get_global_id(0)
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
kernel void k(global int *out) {
  int i = get_global_id(0), x = out[i];
  int sum = work_group_reduce_add(x);
  out[i] = sum + work_group_reduce_add(x) + sub_group_broadcast(x, 0);
}

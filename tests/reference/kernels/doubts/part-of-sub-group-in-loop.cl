// doubt: only a part of a sub-group
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
*/
kernel void k(global int *out) {
  int i = get_global_id(0);
  for (int n = 0; n < i; n++) out[i] += sub_group_non_uniform_reduce_add(1);
}

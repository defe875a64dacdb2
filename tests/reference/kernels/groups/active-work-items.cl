// Only those that take the branch count, and all meet again after it.
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
[expect]
out = [15, 4115, 15, 4015]
*/
kernel void k(global int *out) {
  int i = get_global_id(0), x = 0;
  if (i & 1) x = 1000 * sub_group_non_uniform_reduce_add(i) + (sub_group_elect() ? 100 : 0);
  out[i] = x + sub_group_ballot(1).x;
}

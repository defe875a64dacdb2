// invalid: barrier-divergence
// says: of the same sub-group
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
*/
kernel void k(global int *out) {
  int i = get_global_id(0);
  if (i != 2) out[i] = sub_group_reduce_add(i);
}

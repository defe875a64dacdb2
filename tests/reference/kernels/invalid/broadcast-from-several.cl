// invalid: bad-argument
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
*/
kernel void k(global int *out) {
  int i = get_global_id(0);
  out[i] = sub_group_broadcast(i, i & 1);
}

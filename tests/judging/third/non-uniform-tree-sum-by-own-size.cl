// Work-Item Functions: a tree sum that uses get_local_size works in a last group of three.
// right: valid
/* cldelta
global = [7]
local = [4]
options = "-cl-std=CL2.0"
[args]
out = { count = 2 }
t = { count = 4 }
[expect]
out = [10, 18]
*/
kernel void k(global int *out, local int *t) {
  t[get_local_id(0)] = get_global_id(0) + 1;
  for (size_t n = get_local_size(0); n > 1; n = (n + 1) / 2) { barrier(CLK_LOCAL_MEM_FENCE); if (get_local_id(0) < n / 2) t[get_local_id(0)] += t[get_local_id(0) + (n + 1) / 2]; }
  if (get_local_id(0) == 0) out[get_group_id(0)] = t[0];
}

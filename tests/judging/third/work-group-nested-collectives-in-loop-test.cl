// Work-group Collective Functions: collectives nested in arguments and in a loop's test are met by all items alike.
// right: valid
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL2.0"
[args]
out = { count = 4 }
in = [1, 8, 3, 2]
[expect]
out = [40, 40, 40, 40]
*/
kernel void k(global int *out, global const int *in) {
  int v = in[get_global_id(0)], r = 0;
  while (r < 9 && work_group_reduce_max(v) > 0) { v >>= 1; r++; }
  out[get_global_id(0)] = work_group_reduce_add(work_group_scan_inclusive_add(r));
}

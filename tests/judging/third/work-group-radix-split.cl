// Work-group Collective Functions: a stable split by exclusive scan and broadcast scatters to distinct slots.
// right: valid
/* cldelta
global = [6]
local = [6]
options = "-cl-std=CL2.0"
[args]
out = { count = 6 }
in = [5, 2, 7, 4, 6, 1]
[expect]
out = [2, 4, 6, 5, 7, 1]
*/
kernel void k(global int *out, global const int *in) {
  int v = in[get_global_id(0)], z = !(v & 1), p = work_group_scan_exclusive_add(z), n = work_group_broadcast(p + z, get_local_size(0) - 1);
  out[z ? p : n + (int)get_local_id(0) - p] = v;
}

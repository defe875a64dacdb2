// Work-group Collective Functions: a work-item that returned early never reaches the reduction.
// right: invalid barrier-divergence
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
n = 3
*/
kernel void k(global int *out, int n) { if (get_global_id(0) >= n) return; out[get_global_id(0)] = work_group_reduce_add(1); }

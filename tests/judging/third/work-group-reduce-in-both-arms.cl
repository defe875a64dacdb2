// Work-group Collective Functions: two calls in the arms of a divergent conditional are not one call met by all.
// right: invalid barrier-divergence
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL2.0"
[args]
out = { count = 4 }
*/
int sum(int v) { return work_group_reduce_add(v); }
kernel void k(global int *out) { if (get_local_id(0) & 1) out[get_global_id(0)] = sum(1); else out[get_global_id(0)] = 100 + work_group_reduce_add(2); }

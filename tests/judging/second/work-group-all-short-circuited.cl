// Work-group Collective Functions must be met by all work-items, and && skips the call for one.
// right: invalid barrier-divergence
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
in = [1, 1, 0, 1]
*/
kernel void k(global int *out, global const int *in) { out[get_global_id(0)] = in[get_global_id(0)] && work_group_all(in[get_global_id(0)] < 5); }

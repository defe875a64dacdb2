// Work-group Collective Functions: a scan runs in order of the linear local id.
// right: valid
/* cldelta
global = [2, 2]
local = [2, 2]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
in = [1, 10, 100, 1000]
[expect]
out = [1, 11, 111, 1111]
*/
kernel void k(global int *out, global const int *in) { size_t i = get_global_linear_id(); out[i] = work_group_scan_inclusive_add(in[i]); }

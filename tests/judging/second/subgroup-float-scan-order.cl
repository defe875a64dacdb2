// Sub-Group Functions: the order of a float scan's additions is not guaranteed.
// right: open
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
in = [1.0, 16777216.0, 1.0, -16777216.0]
*/
kernel void k(global float *out, global const float *in) { out[get_global_id(0)] = sub_group_scan_inclusive_add(in[get_global_id(0)]); }

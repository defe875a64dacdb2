// Sub-Group Functions: sub_group_any and sub_group_all return some non-zero value, not necessarily 1.
// right: open
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
in = [6, 6, 6, 6]
*/
kernel void k(global int *out, global const int *in) { out[get_global_id(0)] = sub_group_any(in[get_global_id(0)]); out[4 + get_global_id(0)] = sub_group_all(in[get_global_id(0)]); }

// work_group_all and work_group_any return some non-zero value, not necessarily 1.
// right: open
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
x = 6
*/
kernel void k(global int *out, int x) { out[get_global_id(0)] = work_group_all(x); out[2 + get_global_id(0)] = work_group_any(-x); }

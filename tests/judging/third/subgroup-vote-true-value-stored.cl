// Sub-Group Functions: any and all promise only a non-zero value for true.
// right: open
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
*/
kernel void k(global int *out) { out[2 * get_global_id(0)] = sub_group_any(6); out[2 * get_global_id(0) + 1] = sub_group_all((int)get_global_id(0) + 2); }

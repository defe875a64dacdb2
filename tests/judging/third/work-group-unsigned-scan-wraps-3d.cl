// Work-group Collective Functions: an unsigned scan wraps, in linear order over three dimensions.
// right: valid
/* cldelta
global = [2,1,2]
local = [2,1,2]
options = "-cl-std=CL2.0"
[args]
out = { count = 4 }
[expect]
out = [2147483649, 2, 2147483651, 4]
*/
kernel void k(global uint *out) { out[get_global_linear_id()] = work_group_scan_inclusive_add(0x80000001u); }

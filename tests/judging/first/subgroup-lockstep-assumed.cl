// Memory Model: a sub-group has no lockstep, and volatile does not order local accesses.
// right: invalid data-race
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
*/
kernel void k(global int *out) { volatile local int t[4]; t[get_local_id(0)] = 0; barrier(CLK_LOCAL_MEM_FENCE); t[get_local_id(0)] = get_sub_group_local_id() + 1; out[get_global_id(0)] = t[get_local_id(0) ^ 1]; }

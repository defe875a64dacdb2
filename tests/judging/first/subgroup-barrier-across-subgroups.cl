// Synchronization Functions: sub_group_barrier does not order two sub-groups (any size below 256).
// right: invalid data-race
/* cldelta
global = [256]
local = [256]
options = "-cl-std=CL3.0"
[args]
out = { count = 256 }
*/
kernel void k(global int *out) { local int t; if (get_local_id(0) == 0) t = 0; barrier(CLK_LOCAL_MEM_FENCE); if (get_local_id(0) == 0) t = 9; sub_group_barrier(CLK_LOCAL_MEM_FENCE); out[get_global_id(0)] = t; }

// Initialization: the short last group sums a local slot that none of its work-items wrote.
// right: invalid uninitialized
/* cldelta
global = [6]
local = [4]
options = "-cl-std=CL2.0"
[args]
out = { count = 2 }
*/
kernel void k(global int *out) { local int t[4]; t[get_local_id(0)] = 1; barrier(CLK_LOCAL_MEM_FENCE); if (get_local_id(0) == 0) { int s = 0; for (int j = 0; j < get_enqueued_local_size(0); j++) s ^= t[j]; out[get_group_id(0)] = s; } }

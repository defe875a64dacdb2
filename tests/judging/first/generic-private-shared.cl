// Memory Model: private memory is not visible to another work-item, even through a generic pointer.
// right: invalid bad-pointer
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL2.0"
[args]
out = { count = 2 }
*/
kernel void k(global int *out) { int *local slot[2]; int x = get_global_id(0) + 5; slot[get_local_id(0)] = &x; barrier(CLK_LOCAL_MEM_FENCE); out[get_global_id(0)] = *slot[1 - get_local_id(0)]; barrier(CLK_LOCAL_MEM_FENCE); }

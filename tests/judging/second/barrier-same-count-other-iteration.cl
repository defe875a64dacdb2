// Synchronization Functions: each work-item must run the barrier in the same iteration of a loop.
// right: invalid barrier-divergence
/* cldelta
global = [2]
local = [2]
[args]
out = { count = 2 }
*/
void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); }
kernel void k(global int *out) { for (int i = 0; i < 2; i++) { if (i != get_local_id(0)) continue; meet(); out[get_global_id(0)] = i + 1; } }

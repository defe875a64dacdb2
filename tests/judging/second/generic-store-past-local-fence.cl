// Synchronization Functions: a local fence does not order global memory reached through a generic pointer.
// right: invalid data-race
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL3.0"
[args]
out = { count = 2 }
g = { count = 2 }
big = 1
*/
kernel void k(global int *out, global int *g, int big) {
  local int t[2]; int *p = big ? (int *)g : (int *)t;
  p[get_local_id(0)] = get_local_id(0) + 1; barrier(CLK_LOCAL_MEM_FENCE); out[get_global_id(0)] = p[1 - get_local_id(0)];
}

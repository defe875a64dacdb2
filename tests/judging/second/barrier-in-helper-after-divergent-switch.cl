// Synchronization Functions: work-items that part in a switch and a goto meet again at the same barrier.
// right: valid
/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
[expect]
out = [7, 3, 2, 3]
*/
int pass_on(local int *t, int v) { t[get_local_id(0)] = v; barrier(CLK_LOCAL_MEM_FENCE); v = t[(get_local_id(0) + 1) & 3]; barrier(CLK_LOCAL_MEM_FENCE); return v; }
kernel void k(global int *out) {
  local int t[4]; int v = 0;
  switch (get_local_id(0)) { case 0: v += 1; default: v += 2; break; case 1: v = 7; goto join; case 2: v = 3; }
join:
  out[get_global_id(0)] = pass_on(t, v);
}

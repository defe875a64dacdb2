// C99 6.5p6: a local argument has no declared type, so each phase's stores give it a new one.
// right: valid
/* cldelta
global = [2]
local = [2]
[args]
out = { count = 2 }
t = { count = 8 }
[expect]
out = [15, 25]
*/
kernel void k(global int *out, local float *t) {
  t[get_local_id(0)] = 1.5f + get_local_id(0); barrier(CLK_LOCAL_MEM_FENCE); float f = t[1 - get_local_id(0)]; barrier(CLK_LOCAL_MEM_FENCE);
  local int *u = (local int *)(local void *)t; u[get_local_id(0)] = (int)(f * 10.0f); barrier(CLK_LOCAL_MEM_FENCE); out[get_global_id(0)] = u[1 - get_local_id(0)];
}

// Aliasing Rules: a local int array is read through a short vector.
// right: invalid strict-aliasing
/* cldelta
global = [2]
local = [2]
[args]
out = { count = 2 }
*/
kernel void k(global int *out) { local int t[2]; t[get_local_id(0)] = 0x10002 * (get_local_id(0) + 1); barrier(CLK_LOCAL_MEM_FENCE); short2 v = ((local short2 *)t)[1 - get_local_id(0)]; out[get_global_id(0)] = v.x + v.y; }

/* cldelta
global = [4]
[args]
out = { count = 4 }
*/
// simulated: runtime-error: SIGSEGV
kernel void k(global int *out) { out[get_global_id(0)] = mad_hi(out[get_global_id(0)], 2, 3); }

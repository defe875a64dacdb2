/* cldelta
global = [4]
[args]
out = { count = 4 }
*/
// simulated: compiler-crash: no such libcall
kernel void k(global float *out) { out[get_global_id(0)] = lgamma(out[get_global_id(0)] + 3); }

/* cldelta
global = [4]
[args]
out = { count = 4 }
*/
// simulated: compiler-crash: Cannot select
kernel void k(global float *out) { out[get_global_id(0)] = logb(out[get_global_id(0)] + 3); }

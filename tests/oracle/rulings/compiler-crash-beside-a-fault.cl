/* cldelta
global = [2]
[args]
out = { count = 1 }
*/
// simulated: invalid: in the build
kernel void k(global float *out) { *out = lgamma((float)get_global_id(0)); }

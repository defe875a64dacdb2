/* cldelta
global = [4]
[args]
out = { count = 4 }
*/
// simulated: wrong-result: 4 of 4 outputs differ
// none: ok
kernel void k(global int *out) { out[get_global_id(0)] = hadd(out[get_global_id(0)], 8); }

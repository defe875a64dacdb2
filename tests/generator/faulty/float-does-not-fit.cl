/* cldelta
global = [4]

[args]
out = { count = 4 }
x = 1e20
*/
kernel void k(global int *out, float x) { out[get_global_id(0)] = x; }

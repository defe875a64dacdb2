/* cldelta
global = [4]

[args]
out = { count = 4 }
x = [1, 100000]
*/
kernel void k(global int2 *out, int2 x) { out[get_global_id(0)] = x * x; }

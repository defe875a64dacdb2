/* cldelta
global = [4]

[args]
out = { count = 4 }
x = 5
*/
kernel void k(global int *out, int x) { out[get_global_id(0) + x] = 1; }

/* cldelta
global = [4]

[args]
out = { count = 4 }
x = [1, 100]
*/
kernel void k(global char2 *out, char2 x) { out[get_global_id(0)] = x * x; }

/* cldelta
global = [1]

[args]
out = [2147483647]
*/
kernel void k(global int *out) { *out += 1; }

/* cldelta
global = [1]

[args]
out = [3]
*/
kernel void k(global int *out) { *out += 1; }

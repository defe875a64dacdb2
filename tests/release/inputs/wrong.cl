/* cldelta
global = [1]

[args]
out = [3]
*/
kernel void k(global int *out) { int x = *out; *out = hadd(x, 2) + x; }

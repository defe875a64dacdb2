/* cldelta
global = [1]

[args]
out = { count = 1, uninitialized = true }
*/
kernel void k(global int *out) { *out += 1; }

// Built-in Scalar Data Types: a pointer survives a trip through uintptr_t, here with its value restored after an xor.
// right: valid
/* cldelta
global = [2]
local = [1]
[args]
out = { count = 2 }
in = [7, 9]
key = 1
[expect]
out = [7, 9]
*/
kernel void k(global int *out, global const int *in, uint key) { uintptr_t u = (uintptr_t)(global const void *)(in + get_global_id(0)) ^ key; out[get_global_id(0)] = *(global const int *)(global const void *)(u ^ key); }

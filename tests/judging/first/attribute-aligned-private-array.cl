// Specifying Attributes of Variables: an aligned float array may be read as float4, its address being a multiple of 16.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 5 }
x = 2.0
[expect]
out = [2, 3, 4, 5, 0]
*/
kernel void k(global float *out, float x) { float a[4] __attribute__((aligned(16))) = {x, x + 1, x + 2, x + 3}; vstore4(*(float4 *)a, 0, out); out[4] = (uintptr_t)a % 16; }

/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
x = [1e+30, 1e-30]

[expect]
out = [{ value = 1e-30, min = 9.999996e-31, max = 1.0000004e-30 }]
*/
// A huge argument in one lane must not spoil the other.
kernel void k(global float *out, float2 x) { out[0] = sin(x).y; }

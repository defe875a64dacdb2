/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
x = inf

[expect]
out = [1.0]
*/
// tanh of infinity is exactly 1.
kernel void k(global float *out, float x) { out[0] = tanh(x); }

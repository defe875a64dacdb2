/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
x = -709.8

[expect]
out = [{ value = 0.0, min = -2.2e-44, max = 2.2e-44 }]
*/
// The bug: `tgamma(-709.8f)` overflows, and should underflow.
kernel void k(global float *out, float x) { out[0] = tgamma(x); }

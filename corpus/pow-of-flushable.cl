/* cldelta
version = 1
global = [1]
options = "-cl-denorms-are-zero"

[args]
out = { count = 1 }
x = 6e-45
y = 3.0

[expect]
out = [{ value = 0.0, min = -2.2e-44, max = 2.2e-44 }]
*/
// The bug: `powr` of a subnormal is far from zero, whether that is flushed or not.
kernel void k(global float *out, float x, float y) { out[0] = powr(x, y); }

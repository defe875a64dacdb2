// Optimization Options: unsafe math may factor a*c - b*c, which changes every digit when the products cancel.
// right: open
/* cldelta
global = [1]
local = [1]
options = "-cl-unsafe-math-optimizations"
[args]
out = { count = 1 }
a = 1.0000001
b = 1.0
c = 1.5000001
*/
kernel void k(global float *out, float a, float b, float c) { float p = a * c; float q = b * c; out[0] = (p - q) * 8388608.0f; }

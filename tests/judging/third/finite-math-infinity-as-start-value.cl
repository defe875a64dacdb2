// Optimization Options: under finite-math-only an infinity as the start of a minimum allows any result.
// right: open
/* cldelta
global = [1]
local = [1]
options = "-cl-finite-math-only"
[args]
out = { count = 1 }
in = [3.0, 2.0, 5.0]
*/
kernel void k(global float *out, global const float *in) { float m = INFINITY; for (int i = 0; i < 3; i++) m = fmin(m, in[i]); out[0] = m; }

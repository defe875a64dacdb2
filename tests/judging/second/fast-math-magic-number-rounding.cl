// Optimization Options: unsafe math may cancel the add and subtract that round to an integer.
// right: open
/* cldelta
global = [2]
options = "-cl-unsafe-math-optimizations"
[args]
out = { count = 2 }
in = [2.25, 7.75]
*/
kernel void k(global int *out, global const float *in) { float t = in[get_global_id(0)] + 12582912.0f; t -= 12582912.0f; out[get_global_id(0)] = (int)(4.0f * t); }

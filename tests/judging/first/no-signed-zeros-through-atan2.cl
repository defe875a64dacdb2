// Optimization Options: x + 0 may keep -0 under no-signed-zeros, and atan2 then differs by two pi.
// right: open
/* cldelta
global = [1]
options = "-cl-no-signed-zeros"
[args]
out = { count = 1 }
x = -0.0
*/
kernel void k(global float *out, float x) { out[0] = atan2(x + 0.0f, -1.0f); }

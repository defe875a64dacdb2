// Optimization Options: unsafe math may reassociate, which erases the compensation and changes a branch.
// right: open
/* cldelta
global = [1]
options = "-cl-unsafe-math-optimizations"
[args]
out = { count = 1 }
a = 16777216.0
b = 1.0
*/
kernel void k(global int *out, float a, float b) { float t = a + b; float c = (t - a) - b; if (c < -0.5f) out[0] = 1; else out[0] = 2; }

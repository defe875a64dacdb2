// Optimization Options: under finite-math-only a NaN argument may be assumed away.
// right: open
/* cldelta
global = [1]
options = "-cl-finite-math-only"
[args]
out = { count = 2 }
x = nan
*/
kernel void k(global int *out, float x) { out[0] = isnan(x); out[1] = x != x ? 5 : 6; }

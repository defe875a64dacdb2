/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [1]
*/
// The bug: `half_exp2(0)` is below 1.
// Room for doubt: The error is within the function's bound, but this edge case must be exact.
kernel void k(global int *out) {
  *out = half_exp2(0.0f);
}

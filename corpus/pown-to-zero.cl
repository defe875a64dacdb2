/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [1.0]
*/
// The bug: `pown(1, 0)` is not exactly 1.
// Room for doubt: The error is within the function's bound, but this edge case must be exact.
kernel void k(global float *out) {
  *out = pown(1.0f, 0);
}

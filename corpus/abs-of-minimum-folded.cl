/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [2147483648]
*/
// The bug: `abs(INT_MIN)` is folded to 0.
kernel void k(global uint *out) {
  *out = abs(INT_MIN);
}

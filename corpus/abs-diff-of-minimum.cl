/* cldelta
version = 1
global = [1]

[args]
a = [0, 0]
out = { count = 1 }

[expect]
out = [0, "0x8000000000000000"]
*/
// The bug: `abs_diff` with `LONG_MIN` gives 0.
kernel void k(long2 a, global ulong2 *out) {
  *out = abs_diff(a, (long2)(0, LONG_MIN));
}

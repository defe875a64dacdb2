/* cldelta
version = 1
global = [1]

[args]
a = [0.0, 0.0]
out = { count = 1, values = [0.0, nan] }

[expect]
out = [1.0, 1.0]
*/
// The bug: `step` with a NaN gives 0, not 1.
// Room for doubt: The specification prescribes the result, but few programs depend on it.
kernel void k(float2 a, global float2 *out) {
  *out = step(*out, a);
}
